import { type Evidence, stopCauseOf } from "./evidence.js";
import type { Ending, Plan } from "./record.js";
import { mayRestartAfter } from "./stop-cause.js";

/** A run this long was no part of a crash loop, so the count starts again. */
const STABLE_MS = 30_000;
const LONGEST_DELAY_MS = 60_000;

function wantsRestart({ outcome }: Ending, { job, restart }: Evidence): boolean {
  if (outcome === "stopped") return mayRestartAfter(job && stopCauseOf(job));
  // A stop that was asked for stands, even if the keeper died before it could say so.
  if (job?.stopRequested || job?.report?.stop?.cause === "request") return mayRestartAfter(stopCauseOf(job));
  // A command that could never start has a mistake in it, which its caller is told of.
  if (outcome === "not-started") return (restart?.count ?? 0) > 0;
  return outcome !== "succeeded" || restart?.policy === "always";
}

/** How many restarts in a row lead to the attempt after this one. */
export function nextCount(ending: Ending, startedAt: number | null, { restart, now }: Evidence): number {
  // A lost job is known to have lasted no longer than until it was noticed.
  const stable = startedAt !== null && (ending.endedAt ?? now) - startedAt >= STABLE_MS;
  return stable ? 1 : (restart?.count ?? 0) + 1;
}

/** What follows an end under a restart policy. Only an end, which needs proof, ever gets here. */
export function planRestart(
  ending: Ending,
  startedAt: number | null,
  evidence: Evidence,
): Pick<Plan, "restart" | "giveUp"> {
  const { restart, nomad, now } = evidence;
  // Nomad applies the restart policy of its jobs itself.
  if (nomad) return restart && nomad.gaveUp ? { giveUp: true } : {};
  if (!restart || !wantsRestart(ending, evidence)) return {};
  const count = nextCount(ending, startedAt, evidence);
  if (count > restart.max) return { giveUp: true };
  const delayMs = Math.min(restart.delayMs * 2 ** Math.min(count - 1, 32), Math.max(LONGEST_DELAY_MS, restart.delayMs));
  return { restart: { count, notBefore: now + delayMs } };
}
