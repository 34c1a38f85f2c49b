import { useEffect } from "preact/hooks";

/**
 * Calls `start` whenever the tab is shown, and aborts its signal when the tab is hidden. A browser allows only six
 * connections to a host, so a hidden tab must hold none. `start` must keep its identity between renders.
 */
export function useWhileVisible(start: (signal: AbortSignal) => unknown): void {
  useEffect(() => {
    let running: AbortController | undefined;
    const restart = () => {
      running?.abort();
      running = new AbortController();
      if (!document.hidden) start(running.signal);
    };
    restart();
    document.addEventListener("visibilitychange", restart);
    return () => {
      document.removeEventListener("visibilitychange", restart);
      running?.abort();
    };
  }, [start]);
}
