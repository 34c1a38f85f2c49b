import { PassThrough } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import type { MergedBatch, MergedLogQuery } from "@lifesign/client";
import { rowTitle, statusText } from "@lifesign/format";
import type { MergedItem, Monitor } from "@lifesign/monitor";
import { withIsoTime } from "./page.js";

const DEFAULT_TAIL = 200;
/** Once live output passes this in a second, the stream pauses, and begins again at the end of each log. */
const MAX_LIVE = { lines: 5_000, characters: 1024 * 1024 };
const PAUSE_MS = 500;
/** Output that waited this long, for a slow client, is given up in the same way. */
const MAX_WAIT_MS = 3_000;

function toItem({ source, ...item }: MergedItem): MergedBatch["items"][number] {
  const from = { sessionId: source.id, name: rowTitle(source) };
  if (item.type === "ended") return { type: "ended", status: statusText(source), ...from };
  return { ...(item.type === "line" ? withIsoTime(item) : item), ...from };
}

/** Gives a function that is told of each batch, and says whether live output comes too fast. */
function floodGauge(): (batch: MergedBatch) => boolean {
  const begunAt = new Date().toISOString();
  let second = { from: 0, lines: 0, characters: 0 };
  return ({ items }) => {
    if (performance.now() - second.from > 1000) second = { from: performance.now(), lines: 0, characters: 0 };
    for (const item of items) {
      if (item.type !== "line" || item.time < begunAt) continue;
      second.lines++;
      second.characters += item.text.length;
    }
    return second.lines > MAX_LIVE.lines || second.characters > MAX_LIVE.characters;
  };
}

/** The monitor's merge as batches to pull. Its readers wait for each batch to be taken. */
function mergedBatches(monitor: Monitor, query: MergedLogQuery, signal: AbortSignal): AsyncIterable<MergedBatch> {
  const { project, tail = DEFAULT_TAIL, ...filters } = query;
  const batches = new PassThrough({ objectMode: true, highWaterMark: 1 });
  const pass = (items: MergedBatch["items"], begins = false) =>
    new Promise<void>((resolve) => batches.write({ begins, items }, () => resolve()));
  monitor
    .mergeLogs({ project }, (batch) => pass(batch.map(toItem)), {
      ...filters,
      tail,
      follow: "forever",
      signal,
      onSelected: () => void pass([], true),
      onIncomplete: (why) => void pass([{ type: "incomplete", why }]),
    })
    .then(
      () => batches.end(),
      (error: Error) => batches.destroy(error),
    );
  return batches;
}

/** The output of a project's jobs, until the signal aborts. It never falls far behind: it begins again instead. */
export async function* followMergedLog(monitor: Monitor, query: MergedLogQuery, signal: AbortSignal) {
  for (; !signal.aborted; await sleep(PAUSE_MS, undefined, { signal })) {
    const round = new AbortController();
    const isFlood = floodGauge();
    try {
      for await (const batch of mergedBatches(monitor, query, AbortSignal.any([signal, round.signal]))) {
        const offeredAt = performance.now();
        yield batch;
        if (isFlood(batch) || performance.now() - offeredAt > MAX_WAIT_MS) break;
      }
    } finally {
      round.abort();
    }
  }
}
