import { setTimeout as sleep } from "node:timers/promises";
import type { LogItem, LogStreamQuery } from "@lifesign/client";
import type { Log } from "@lifesign/logs";
import { isReplaced } from "./fingerprint.js";
import { endOf, readPage } from "./page.js";
import type { ReadThrottle } from "./read-throttle.js";

const PAGE_BYTES = 256 * 1024;
/** With the page's size, this is the rate limit on live output. */
const PAUSE_MS = 100;
/** A client that has been behind live output for this long, or by this much, skips to the newest. */
const MAX_LAG = { ms: 3_000, bytes: 4 * 1024 * 1024 };
const KEPT_ON_SKIP_BYTES = 8 * 1024;
const FILE_CHECK_MS = 500;

/** False if the log ended with nothing after this offset. A file that is deleted never grows, so that counts too. */
async function changesPast(log: Log, cursor: number, fingerprint: string | undefined, signal: AbortSignal) {
  const replaced = new AbortController();
  const onAbort = () => replaced.abort();
  const check = fingerprint && setInterval(() => isReplaced(log, fingerprint) && replaced.abort(), FILE_CHECK_MS);
  signal.addEventListener("abort", onAbort);
  try {
    for await (const _ of log.read({ cursor, follow: true, signal: replaced.signal })) return true;
    return replaced.signal.aborted;
  } finally {
    signal.removeEventListener("abort", onAbort);
    clearInterval(check);
  }
}

/**
 * Throws what the first page of `followLog` would, while a status can still be sent. Only a pattern needs the page
 * to be read: if a later page ends the stream, the client's reconnection is then refused with the cause.
 */
export async function checkFollow(log: Log, query: LogStreamQuery, throttle: ReadThrottle, signal: AbortSignal) {
  const trial = query.grep ? { ...query, limit: Number.POSITIVE_INFINITY } : { ...query, tail: 0 };
  await throttle.take(() => readPage(log, trial, PAGE_BYTES, signal));
}

/**
 * Pages of a log until it ends. Between pages it holds only a cursor, so a slow client costs one page. What was
 * written before it began is never skipped.
 */
export async function* followLog(log: Log, query: LogStreamQuery, throttle: ReadThrottle, signal: AbortSignal) {
  let { cursor, tail, fingerprint } = query;
  let backlogEnd: number | undefined;
  let reached = 0;
  let behindSince: number | undefined;
  for (let last = false; !signal.aborted; ) {
    const page = await throttle.take(async () => {
      signal.throwIfAborted();
      const end = endOf(log);
      const from = cursor ?? 0;
      const live = backlogEnd !== undefined && reached >= backlogEnd;
      backlogEnd ??= end;
      const late = end - reached > MAX_LAG.bytes || performance.now() - (behindSince ?? Number.NaN) > MAX_LAG.ms;
      const skipped: LogItem[] = [];
      if (live && late && end - KEPT_ON_SKIP_BYTES > reached) {
        cursor = end - KEPT_ON_SKIP_BYTES;
        behindSince = undefined;
        skipped.push({ type: "skipped", from, bytes: cursor - from, cursor });
      }
      const read = await readPage(
        log,
        { ...query, cursor, tail, fingerprint, limit: Number.POSITIVE_INFINITY },
        PAGE_BYTES,
        signal,
      );
      return { ...read, items: [...skipped, ...read.items], live, end };
    });
    if (signal.aborted) return;
    [cursor, tail, fingerprint] = [page.cursor, undefined, page.fingerprint];
    reached = page.more ? cursor : Math.max(cursor, page.end);
    behindSince = page.more && page.live ? (behindSince ?? performance.now()) : undefined;
    yield { items: page.items, cursor, fingerprint };
    if (last && !page.more) return;
    if (page.live) await sleep(PAUSE_MS, undefined, { signal });
    // One more page follows the end, in which the lines that were partial are final.
    if (!page.more && !signal.aborted) last = !(await changesPast(log, reached, fingerprint, signal));
  }
}
