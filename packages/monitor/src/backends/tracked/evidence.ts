import { isDeepStrictEqual } from "node:util";
import { START_UP_GRACE_MS } from "@lifesign/reconcile";
import { projectOf } from "@lifesign/settings";
import type { Sighting } from "@lifesign/sources";
import type { SessionChanges, SessionRecord } from "@lifesign/store";
import type { BackendEvidence } from "../../core/evidence.js";
import { stopsUnderWay } from "../../core/outside-process.js";
import type { Parts } from "../../core/parts.js";
import { checkEach } from "../../core/processes.js";
import { readTracking, type Tracking, trackingDetails, trackingOf } from "./tracking.js";

/** Asks each server once, for all of these sessions that a source watches. */
async function sourceEvidence(parts: Parts<"sources" | "until">, records: readonly SessionRecord[], now: number) {
  const evidence = new Map<SessionRecord, BackendEvidence>();
  const tracked = records.flatMap((record) =>
    [trackingOf(record) ?? []].flat().map((tracking) => ({ record, tracking })),
  );
  if (tracked.length === 0) return evidence;
  const [sources, { readFooter }] = await Promise.all([parts.sources(), import("@lifesign/sources")]);
  const targets = tracked.flatMap(({ tracking }) => tracking.target ?? []);
  const answers = await sources.look(targets, { signal: parts.until() });
  const sightings = new Map(targets.map((target, at) => [target, answers[at]]));

  for (const { record, tracking: stored } of tracked) {
    const sighting = stored.target && sightings.get(stored.target);
    const tracking = sighting ? updatedTracking(stored, sighting) : stored;
    const startedAt = record.startedAt ?? sighting?.startedAt;
    const awaitedSince = tracking.seen ? undefined : Math.min(startedAt ?? record.createdAt, record.createdAt);
    // Read after the look, so that a footer written just before the end is not missed.
    const logEnd = tracking.log
      ? readFooter(tracking.log, { startedAt: startedAt ?? earliestEnd(record, tracking, now) })
      : undefined;
    const { exitCode = null, endedAt = 0 } = logEnd?.verdict === "found" ? logEnd : {};
    evidence.set(record, {
      logEnd,
      footer: exitCode === null ? undefined : { exitCode, endedAt },
      source: sighting && { ...sighting, awaitedSince },
      learnt: sighting && learnt(record, tracking, sighting),
    });
  }
  return evidence;
}

function updatedTracking(tracking: Tracking, { verdict, bound, log, began }: Sighting): Tracking {
  const seen = tracking.seen || began || verdict === "present" || verdict === "exited" || undefined;
  const target = tracking.target && { ...tracking.target, bound: bound ?? tracking.target.bound };
  return { ...tracking, target, seen, log: tracking.log ?? log };
}

/**
 * With no known start, an old footer may be that of the run before one that is about to begin. It counts only once
 * the grace has passed and nothing has appeared.
 */
function earliestEnd({ createdAt }: SessionRecord, { seen, logFreeSince = 0 }: Tracking, now: number): number {
  if (seen) return Math.max(createdAt, logFreeSince);
  return Math.max(now - createdAt < START_UP_GRACE_MS ? createdAt - START_UP_GRACE_MS : 0, logFreeSince);
}

/** What the source told of the session that its record lacks. */
function learnt(record: SessionRecord, tracking: Tracking, sighting: Sighting): SessionChanges | undefined {
  const { process, command, cwd, startedAt } = sighting;
  const changes: SessionChanges = {
    ...(process && !isDeepStrictEqual({ ...process }, { ...record.process }) && { process }),
    ...(command && !record.command && { command }),
    ...(cwd && !record.cwd && { cwd, project: record.project ?? projectOf(cwd) }),
    ...(startedAt !== undefined && record.startedAt === null && { startedAt }),
    ...(!isDeepStrictEqual(trackingDetails(tracking).watch, record.details.watch) && {
      details: trackingDetails(tracking),
    }),
  };
  return Object.keys(changes).length > 0 ? changes : undefined;
}

export async function trackedEvidence(
  parts: Parts<"probe" | "sources" | "until">,
  records: readonly SessionRecord[],
  now: number,
): Promise<BackendEvidence[]> {
  const identities = records.map(({ process }) => process);
  const processes = checkEach(parts.probe, identities);
  // After the processes, so that a footer written just before an exit is not missed.
  const fromSources = await sourceEvidence(parts, records, now);
  const stops = stopsUnderWay(parts, records);
  return records.map((record, index) => {
    if (readTracking(record).verdict === "unreadable") return { unreadable: ["watch"] };
    const found = fromSources.get(record);
    // The process of a source's session is only one part of it.
    return { ...found, process: found?.source ? undefined : processes[index], stop: stops[index] };
  });
}
