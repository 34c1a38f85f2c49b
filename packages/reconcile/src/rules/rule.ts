import type { Evidence, JobEvidence, Liveness } from "../evidence.js";
import type { Ending, State, Stored } from "../record.js";

export type Result = Omit<Ending, "noticedAt">;

export type Finding = { state: Exclude<State, "ended">; reason: string } | ({ state: "ended" } & Result);

/** A rule gives a finding, or passes to the next. */
export interface Rule {
  name: string;
  apply(record: Stored, evidence: Evidence): Finding | undefined;
}

/** An ending with no exit code and no signal, because nobody observed one. */
export function endedUnseen(outcome: Result["outcome"], reason: string, endedAt: number | null = null): Finding {
  return { state: "ended", outcome, exitCode: null, signal: null, endedAt, reason };
}

/** `detail` is a clause. */
export function cannotTell(detail: string): Finding {
  return { state: "unknown", reason: `Cannot tell whether it runs: ${detail}.` };
}

export const PROOFS: Record<Extract<Liveness, { verdict: "gone" }>["proof"], string> = {
  "no-such-process": "Its process no longer exists",
  zombie: "Its process has exited and awaits its parent",
  "pid-reused": "Its PID now belongs to another process",
  rebooted: "The machine has restarted since it began",
};

/** For a job whose keeper is gone. A keeper reports before it starts anything, but a power cut can take the report. */
export function neverRan({ startedAt }: Stored, { keeper, noReport }: JobEvidence): boolean {
  const rebooted = keeper.verdict === "gone" && keeper.proof === "rebooted";
  return noReport?.cause === "not-written" && startedAt === null && !rebooted;
}
