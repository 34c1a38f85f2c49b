/// <reference lib="es2024.arraybuffer" />
import { hasTooManyJsonValues, MAX_JSON_VALUES } from "@lifesign/internal/json-size";
import { receiveHook } from "@lifesign/monitor";

/** A payload can carry a tool's whole output. */
const MAX_PAYLOAD_BYTES = 64 * 1024 * 1024;
/** For an agent that never closes its end of the pipe. */
const READ_WAIT_MS = 1_000;

function readPayload(): Promise<string> {
  // It grows in place and is freed at once, so no more than two copies of a large payload are ever in memory.
  const memory = new ArrayBuffer(0, { maxByteLength: MAX_PAYLOAD_BYTES });
  let size = 0;
  return new Promise((resolve, reject) => {
    const finish = () => {
      const bytes = Buffer.from(memory);
      if (size > MAX_PAYLOAD_BYTES) reject(new Error("The payload was larger than 64 MB."));
      // `receiveHook` would refuse it too, but only after it has been copied into a string.
      else if (hasTooManyJsonValues(bytes)) reject(new Error(`The payload has more than ${MAX_JSON_VALUES} values.`));
      else resolve(bytes.toString());
      memory.resize(0);
    };
    // On a starved machine the timer can fire before the pipe has been read once.
    const patience = setTimeout(() => setImmediate(finish), READ_WAIT_MS);
    process.stdin.on("error", reject).on("end", finish);
    process.stdin.on("data", (chunk: Buffer) => {
      size += chunk.length;
      // Read to the end even so, or the agent would get a broken pipe.
      if (size > MAX_PAYLOAD_BYTES) return;
      memory.resize(size);
      new Uint8Array(memory).set(chunk, size - chunk.length);
      // A large payload may take longer than that to come.
      if (chunk.length >= 4096) patience.refresh();
    });
  });
}

/** An agent reads a hook's output and exit code as orders, so whatever happens there is no output, and the code is 0. */
export async function runHook([agent = "", event]: string[]): Promise<void> {
  process.removeAllListeners("warning");
  process.on("uncaughtException", () => process.exit(0));
  await receiveHook({ agent, event, read: readPayload });
  process.exit(0);
}
