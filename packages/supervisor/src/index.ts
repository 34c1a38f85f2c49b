export { type StartError, SupervisorError, type SupervisorErrorCode } from "./errors.js";
export type { Conditions } from "./files/conditions.js";
export type { InputOptions, JobInput } from "./files/input.js";
export type { TerminalWait } from "./files/inspection.js";
export type { Job, JobSettings, KeeperKind } from "./files/intent.js";
export type { Launch } from "./files/launch.js";
export type { TerminalMark, TerminalSize } from "./files/marks.js";
export type { StopSettings } from "./files/stop-settings.js";
export type { SendOptions } from "./input/send.js";
export type { ConnectOptions, TerminalConnection, TerminalEvent } from "./input/terminal.js";
export type { JobHandle, JobObservation, KeeperReport, Observation } from "./jobs/observe.js";
export type { JobList } from "./jobs/records.js";
export type { JobScope, Scope } from "./jobs/scope.js";
export type { JobVerdict } from "./jobs/verdict.js";
export type { JobOptions, PreparedStart, StartOptions } from "./options.js";
export type { StopResult, Survivor } from "./processes/stop-tree.js";
export { isIndependent } from "./processes/tree.js";
export type { KeeperCheck } from "./start/check-keeper.js";
export type { KeeperOptions } from "./start/keeper-programs.js";
export type { CheckExit } from "./start/run-check.js";
export type { StartedJob } from "./start/start-job.js";
export type { Unstopped } from "./stop/stop-jobs.js";
export {
  openSupervisor,
  type StopOptions,
  type Supervisor,
  type SupervisorOptions,
} from "./supervisor.js";
