// Each attempt of a restarted job is a session of its own. This file alone knows how their records are linked.
import type { SessionRecord } from "@lifesign/store";
import * as z from "zod/mini";
import type { Parts } from "./parts.js";
import { updateSession } from "./update-session.js";

/** A session's place in the chain of a job's attempts. */
export interface Attempt {
  /** The attempt that this one was started to replace. It may have been removed. */
  replaces: string | null;
  /** The previous surviving attempt. It differs from `replaces` once that has been removed. */
  previous: string | null;
  next:
    | { type: "none" }
    /**
     * `byPolicy`: a policy made the next attempt, and not a person. `failureStands`: this one failed, and the next only
     * waits for its schedule or for a change, so the failure is open until that begins.
     */
    | { type: "attempt"; id: string; byPolicy: boolean; failureStands?: boolean }
    /** It had ended when its record was rebuilt, so its restart policy no longer applies. */
    | { type: "settled" }
    | { type: "unreadable" };
  /** Why its restart policy made no further attempt, as a clause. A person may have restarted it since. */
  gaveUp: string | null;
}

const text = z.optional(z.string());
const flag = z.optional(z.boolean());

/** The chain as it is stored, among the record's other details. */
const storedSchema = z.lazy(() =>
  z.object({
    restartOf: text,
    follows: text,
    restartedAs: text,
    nextRun: text,
    retried: flag,
    gaveUp: text,
    settled: flag,
  }),
);

/** The detail that a record has once it has a next attempt, unless its failure stands. */
export const NEXT_ATTEMPT_KEY = "restartedAs";

const ONLY_ATTEMPT: Attempt = { replaces: null, previous: null, next: { type: "none" }, gaveUp: null };

export function attemptOf({ details }: SessionRecord): Attempt {
  // Most sessions are never restarted, and a listing asks this of each.
  if ((details.restartOf ?? details.restartedAs ?? details.nextRun ?? details.gaveUp ?? details.settled) === undefined)
    return ONLY_ATTEMPT;
  const stored = storedSchema.safeParse(details).data;
  if (!stored) return { ...ONLY_ATTEMPT, next: { type: "unreadable" } };
  const { restartOf = null, follows, restartedAs, nextRun, retried = false, gaveUp = null, settled } = stored;
  const id = restartedAs ?? nextRun;
  const next: Attempt["next"] = id
    ? { type: "attempt", id, byPolicy: retried, failureStands: restartedAs === undefined }
    : { type: settled ? "settled" : "none" };
  return { replaces: restartOf, previous: follows ?? restartOf, next, gaveUp };
}

/** The details to store for a change to a session's place in the chain. */
export function attemptDetails({ replaces, previous, next, gaveUp }: Partial<Attempt>): SessionRecord["details"] {
  return {
    ...(replaces && { restartOf: replaces }),
    ...(previous && { follows: previous }),
    ...(next?.type === "attempt" && {
      restartedAs: next.failureStands ? null : next.id,
      nextRun: next.failureStands ? next.id : null,
      retried: next.byPolicy || null,
    }),
    ...(next?.type === "settled" && { settled: true }),
    ...(gaveUp && { gaveUp }),
  };
}

const positionSchema = z.lazy(() => z.object({ first: z.string(), number: z.int() }));

/**
 * Which chain an attempt is in, by the id of its first attempt, and how far along. The job's own files hold this too, so
 * that a chain can be rebuilt when some of its attempts have been removed.
 */
export function positionOf({ id, details }: SessionRecord): { first: string; number: number } {
  return positionSchema.safeParse(details.chain).data ?? { first: id, number: 0 };
}

/** The labels that place a new attempt after this one. */
export function labelsAfter(record: SessionRecord): Record<string, string> {
  const { first, number } = positionOf(record);
  return { restartOf: record.id, firstAttempt: first, attemptNumber: String(number + 1) };
}

/** The details that `labelsAfter` gave a job. */
export function attemptDetailsOfLabels(labels: Record<string, string>): SessionRecord["details"] {
  const { restartOf, firstAttempt: first, attemptNumber } = labels;
  const position = first && positionSchema.safeParse({ first, number: Number(attemptNumber) }).data;
  return { ...attemptDetails({ replaces: restartOf }), ...(position && { chain: position }) };
}

/** Which links a walk follows: only those that a restart policy made, or manual restarts too. */
export type Links = "by-policy" | "all";

/** The id of the attempt after this one. */
export function nextAttemptId(record: SessionRecord, links: Links): string | undefined {
  const { next } = attemptOf(record);
  return next.type === "attempt" && (next.byPolicy || links === "all") ? next.id : undefined;
}

/** A step of a walk. `record` is undefined for an attempt that has been removed, which ends the walk. */
export interface Step {
  id: string;
  record: SessionRecord | undefined;
}

/** The attempt with this id and those after it, oldest first. With `stopAt`, the first that passes it is the last. */
export function walkAttempts(
  first: string,
  find: (id: string) => SessionRecord | undefined,
  links: Links,
  stopAt?: (record: SessionRecord) => boolean,
): [...Step[], Step] {
  const steps = new Map<string, Step>();
  for (let id: string | undefined = first; id !== undefined && !steps.has(id); ) {
    const record = find(id);
    steps.set(id, { id, record });
    id = record && !stopAt?.(record) ? nextAttemptId(record, links) : undefined;
  }
  return [...steps.values()] as [...Step[], Step];
}

/** The attempt whose result stands for a job: the first from this one on that succeeded, or else the latest. */
export function decisiveAttempt(first: string, find: (id: string) => SessionRecord | undefined, links: Links): Step {
  return walkAttempts(first, find, links, ({ ending }) => ending?.outcome === "succeeded").at(-1) as Step;
}

/** The latest surviving attempt of a job, which may be the given one. */
export function latestAttempt({ store }: Parts<"store">, record: SessionRecord, links: Links): SessionRecord {
  const find = (id: string) => (id === record.id ? record : store.sessions.get(id));
  return walkAttempts(record.id, find, links).findLast((step) => step.record)?.record ?? record;
}

export function failureStands(record: SessionRecord): boolean {
  const { next } = attemptOf(record);
  return next.type === "attempt" && next.failureStands === true;
}

/** For when the attempt after this one begins: closes the failures that stood, back to the last attempt that began. */
export function closeStandingFailures(parts: Parts<"store">, id: string | null): void {
  const seen = new Set<string>();
  for (let record = parts.store.sessions.get(id ?? ""); record && !seen.has(record.id); ) {
    seen.add(record.id);
    const { previous, next } = attemptOf(record);
    if (next.type === "attempt" && next.failureStands)
      updateSession(parts, record.id, () => ({ details: attemptDetails({ next: { ...next, failureStands: false } }) }));
    record = record.keeper || record.startedAt !== null ? undefined : parts.store.sessions.get(previous ?? "");
  }
}

/** Joins the attempts on either side of one that is being removed, so that an older id still leads to the latest. */
export function unlinkAttempt(parts: Parts<"store">, record: SessionRecord): void {
  const { previous, next } = attemptOf(record);
  const before = previous === null ? undefined : parts.store.sessions.get(previous);
  const link = before && attemptOf(before).next;
  if (next.type !== "attempt" || !before || link?.type !== "attempt" || link.id !== record.id) return;
  const byPolicy = link.byPolicy && next.byPolicy;
  updateSession(parts, before.id, () => ({ details: attemptDetails({ next: { ...link, id: next.id, byPolicy } }) }));
  updateSession(parts, next.id, () => ({ details: attemptDetails({ previous: before.id }) }));
}
