export { lastMessageOf, openRequests, questionAsked } from "./agent/briefing.js";
export { type AgentHistory, mergeEvent, statusOf, withoutFuture } from "./agent/history.js";
export {
  type AgentChild,
  type AgentEvent,
  type AgentStatus,
  EVENT_TYPES,
  NO_STATUS,
  type OpenRequest,
  type Question,
} from "./agent/status.js";
export { oneLine } from "./agent/text.js";
export type {
  ActivityEvidence,
  AgentEvidence,
  Evidence,
  JobEvidence,
  KeeperReport,
  Liveness,
  NomadEvidence,
  QueueEvidence,
  Repetition,
  RestartPolicy,
  SourceEvidence,
} from "./evidence.js";
export { QUIET_MS } from "./policy/changes.js";
export { isAwaited } from "./policy/checks.js";
export { planPolicies } from "./policy/plan.js";
export type {
  BegunJob,
  CheckKind,
  FileChange,
  NeededService,
  PolicyJob,
  PolicyPlan,
  PolicySnapshot,
  QueueRules,
  WaitingJob,
  WatchedFiles,
} from "./policy/snapshot.js";
export { reconcile } from "./reconcile.js";
export type { Activity, Ending, Identity, Outcome, Plan, State, Stored, TurnOutcome, Verdict } from "./record.js";
export { START_UP_GRACE_MS } from "./rules/source.js";
export type { Schedule, ScheduledRun } from "./schedule.js";
export { mayRestartAfter, type PassedRuns, type StopCause } from "./stop-cause.js";
