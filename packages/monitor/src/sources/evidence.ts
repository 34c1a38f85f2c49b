import { isDeepStrictEqual } from "node:util";
import { type Evidence, START_UP_GRACE_MS } from "@lifesign/reconcile";
import type { Footer, Sighting } from "@lifesign/sources";
import type { SessionChanges, SessionRecord } from "@lifesign/store";
import type { Context } from "../context.js";
import { projectOf } from "../project.js";
import { storable, type Watch, watchOf } from "./watch.js";

export interface WatchEvidence extends Pick<Evidence, "source" | "footer"> {
  /** What the log's end showed, if the session has a log. */
  logEnd?: Footer;
  /** What the source told of the session that its record lacks. */
  learnt?: SessionChanges;
}

/** Asks each server once, for all of these sessions that a source watches. */
export async function watchEvidence(context: Context, records: readonly SessionRecord[], now: number) {
  const evidence = new Map<SessionRecord, WatchEvidence>();
  const watched = records.flatMap((record) => [watchOf(record) ?? []].flat().map((watch) => ({ record, watch })));
  if (watched.length === 0) return evidence;
  const [sources, { readFooter }] = await Promise.all([context.sources(), import("@lifesign/sources")]);
  const targets = watched.flatMap(({ watch }) => watch.target ?? []);
  const answers = await sources.look(targets, { signal: context.until() });
  const sightings = new Map(targets.map((target, at) => [target, answers[at]]));

  for (const { record, watch: stored } of watched) {
    const sighting = stored.target && sightings.get(stored.target);
    const watch = sighting ? updated(stored, sighting) : stored;
    const startedAt = record.startedAt ?? sighting?.startedAt;
    const awaitedSince = watch.seen ? undefined : Math.min(startedAt ?? record.createdAt, record.createdAt);
    // Read after the look, so that a footer written just before the end is not missed.
    const logEnd = watch.log
      ? readFooter(watch.log, { startedAt: startedAt ?? earliestEnd(record, watch, now) })
      : undefined;
    const { exitCode = null, endedAt = 0 } = logEnd?.verdict === "found" ? logEnd : {};
    evidence.set(record, {
      logEnd,
      footer: exitCode === null ? undefined : { exitCode, endedAt },
      source: sighting && { ...sighting, awaitedSince },
      learnt: sighting && learnt(record, watch, sighting),
    });
  }
  return evidence;
}

function updated(watch: Watch, { verdict, bound, log, began }: Sighting): Watch {
  const seen = watch.seen || began || verdict === "present" || verdict === "exited" || undefined;
  const target = watch.target && { ...watch.target, bound: bound ?? watch.target.bound };
  return { ...watch, target, seen, log: watch.log ?? log };
}

/**
 * With no known start, an old footer may be that of the run before one that is about to begin. It counts only once
 * the grace has passed and nothing has appeared.
 */
function earliestEnd({ createdAt }: SessionRecord, { seen, logFreeSince = 0 }: Watch, now: number): number {
  if (seen) return Math.max(createdAt, logFreeSince);
  return Math.max(now - createdAt < START_UP_GRACE_MS ? createdAt - START_UP_GRACE_MS : 0, logFreeSince);
}

function learnt(record: SessionRecord, watch: Watch, sighting: Sighting): SessionChanges | undefined {
  const { process, command, cwd, startedAt } = sighting;
  const changes: SessionChanges = {
    ...(process && !isDeepStrictEqual({ ...process }, { ...record.process }) && { process }),
    ...(command && !record.command && { command }),
    ...(cwd && !record.cwd && { cwd, project: record.project ?? projectOf(cwd) }),
    ...(startedAt !== undefined && record.startedAt === null && { startedAt }),
    ...(!isDeepStrictEqual(storable(watch), record.details.watch) && { details: { watch: storable(watch) } }),
  };
  return Object.keys(changes).length > 0 ? changes : undefined;
}
