// Each attempt of a restarted job is a session of its own, which people do not expect.
import type { Monitor, Session } from "@lifesign/monitor";
import { tell } from "./output.js";

/** A wait is for one attempt, whose end would otherwise read as the last word on a job that is restarted. */
export function tellNextAttempt({ id, restartedAs }: Session): void {
  if (restartedAs) tell(`The next attempt after ${id} is ${restartedAs}.`);
}

/** For an attempt that has not run: the one before it, if that is still kept. */
export async function attemptBefore(monitor: Monitor, { startedAt, restartOf }: Session): Promise<Session | undefined> {
  if (startedAt !== null || restartOf === null) return undefined;
  return monitor.get(restartOf).catch((error: unknown) => {
    if (error instanceof Error && "code" in error && error.code === "SESSION_NOT_FOUND") return undefined;
    throw error;
  });
}
