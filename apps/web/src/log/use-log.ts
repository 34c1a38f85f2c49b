import { useCallback, useMemo, useReducer } from "preact/hooks";
import { useDaemon } from "../live/daemon.js";
import { useWhileVisible } from "../live/use-while-visible.js";
import { LogFeed, type LogSource } from "./log-feed.js";

/** A feed of a log, which renders the component again at each change. */
export function useLog({ id, conversation, find, copied }: LogSource): LogFeed {
  const { client } = useDaemon();
  const [, redraw] = useReducer<number, void>((renders) => renders + 1, 0);
  const feed = useMemo(
    () => new LogFeed(client, { id, conversation, find, copied }, redraw),
    [client, id, conversation, find, copied],
  );
  useWhileVisible(useCallback((signal) => feed.open(signal), [feed]));
  return feed;
}
