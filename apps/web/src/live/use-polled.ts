import type { ApiError, Client } from "@lifesign/client";
import { useEffect, useState } from "preact/hooks";
import { useDaemon } from "./daemon.js";
import { startPolling } from "./poll.js";

/** Some changes make no event, such as a state turning `unknown`, so events alone are not enough. */
const EVERY_MS = 2500;
/** Older data is stale even if no request has failed, as after the computer slept. */
const FRESH_MS = 10_000;

export interface Freshness {
  stale: boolean;
  now: number;
  /** The time up to which live sessions' clocks may run: now, or when stale data was last true. */
  asOf: number;
}

interface Polled<T> {
  data?: T;
  error?: ApiError;
  freshness: Freshness;
}

export type Load<T> = (client: Client, signal: AbortSignal) => Promise<T>;

/** Renders again each second, and as soon as the tab is shown. */
function useTicks(): void {
  const [, setTime] = useState(0);
  useEffect(() => {
    const tick = () => document.hidden || setTime(Date.now());
    const timer = setInterval(tick, 1000);
    document.addEventListener("visibilitychange", tick);
    return () => {
      clearInterval(timer);
      document.removeEventListener("visibilitychange", tick);
    };
  }, []);
}

/**
 * Keeps an answer current, and says when it is not. `load` must keep its identity between renders. Without `onEvents`,
 * a change of a session does not load it again.
 */
export function usePolled<T>(load: Load<T>, everyMs = EVERY_MS, { onEvents = true } = {}): Polled<T> {
  const daemon = useDaemon();
  const [{ data, error, at }, setLatest] = useState<{ data?: T; error?: ApiError; at: number }>({ at: Date.now() });
  useTicks();

  useEffect(() => {
    const { refresh, stop } = startPolling({
      load: (signal) => load(daemon.client, signal),
      everyMs,
      onAnswer: (data, at) => setLatest({ data, at }),
      onError: (error) => setLatest((latest) => ({ ...latest, error })),
    });
    const unsubscribe = daemon.onChange(() => onEvents && refresh());
    document.addEventListener("visibilitychange", refresh);
    return () => {
      document.removeEventListener("visibilitychange", refresh);
      unsubscribe();
      stop();
    };
  }, [daemon, load, everyMs, onEvents]);

  const now = Date.now();
  const stale = error !== undefined || now - at > FRESH_MS;
  return { data, error, freshness: { stale, now, asOf: stale ? at : now } };
}
