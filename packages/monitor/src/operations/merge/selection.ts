// Which sessions a merged log covers, at first and as new ones begin.
import { latestRuns } from "@lifesign/format";
import { assess, currentSessions } from "../../core/assess.js";
import { MonitorError } from "../../core/errors.js";
import type { Parts, ResolveParts } from "../../core/parts.js";
import { isInScope, projectScope } from "../../core/project-scope.js";
import { inQueue, type JobScope } from "../../core/queue-name.js";
import { assessRef } from "../../core/resolve.js";
import type { Session } from "../../core/session.js";
import { toSession } from "../../core/session-view.js";
import { list } from "../list.js";
import { jobsOfQueue } from "../queue-jobs.js";
import { previousAttempt } from "../show.js";

/** Either `refs`, or the jobs that pass all the other fields. */
export interface LogSelection extends JobScope {
  /** These sessions and, when following, their next attempts and the later jobs of a name that is given here. */
  refs?: readonly string[];
  where?: (session: Session) => boolean;
}

export type MergeParts = ResolveParts & Parts<"home" | "policyLock" | "until">;

export interface Selected {
  /** The sessions whose output so far is wanted, and those that have yet to start. */
  first: Session[];
  /** The selected jobs that are live, or whose end was noticed since this time, oldest first. */
  look(endedSince: number): Promise<Session[]>;
}

export const hasBegun = ({ kind, startedAt }: Session) => kind !== "job" || startedAt !== null;

async function jobsSince(parts: MergeParts, { project, owner, queue }: JobScope, endedSince: number) {
  const scope = projectScope(parts, project, "read");
  const records = currentSessions(parts)
    .list({ kind: "job", project: scope.project, owner, endedSince })
    .filter(inQueue(queue))
    .filter((record) => isInScope(scope, record));
  return (await assess(parts, records.reverse())).map(toSession);
}

async function selectRefs(parts: MergeParts, refs: readonly string[]): Promise<Selected> {
  const first: Session[] = [];
  const named: Session[] = [];
  for (const ref of refs) {
    const session = toSession(await assessRef(parts, ref, "read"));
    first.push(session);
    if (ref === session.name || !session.id.startsWith(ref)) named.push(session);
  }
  const ids = new Set(first.map(({ id }) => id));
  const begunAt = new Date().toISOString();
  // A service keeps its key, even if it has another name in its next run.
  const takesPlaceOf = (later: Session, { key, name, project }: Session) =>
    key === null ? name !== null && later.name === name && later.project === project : later.key === key;
  const isSelected = (session: Session) =>
    ids.has(session.id) ||
    ids.has(session.restartOf ?? "") ||
    (session.createdAt >= begunAt && named.some((earlier) => takesPlaceOf(session, earlier)));
  return {
    first,
    async look(endedSince) {
      const selected: Session[] = [];
      for (const session of await jobsSince(parts, {}, endedSince)) {
        if (!isSelected(session)) continue;
        ids.add(session.id);
        selected.push(session);
      }
      return selected;
    },
  };
}

async function selectScope(parts: MergeParts, { where = () => true, ...scope }: LogSelection): Promise<Selected> {
  const { project, owner, queue } = scope;
  const look = async (endedSince: number) => (await jobsSince(parts, scope, endedSince)).filter(where);
  if (queue === undefined)
    return { first: latestRuns((await list(parts, { kind: "job", project, owner, where })).sessions), look };
  const inProject = projectScope(parts, project, "read");
  const records = (await jobsOfQueue(parts, queue)).records.filter(
    (record) => isInScope(inProject, record) && (owner ?? record.owner) === record.owner,
  );
  return { first: (await assess(parts, records)).map(toSession).filter(where), look };
}

export async function selectSessions(parts: MergeParts, { refs, ...scope }: LogSelection): Promise<Selected> {
  if (refs !== undefined && (!Array.isArray(refs) || Object.values(scope).some((value) => value !== undefined)))
    throw new MonitorError("INVALID_OPTION", "The option refs must be a list, and goes with no other filter.");
  const { first, look } = await (refs ? selectRefs(parts, refs) : selectScope(parts, scope));
  const sessions = new Map<string, Session>();
  for (const session of first) {
    // Between the attempts of a crash loop, the output that matters is that of the attempt before.
    const earlier = await previousAttempt(parts, session);
    if (earlier && (scope.where?.(earlier) ?? true)) sessions.set(earlier.id, earlier);
    sessions.set(session.id, session);
  }
  return { first: [...sessions.values()], look };
}
