import { useCallback, useMemo, useReducer } from "preact/hooks";
import { useDaemon } from "../live/daemon.js";
import { useWhileVisible } from "../live/use-while-visible.js";
import type { LogSource } from "./log-feed.js";
import { LogSearch } from "./log-search.js";

/** The search for `find`, if there is one. It starts over when the log's file has been replaced. */
export function useLogSearch(
  { id, conversation, find }: LogSource,
  replacedAt: number | undefined,
): LogSearch | undefined {
  const { client } = useDaemon();
  const [, redraw] = useReducer<number, void>((renders) => renders + 1, 0);
  const search = useMemo(
    () => (find ? new LogSearch(client, { id, conversation, find }, redraw) : undefined),
    [client, id, conversation, find, replacedAt],
  );
  useWhileVisible(useCallback((signal) => search?.open(signal), [search]));
  return search;
}
