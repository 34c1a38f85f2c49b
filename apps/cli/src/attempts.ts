// Each attempt of a restarted job is a session of its own, which people do not expect.
import type { Monitor, Session } from "@lifesign/monitor";
import { tell } from "./output.js";

/** A wait is for one attempt, whose end would otherwise read as the last word on a job that is restarted. */
export async function tellNextAttempts(monitor: Monitor, sessions: Session[]): Promise<void> {
  const ended = sessions.filter(({ state, restart }) => state === "ended" && restart);
  if (ended.length === 0) return;
  for (const { id, restartOf } of (await monitor.list({ kind: "job" })).sessions)
    if (ended.some((session) => session.id === restartOf)) tell(`The next attempt after ${restartOf} is ${id}.`);
}

/** For an attempt that has not run: the one before it, if that is still kept. */
export async function attemptBefore(monitor: Monitor, { startedAt, restartOf }: Session): Promise<Session | undefined> {
  if (startedAt !== null || restartOf === null) return undefined;
  return monitor.get(restartOf).catch((error: unknown) => {
    if (error instanceof Error && "code" in error && error.code === "SESSION_NOT_FOUND") return undefined;
    throw error;
  });
}
