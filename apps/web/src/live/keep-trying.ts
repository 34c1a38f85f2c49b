import { ApiError } from "@lifesign/client";
import { pause } from "./pause.js";

const RETRY_MS = 2000;

/** Runs `work` again after each failure of a request, until it succeeds or the signal aborts. */
export async function keepTrying(work: () => Promise<void>, signal: AbortSignal, onFailure: (error: ApiError) => void) {
  while (!signal.aborted) {
    try {
      return await work();
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof ApiError)) throw error;
      onFailure(error);
    }
    await pause(RETRY_MS, signal);
  }
}
