import { useEffect, useMemo, useState } from "preact/hooks";
import { useDaemon } from "../live/daemon.js";
import type { LogRow } from "./log-buffer.js";
import { LogFeed } from "./log-feed.js";

/** However fast output comes, it is drawn and searched no more often than this. */
const REDRAW_MS = 100;
const RETRY_MS = 3000;

/** A job's log, kept current. A hidden tab lets go of its connection, of which a browser has few, and catches up later. */
export function useLog(id: string, copied: boolean): { feed: LogFeed; rows: readonly LogRow[] } {
  const { client } = useDaemon();
  const [rows, setRows] = useState<readonly LogRow[]>([]);

  const feed = useMemo(() => {
    let due = false;
    const feed: LogFeed = new LogFeed(client, id, copied, () => {
      if (due) return;
      due = true;
      setTimeout(() => {
        due = false;
        setRows(feed.buffer.snapshot());
      }, REDRAW_MS);
    });
    return feed;
  }, [client, id, copied]);

  useEffect(() => {
    let running: AbortController | undefined;
    let retry: number | undefined;
    const stop = () => {
      running?.abort();
      clearTimeout(retry);
    };
    const start = async () => {
      stop();
      if (document.hidden) return;
      running = new AbortController();
      const { signal } = running;
      await feed.run(signal);
      if (feed.phase === "failed" && !signal.aborted) retry = setTimeout(start, RETRY_MS);
    };
    void start();
    document.addEventListener("visibilitychange", start);
    return () => {
      document.removeEventListener("visibilitychange", start);
      stop();
    };
  }, [feed]);

  return { feed, rows };
}
