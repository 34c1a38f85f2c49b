export type { Scope } from "./admission.js";
export type { KeeperCheck } from "./check-keeper.js";
export { SupervisorError, type SupervisorErrorCode } from "./errors.js";
export type { Job, JobSettings, KeeperKind } from "./files/intent.js";
export type { Launch } from "./files/launch.js";
export type { KeeperOptions } from "./keepers.js";
export type { JobHandle, KeeperReport, Observation } from "./observe.js";
export type { JobOptions, PreparedStart, StartOptions } from "./options.js";
export type { JobList } from "./records.js";
export type { StartedJob } from "./start.js";
export type { StopResult, Survivor } from "./stop-tree.js";
export {
  openSupervisor,
  type StopOptions,
  type Supervisor,
  type SupervisorOptions,
} from "./supervisor.js";
export type { Unstopped } from "./teardown.js";
export { isIndependent } from "./tree.js";
