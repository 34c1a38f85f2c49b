// With `--on-kill-resume`, start-command starts a container that was killed again, as the same execution.
import { lenient } from "@lifesign/internal/lenient";
import * as z from "zod/mini";
import { timeOf } from "../json.js";
import type { Sighting } from "../source.js";

const count = lenient(z.coerce.number());

/** The keys for this among an execution's options. */
export const recoveryOptions = {
  onKillResume: count,
  recoveryAttempts: count,
  /** Seconds, or a range of them such as `30-90`. */
  onKillResumeDelay: lenient(z.coerce.string()),
  stopRequestedAt: lenient(z.string()),
};
type Options = z.infer<z.ZodMiniObject<typeof recoveryOptions>>;

const KILLED = 137;
/** Beyond its delay. The watcher that would start the container may have been killed with it. */
const RESTART_WITHIN_MS = 120_000;

/** A request from before the container last started was for an earlier run. */
export function wasAskedToStop({ startedAt = 0 }: Sighting, options: Options | undefined): boolean {
  return (timeOf(options?.stopRequestedAt) ?? -1) >= startedAt;
}

/** Whether a container's exit may not be the end. `options` are undefined while the record cannot be read. */
export function mayBeStartedAgain(sighting: Sighting, options: Options | undefined): boolean {
  if (sighting.verdict !== "exited") return false;
  const { exitCode, oomKilled, endedAt } = sighting;
  if (exitCode !== KILLED && !(exitCode === null && oomKilled)) return false;
  if (!options) return true;
  const { onKillResume = 0, recoveryAttempts = 0, onKillResumeDelay = "" } = options;
  if (recoveryAttempts >= onKillResume || options.stopRequestedAt) return false;
  const longestDelayMs = 1000 * (Number(onKillResumeDelay.split("-").at(-1)) || 0);
  return Date.now() < (endedAt ?? 0) + longestDelayMs + RESTART_WITHIN_MS;
}
