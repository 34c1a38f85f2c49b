import { receiveHook } from "@lifesign/monitor";

/** A payload can carry a tool's whole output. */
const MAX_PAYLOAD_BYTES = 64 * 1024 * 1024;
/** For an agent that never closes its end of the pipe. */
const READ_WAIT_MS = 1_000;

function readPayload(): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  return new Promise((resolve, reject) => {
    const finish = () => {
      if (size > MAX_PAYLOAD_BYTES) reject(new Error("The payload was larger than 64 MB."));
      else resolve(Buffer.concat(chunks).toString());
    };
    // On a starved machine the timer can fire before the pipe has been read once.
    const patience = setTimeout(() => setImmediate(finish), READ_WAIT_MS);
    process.stdin.on("error", reject).on("end", finish);
    process.stdin.on("data", (chunk: Buffer) => {
      size += chunk.length;
      // Read to the end even so, or the agent would get a broken pipe.
      if (size > MAX_PAYLOAD_BYTES) return;
      chunks.push(chunk);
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
