// Walks the chain of a job's attempts, beyond those that a listing holds.
import { type Monitor, MonitorError, type Session } from "@lifesign/monitor";

/** Undefined for an attempt that has been removed. */
async function attemptWithId(monitor: Monitor, id: string | null): Promise<Session | undefined> {
  try {
    return id === null ? undefined : await monitor.get(id);
  } catch (error) {
    if (error instanceof MonitorError && error.code === "SESSION_NOT_FOUND") return undefined;
    throw error;
  }
}

/** The last attempt that is kept of a session's job, which may be that session. */
export async function latestAttempt(monitor: Monitor, session: Session): Promise<Session> {
  const next = await attemptWithId(monitor, session.restartedAs);
  return next ? latestAttempt(monitor, next) : session;
}

/** Running a schedule by hand calls off the attempt that was waiting for its time. That one is no result. */
export const isRun = ({ outcome, startedAt }: Session) => outcome !== "stopped" || startedAt !== null;

/** Up to `most` of the runs before a session, newest first. */
export async function earlierRuns(monitor: Monitor, session: Session, most: number): Promise<Session[]> {
  const previous = most > 0 ? await attemptWithId(monitor, session.restartOf) : undefined;
  if (!previous) return [];
  const runs = [previous].filter(isRun);
  return [...runs, ...(await earlierRuns(monitor, previous, most - runs.length))];
}
