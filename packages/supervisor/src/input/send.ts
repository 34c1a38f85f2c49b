import { type SupervisorError, supervisorError } from "../errors.js";
import { INPUT_FLAG, MAX_SEND_BYTES, MESSAGE, TAKEN } from "../files/messages.js";
import { KeeperLink, REPLY_MS, unresponsive } from "./keeper-link.js";

export interface SendOptions {
  /** Afterwards, closes an open input, or types the end-of-file key on a terminal. */
  eof?: boolean;
  /** How long the job's input may stay too full to take it all. The default is 5,000. */
  timeoutMs?: number;
  signal?: AbortSignal;
}

export const DEFAULT_SEND_TIMEOUT_MS = 5_000;

export function toInputBytes(data: string | Uint8Array): Uint8Array {
  if (typeof data !== "string" && !(data instanceof Uint8Array))
    throw supervisorError("INVALID_OPTION", "input must be text or bytes");
  const bytes = typeof data === "string" ? Buffer.from(data) : data;
  if (bytes.length > MAX_SEND_BYTES) throw supervisorError("INVALID_OPTION", "input is limited to 1 MiB at a time");
  return bytes;
}

/** The error that a `taken` message reports, if any. */
export function inputError(jobId: string, taken: Buffer, length: number): SupervisorError | undefined {
  const result = taken[0];
  if (result === TAKEN.all) return undefined;
  if (result === TAKEN.lineTooLong) {
    const detail = `the terminal of job ${jobId} is in line mode, and would cut so long a line short`;
    return supervisorError("INPUT_NOT_TAKEN", detail, { jobId, advice: "Nothing was typed. Send shorter lines." });
  }
  const count = Math.min(taken.readUInt32LE(1), length);
  const advice = count === 0 ? "Nothing was sent." : `Only the first ${count} of ${length} bytes were sent.`;
  return result === TAKEN.closed
    ? supervisorError("INPUT_CLOSED", `the input of job ${jobId} is closed`, { jobId, advice })
    : supervisorError("INPUT_NOT_TAKEN", `job ${jobId} is not reading its input, which is full`, { jobId, advice });
}

/** Resolves once the job's input has taken every byte. What it has not taken in time is never delivered. */
export async function sendInput(
  folder: string,
  bytes: Uint8Array,
  { eof, timeoutMs, signal }: Required<SendOptions>,
): Promise<void> {
  const link = await KeeperLink.open(folder, true, signal);
  let timer = setTimeout(() => {
    link.send(MESSAGE.cancel);
    timer = setTimeout(() => link.close(unresponsive(link.jobId, "The input may still arrive.")), REPLY_MS);
  }, timeoutMs);
  try {
    link.send(MESSAGE.input, Uint8Array.of(INPUT_FLAG.wholeLines | (eof ? INPUT_FLAG.thenEof : 0)), bytes);
    const error = inputError(link.jobId, await link.expect(MESSAGE.taken), bytes.length);
    if (error) throw error;
  } finally {
    clearTimeout(timer);
    link.close();
  }
}
