import { earlierRuns, type RunFields } from "./latest-runs.js";
import { byNeed, needsAttention, type OrderFields } from "./order.js";

export type RowSession = OrderFields &
  RunFields & { owner: string | null; queue?: string | null; priority?: number | null };

/** One line of a list: a job's latest attempt, an agent or a tracked session. */
export interface Row<Session> {
  session: Session;
  /** The job's earlier attempts that are in the listing, newest first. */
  attempts: Session[];
  /** The rows of the sessions that it owns, except those that need attention. */
  owned: Row<Session>[];
}

/** Its session has not ended, or it owns one that has not. */
export function isLive({ session, owned }: Row<OrderFields>): boolean {
  return session.state !== "ended" || owned.some(isLive);
}

/** A list may hide it behind "more": nothing in it lives or needs attention. */
export function isFoldable(row: Row<OrderFields>): boolean {
  return !isLive(row) && !needsAttention(row.session);
}

const waitsInQueue = ({ session }: Row<RowSession>) => session.state === "queued" && Boolean(session.queue);

/** A queue's backlog may be thousands of jobs, all newer than the servers and agents that run. */
function backlogAfterLive<Session extends RowSession>(rows: Row<Session>[], sorted: boolean): Row<Session>[] {
  const backlog = rows.filter(waitsInQueue);
  // A listing has the newest first.
  if (!sorted) backlog.reverse();
  backlog.sort((a, b) => (b.session.priority ?? 0) - (a.session.priority ?? 0));
  const others = rows.filter((row) => !waitsInQueue(row));
  return [...others.filter((row) => !isFoldable(row)), ...backlog, ...others.filter(isFoldable)];
}

/**
 * A listing as rows, one for each job unless `everyAttempt` is set. What needs attention comes first and is never
 * nested under its owner. At each level, jobs that wait in a queue follow the other live rows, with the next in turn
 * first, and those that may be folded come last. Set `sorted` for sessions that are already in the order of rows.
 */
export function toRows<Session extends RowSession>(
  sessions: readonly Session[],
  { everyAttempt = false, sorted = false } = {},
): Row<Session>[] {
  const runs = everyAttempt ? sessions.map((session): [Session, Session[]] => [session, []]) : earlierRuns(sessions);
  const rows = [...runs].map(([session, attempts]): Row<Session> => ({ session, attempts, owned: [] }));
  const byId = new Map(rows.map((row) => [row.session.id, row]));
  const roots: Row<Session>[] = [];
  for (const row of rows.sort((a, b) => byNeed(a.session, b.session))) {
    const owner = needsAttention(row.session) ? undefined : byId.get(row.session.owner ?? "");
    (owner?.owned ?? roots).push(row);
  }
  for (const row of rows) row.owned = backlogAfterLive(row.owned, sorted);
  return backlogAfterLive(roots, sorted);
}

/** Each row followed by those that it owns, with its depth below the top level. */
export function flattenRows<Session>(rows: readonly Row<Session>[], depth = 0): { row: Row<Session>; depth: number }[] {
  return rows.flatMap((row) => [{ row, depth }, ...flattenRows(row.owned, depth + 1)]);
}
