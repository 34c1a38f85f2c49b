import { ApiError, type CallOptions, type Client } from "@lifesign/client";

const CHECK_EVERY_MS = 1000;
const SILENCE_MS = 8000;

/**
 * Waits for a request as long as the daemon answers others, and then fails with `UNREACHABLE`. A fixed time limit would
 * not do, since a stop may rightly take the whole of a long grace.
 */
export async function whileAnswering<T>(client: Client, request: (options: CallOptions) => T | Promise<T>): Promise<T> {
  const waiting = new AbortController();
  const giveUp = () => waiting.abort(new ApiError("UNREACHABLE", "The daemon is not answering."));
  const check = () => client.health({ signal: AbortSignal.timeout(SILENCE_MS) }).then(checkLater, giveUp);
  const checkLater = () => {
    setTimeout(() => waiting.signal.aborted || check(), CHECK_EVERY_MS);
  };
  checkLater();
  try {
    return await request({ signal: waiting.signal });
  } finally {
    waiting.abort();
  }
}
