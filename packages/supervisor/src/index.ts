export type { Scope } from "./admission.js";
export { SupervisorError, type SupervisorErrorCode } from "./errors.js";
export type { Job, KeeperKind } from "./files/intent.js";
export type { KeeperOptions } from "./keepers.js";
export type { JobHandle, Observation, Report } from "./observe.js";
export type { JobOptions, PreparedStart, StartOptions } from "./options.js";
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
