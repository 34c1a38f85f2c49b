export { ControlError, type ControlErrorCode } from "./errors.js";
export type { HomeOption } from "./files.js";
export { type FindOptions, localClient } from "./find.js";
export type { ProgramOptions } from "./program.js";
export { type ServiceUnit, serviceUnit } from "./service.js";
export { writeSignInPage } from "./sign-in-page.js";
export {
  compareDaemon,
  type EnsureOptions,
  ensureDaemon,
  type RunningDaemon,
  restartDaemon,
  type StartOptions,
  startInForeground,
} from "./start.js";
export { type DaemonStatus, daemonStatus, type StatusOptions } from "./status.js";
export { type StopDaemonOptions, stopDaemon } from "./stop.js";
export { type RemovedUnit, removeServiceUnit } from "./uninstall.js";
