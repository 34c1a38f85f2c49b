import { addAbortSignal } from "node:stream";

/** A payload can carry a tool's whole output. */
const MAX_PAYLOAD_BYTES = 64 * 1024 * 1024;
/** For an agent that never closes its end of the pipe. */
const READ_WAIT_MS = 1_000;

async function readPayload(): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  const patience = new AbortController();
  const timer = setTimeout(() => setImmediate(() => patience.abort()), READ_WAIT_MS);
  try {
    for await (const chunk of addAbortSignal(patience.signal, process.stdin)) {
      size += chunk.length;
      // Read to the end even so, or the agent would get a broken pipe.
      if (size <= MAX_PAYLOAD_BYTES) chunks.push(chunk);
    }
  } catch (error) {
    if (!patience.signal.aborted) throw error;
  } finally {
    clearTimeout(timer);
  }
  if (size > MAX_PAYLOAD_BYTES) throw new Error("The payload was larger than 64 MB.");
  return Buffer.concat(chunks).toString();
}

/** An agent reads a hook's output and exit code as orders, so whatever happens there is no output, and the code is 0. */
export async function runHook([agent = "", event]: string[]): Promise<void> {
  process.removeAllListeners("warning");
  process.on("uncaughtException", () => process.exit(0));
  const { receiveHook } = await import("@lifesign/monitor");
  await receiveHook({ agent, event, read: readPayload });
  process.exit(0);
}
