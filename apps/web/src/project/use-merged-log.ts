import type { Connection, MergedBatch } from "@lifesign/client";
import { useCallback, useState } from "preact/hooks";
import { useDaemon } from "../live/daemon.js";
import { keepTrying } from "../live/keep-trying.js";
import { useWhileVisible } from "../live/use-while-visible.js";
import { countFitting } from "../log/log-window.js";

export const LINES_OF_EACH_JOB = 200;

export type MergedRow = MergedBatch["items"][number] & { key: number };

interface MergedLog {
  rows: readonly MergedRow[];
  /** The names of the jobs that have had a row, in the order in which they first did. */
  names: readonly string[];
  phase: "loading" | "live" | "dropped";
  /** Older rows were let go to make room. */
  trimmed: boolean;
  problem?: string;
}

function withBatch(log: MergedLog, { begins, items }: MergedBatch): MergedLog {
  const firstKey = (log.rows.at(-1)?.key ?? 0) + 1;
  const all = [...(begins ? [] : log.rows), ...items.map((item, index) => ({ ...item, key: firstKey + index }))];
  const rows = all.slice(all.length - countFitting(all, "last"));
  const names = [...new Set([...log.names, ...items.flatMap((item) => ("name" in item ? item.name : []))])];
  return { rows, names, phase: "live", trimmed: rows.length < all.length || (log.trimmed && !begins) };
}

/** The latest output of a project's jobs or, with `find`, their latest lines that contain it. */
export function useMergedLog(project: string, find: string | undefined): MergedLog {
  const { client } = useDaemon();
  const [log, setLog] = useState<MergedLog>({ rows: [], names: [], phase: "loading", trimmed: false });

  const watch = useCallback(
    (signal: AbortSignal) => {
      const drop = (problem?: string) => setLog((log) => ({ ...log, phase: "dropped", problem }));
      const onConnection = ({ state }: Connection) => state === "dropped" && drop();
      const query = { project, find, tail: LINES_OF_EACH_JOB, colour: true };
      const follow = async () => {
        for await (const batch of client.followMergedLog(query, { signal, onConnection }))
          setLog((log) => withBatch(log, batch));
      };
      return keepTrying(follow, signal, ({ message }) => drop(message));
    },
    [client, project, find],
  );
  useWhileVisible(watch);
  return log;
}
