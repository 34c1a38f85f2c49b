export { type Cluster, type Connection, type Credentials, connectionFrom } from "./api/connection.js";
export { NomadError, type NomadErrorCode } from "./errors.js";
export type { Job, JobOptions } from "./job/job.js";
export type { StopOptions, StopResult } from "./job/stop.js";
export type { SubmitOptions } from "./job/submit.js";
export type { CopyOptions, CopyResult } from "./log/copy.js";
export type { ListedJob } from "./look/list.js";
export type { Sighting } from "./look/sighting.js";
export { type Nomad, type NomadOptions, openNomad } from "./nomad.js";
