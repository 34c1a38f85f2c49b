import { activityOf, lastTurnOutcome, outstandingOf } from "./agent/activity.js";
import type { Evidence } from "./evidence.js";
import { planNextAttempt } from "./next-attempt.js";
import { isDue } from "./policy/starts.js";
import type { Plan, Stored, Verdict } from "./record.js";
import { JOB_RULES } from "./rules/job.js";
import { NOMAD_RULES } from "./rules/nomad.js";
import { PROCESS_RULES } from "./rules/process.js";
import { QUEUE_RULES } from "./rules/queue.js";
import { cannotTell, type Finding, type Rule } from "./rules/rule.js";
import { describeUnreadable, recordUnreadable } from "./rules/unreadable.js";

const alreadyEnded: Rule = {
  name: "already-ended",
  apply: ({ ending }) => (ending ? { ...ending, state: "ended" } : undefined),
};

/** Strongest evidence first. The first rule with a finding decides. */
const RULES: readonly Rule[] = [
  alreadyEnded,
  ...QUEUE_RULES,
  ...JOB_RULES,
  recordUnreadable,
  ...NOMAD_RULES,
  ...PROCESS_RULES,
];

function decide(record: Stored, evidence: Evidence): Finding & { rule: string } {
  for (const rule of RULES) {
    const finding = rule.apply(record, evidence);
    if (finding) return { rule: rule.name, ...finding };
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
    return { set, ...planNextAttempt(set.ending, set.startedAt ?? record.startedAt, evidence) };
  }
  if (finding.state === "queued" && evidence.queue?.paused === false && isDue(evidence.queue, evidence.now))
    return { set, start: true };
  return { set };
}

const NO_RESULT = { outcome: null, exitCode: null, signal: null, endedAt: null };
const NO_ACTIVITY = { activity: null, activitySince: null, quietSince: null, outstanding: null };

function verdictOf(finding: Finding & { rule: string }, evidence: Evidence): Verdict {
  const { state, reason, rule } = finding;
  if (finding.state === "ended") {
    const { outcome, exitCode, signal, endedAt } = finding;
    const turnOutcome = evidence.agent && lastTurnOutcome(evidence.agent);
    return { state, outcome, exitCode, signal, endedAt, ...NO_ACTIVITY, reason, rule, turnOutcome };
  }
  const { activity, since, reason: clause, turnOutcome } = activityOf(state, evidence);
  const { agent } = evidence;
  const lastSign = Math.max(agent?.status.lastEventAt ?? 0, agent?.lastWriteAt ?? 0, since ?? 0);
  return {
    state,
    activity,
    activitySince: since,
    rule,
    turnOutcome,
    quietSince: agent && activity === "working" ? lastSign : null,
    outstanding: agent && activity !== "unknown" ? outstandingOf(agent.status) : null,
    reason: clause ? `${clause}; ${reason.charAt(0).toLowerCase()}${reason.slice(1)}` : reason,
    ...NO_RESULT,
  };
}

/** Says what is true of a session, why, and what should be stored. It reads no file and no clock. */
export function reconcile(record: Stored, evidence: Evidence): { verdict: Verdict; plan: Plan } {
  const finding = decide(record, evidence);
  const unreadable = finding.rule === recordUnreadable.name ? undefined : describeUnreadable(evidence);
  if (unreadable) finding.reason += ` Its policies are not applied: ${unreadable}.`;
  const plan = planFor(record, evidence, finding);
  const finished = evidence.activities?.filter(({ process }) => process.verdict === "gone") ?? [];
  if (finished.length > 0) plan.removeActivities = finished.map(({ id }) => id);
  return { verdict: verdictOf(finding, evidence), plan };
}
