export type { Evidence, JobEvidence, KeeperReport, Liveness } from "./evidence.js";
export { reconcile } from "./reconcile.js";
export type { Activity, Ending, Identity, Outcome, Plan, State, Stored, Verdict } from "./record.js";
