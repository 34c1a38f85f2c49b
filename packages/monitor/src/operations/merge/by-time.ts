import type { Gap, Line } from "@lifesign/logs";
import type { Session } from "../../core/session.js";

export type SourcedItem = (Line | Gap) & { source: Session };

interface Reader {
  source: Session;
  batches: AsyncIterator<(Line | Gap)[]>;
  batch: (Line | Gap)[];
  at: number;
  /** When its next item was written. A gap has no time, and keeps that of the line before it. */
  time: number;
}

const BATCH_ITEMS = 1_000;
/** A job's first output may be stamped a moment before its start is. */
const START_SLACK_MS = 1_000;

/** A session that is not a local job may have output from before lifesign saw it start. */
const earliestOutput = ({ kind, nomad, startedAt }: Session) =>
  kind === "job" && !nomad && startedAt ? Date.parse(startedAt) - START_SLACK_MS : 0;

/**
 * Merges the sessions' lines by the time at which they were written. Each log keeps its own order. A log is opened only
 * once the merge has reached its job's start, so a long queue holds few batches in memory.
 */
export async function* mergeByTime(
  sessions: readonly Session[],
  linesOf: (session: Session) => AsyncIterable<(Line | Gap)[]>,
): AsyncGenerator<SourcedItem[]> {
  // Latest first, so that the reader whose turn it is can be popped.
  const readers = sessions
    .map((source): Reader => {
      const batches = linesOf(source)[Symbol.asyncIterator]();
      return { source, batches, batch: [], at: 0, time: earliestOutput(source) };
    })
    .sort((a, b) => a.time - b.time)
    .reverse();
  const merged: SourcedItem[] = [];
  try {
    for (let reader = readers.at(-1); reader; reader = readers.at(-1)) {
      const item = reader.batch[reader.at++];
      if (item) merged.push({ ...item, source: reader.source });
      if (merged.length >= BATCH_ITEMS) yield merged.splice(0);
      if (reader.at >= reader.batch.length) {
        const { done, value } = await reader.batches.next();
        if (done) {
          readers.pop();
          continue;
        }
        reader.batch = value;
        reader.at = 0;
      }
      const next = reader.batch[reader.at];
      if (next?.type !== "line") continue;
      readers.pop();
      reader.time = next.time;
      readers.splice(readers.findLastIndex(({ time }) => time >= next.time) + 1, 0, reader);
    }
    if (merged.length > 0) yield merged;
  } finally {
    await Promise.all(readers.map(({ batches }) => batches.return?.()));
  }
}
