import type { Evidence } from "./evidence.js";
import type { Plan, Stored, Verdict } from "./record.js";
import { JOB_RULES } from "./rules/job.js";
import { PROCESS_RULES } from "./rules/process.js";
import { cannotTell, type Finding, type Rule } from "./rules/rule.js";

const alreadyEnded: Rule = {
  name: "already-ended",
  apply: ({ ending }) => (ending ? { ...ending, state: "ended" } : undefined),
};

/** Strongest evidence first. The first rule with a finding decides. */
const RULES: readonly Rule[] = [alreadyEnded, ...JOB_RULES, ...PROCESS_RULES];

function decide(record: Stored, evidence: Evidence): Finding & { rule: string } {
  for (const rule of RULES) {
    const finding = rule.apply(record, evidence);
    if (finding) return { ...finding, rule: rule.name };
  }
  return { ...cannotTell("there is no evidence either way"), rule: "no-evidence" };
}

function planFor(record: Stored, evidence: Evidence, finding: Finding): Plan {
  // A reader that cannot see leaves the record to one that can.
  if (record.ending || finding.state === "unknown") return { set: {} };
  const set: Plan["set"] = {};
  const report = evidence.job?.report;
  if (report?.startedAt != null && record.startedAt === null) set.startedAt = report.startedAt;
  if (report?.process && !report.startError && !record.process) set.process = report.process;
  if (finding.state !== record.state) set.state = finding.state;
  if (finding.state === "ended") {
    const { outcome, exitCode, signal, endedAt, reason } = finding;
    set.ending = { outcome, exitCode, signal, endedAt, reason, noticedAt: evidence.now };
  }
  return { set };
}

/** Says what is true of a session, why, and what should be stored. It reads no file and no clock. */
export function reconcile(record: Stored, evidence: Evidence): { verdict: Verdict; plan: Plan } {
  const finding = decide(record, evidence);
  const { state, reason, rule } = finding;
  const { outcome = null, exitCode = null, signal = null, endedAt = null } = finding.state === "ended" ? finding : {};
  const activity = finding.state === "ended" ? null : "unknown";
  return {
    verdict: { state, outcome, exitCode, signal, endedAt, activity, reason, rule },
    plan: planFor(record, evidence, finding),
  };
}
