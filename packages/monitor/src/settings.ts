// What other packages need to read settings as config.toml is read, and to word their errors alike.
export { keyOf, parseToml, readText } from "./core/config/file.js";
export { type JobSettings, jobSettings, noIdleSettings, runOptionsOf } from "./core/config/job.js";
export { duration, table } from "./core/config/values.js";
