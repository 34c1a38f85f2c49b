import { ApiError } from "@lifesign/client";

/** After this long without an answer the data is marked stale, though the request goes on. */
const OVERDUE_MS = 4000;
const GIVE_UP_MS = 30_000;
const LEAST_REST_MS = 150;

interface Poll<T> {
  load: (signal: AbortSignal) => Promise<T>;
  everyMs: number;
  /** `at` is when the request was sent: the answer is at least that fresh. */
  onAnswer: (data: T, at: number) => void;
  onError: (error: ApiError) => void;
}

/** Loads now, at intervals, and soon after each `refresh`. One request runs at a time, so answers keep their order. */
export function startPolling<T>({ load, everyMs, onAnswer, onError }: Poll<T>) {
  let request: AbortController | undefined;
  let timer: number | undefined;
  let restUntil = 0;
  let wanted = false;
  let stopped = false;

  const schedule = () => {
    clearTimeout(timer);
    if (stopped || request) return;
    const rest = restUntil - performance.now();
    // A hidden tab's timers may be delayed by a minute, so none is set unless there is time to wait.
    if (wanted && rest <= 0) void ask();
    else timer = setTimeout(ask, wanted ? rest : everyMs);
  };

  const ask = async () => {
    request = new AbortController();
    wanted = false;
    const [at, began] = [Date.now(), performance.now()];
    const signal = AbortSignal.any([request.signal, AbortSignal.timeout(GIVE_UP_MS)]);
    const overdue = setTimeout(() => onError(new ApiError("UNREACHABLE", "The daemon is not answering.")), OVERDUE_MS);
    try {
      const data = await load(signal);
      if (!stopped) onAnswer(data, at);
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof ApiError)) throw error;
      onError(error);
    } finally {
      clearTimeout(overdue);
      request = undefined;
      // Pausing for as long as the request took keeps a burst of events from overloading the daemon.
      const took = performance.now() - began;
      restUntil = performance.now() + Math.min(Math.max(took, LEAST_REST_MS), everyMs);
      schedule();
    }
  };

  void ask();
  return {
    refresh() {
      wanted = true;
      schedule();
    },
    stop() {
      stopped = true;
      clearTimeout(timer);
      request?.abort();
    },
  };
}
