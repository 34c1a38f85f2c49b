// Each attempt of a restarted job is a session of its own, which people do not expect.
import type { Session } from "@lifesign/monitor";
import { tell } from "./output.js";

/** A wait is for one attempt, whose end would otherwise read as the last word on a job that is restarted. */
export function tellNextAttempt({ id, restartedAs }: Session): void {
  if (restartedAs) tell(`The next attempt after ${id} is ${restartedAs}.`);
}
