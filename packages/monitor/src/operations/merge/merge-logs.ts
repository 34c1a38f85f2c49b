import { setMaxListeners } from "node:events";
import { type Gap, type Line, type LineOptions, LogError } from "@lifesign/logs";
import type { LogOptions } from "../../core/backend.js";
import { MonitorError } from "../../core/errors.js";
import type { Session } from "../../core/session.js";
import { nextPoll, pauseAfterLook } from "../../core/wait.js";
import { logOf } from "../logs.js";
import { wait } from "../wait.js";
import { mergeByTime } from "./by-time.js";
import { hasBegun, type LogSelection, type MergeParts, selectSessions } from "./selection.js";

/** A line or a gap of `source`. When following, lines come only once whole, and `ended` closes each attempt. */
export type MergedItem = (Line | Gap | { type: "ended" }) & { source: Session };

export interface MergeOptions
  extends Pick<LineOptions, "stream" | "since" | "grep" | "find" | "colour">,
    Pick<LogOptions, "onIncomplete"> {
  /** Begins each log that exists already at its last lines. */
  tail?: number;
  /** Goes on across restarts and with new jobs, until none of the selected is live or, with "forever", until aborted. */
  follow?: boolean | "forever";
  /** Following goes on at least until this settles: for jobs that are still being started. */
  during?: Promise<unknown>;
  /** Called once, before any output, with the sessions that are selected at first. */
  onSelected?: (sessions: Session[]) => void;
  /** Aborting ends it quietly. */
  signal?: AbortSignal;
}

const LOOK_EVERY_MS = 400;
/** A restart by hand leaves a moment in which nothing lives, so it takes more than one empty look to end. */
const EMPTY_LOOKS = 3;
/** An end is stamped when it is noticed, and may be stored this much later, after a wait for the database's lock. */
const SAVE_SLACK_MS = 6_000;

const isRemoved = (error: unknown) => error instanceof MonitorError && error.code === "SESSION_NOT_FOUND";

/** Passes on the output of several sessions. Reading waits for `onOutput`, so a slow reader costs no memory. */
export async function mergeLogs(
  parts: MergeParts,
  selection: LogSelection,
  onOutput: (batch: MergedItem[]) => void | Promise<void>,
  { follow, during, tail, onSelected, onIncomplete, signal: given, ...filters }: MergeOptions,
): Promise<void> {
  const begunAt = Date.now();
  const failure = new AbortController();
  const cancelled = parts.until(given);
  const signal = AbortSignal.any([failure.signal, cancelled]);
  setMaxListeners(0, signal);
  const isWanted = (item: { type: string; partial?: boolean }) => !(follow && item.partial);

  async function* linesOf({ id }: Session, options: LineOptions): AsyncGenerator<(Line | Gap)[]> {
    try {
      yield* (await logOf(parts, id, { onIncomplete })).lines({ ...filters, ...options, signal });
    } catch (error) {
      if (error instanceof LogError && error.code === "LOG_NOT_FOUND") onIncomplete?.(`the log of ${id} is gone`);
      else if (!isRemoved(error)) throw error;
    }
  }

  const { first, look } = await selectSessions(parts, selection);
  onSelected?.(first);
  const isNew = ({ createdAt }: Session) => follow && Date.parse(createdAt) >= begunAt;
  const earlier = first.filter((session) => hasBegun(session) && !isNew(session));
  const resumeAt = new Map<string, LineOptions>(earlier.map(({ id }) => [id, tail === 0 ? { tail } : {}]));
  for await (const batch of mergeByTime(earlier, (session) => linesOf(session, { tail }))) {
    if (follow) for (const { source, cursor } of batch) resumeAt.set(source.id, { cursor });
    const wanted = batch.filter(isWanted);
    if (wanted.length > 0) await onOutput(wanted);
  }
  if (!follow) return;

  async function followOne(source: Session): Promise<void> {
    for await (const batch of linesOf(source, { ...resumeAt.get(source.id), follow: true })) {
      const wanted = batch.filter(isWanted);
      if (wanted.length > 0) await onOutput(wanted.map((item) => ({ ...item, source })));
    }
    signal.throwIfAborted();
    const ended = await wait(parts, source.id, { signal }).catch((error) =>
      isRemoved(error) ? null : Promise.reject(error),
    );
    if (ended) await onOutput([{ type: "ended", source: ended }]);
  }

  const taken = new Set(first.filter((one) => one.state === "ended" && !isNew(one)).map(({ id }) => id));
  const readers = new Map<Session, Promise<void>>();
  function take(session: Session): void {
    if (taken.has(session.id) || !(hasBegun(session) || session.state === "ended")) return;
    taken.add(session.id);
    // An attempt is read after the one that it replaces, so that their output comes in order.
    const replaced = [...readers].filter(([{ id, key }]) => id === session.restartOf || (key && key === session.key));
    const reader = Promise.all(replaced.map(([, reading]) => reading))
      .then(() => followOne(session))
      .catch((error: unknown) => failure.abort(error))
      .finally(() => readers.delete(session));
    readers.set(session, reader);
  }

  let isStarting = during !== undefined;
  void Promise.allSettled([during]).then(() => (isStarting = false));
  try {
    for (const session of first) take(session);
    for (let emptyLooks = 0, lastLook = begunAt; emptyLooks < EMPTY_LOOKS; ) {
      const mustGoOn = isStarting || follow === "forever";
      const lookedAt = performance.now();
      const endedSince = Math.max(begunAt, lastLook - SAVE_SLACK_MS);
      lastLook = Date.now();
      const sessions = await look(endedSince);
      // A job that had ended unnoticed before this began is not news.
      const isNews = ({ endedAt }: Session) => endedAt === null || Date.parse(endedAt) >= begunAt;
      for (const session of sessions.filter(isNews)) take(session);
      emptyLooks = mustGoOn || sessions.some(({ state }) => state !== "ended") ? 0 : emptyLooks + 1;
      if (emptyLooks < EMPTY_LOOKS) await nextPoll(signal, pauseAfterLook(lookedAt, LOOK_EVERY_MS));
    }
  } catch (error) {
    failure.abort(error);
  }
  await Promise.all(readers.values());
  if (!cancelled.aborted) failure.signal.throwIfAborted();
}
