// These have an entry point of their own, so that finding the state folder loads no schema library.
export { type JobSettings, jobSettings, noIdleSettings, toolSettings } from "./schemas/job.js";
export { duration, table } from "./schemas/values.js";
