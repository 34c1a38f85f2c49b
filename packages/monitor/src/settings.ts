// What other packages need to read settings as config.toml is read, and to word their errors alike.
export { keyOf, parseToml, readText } from "./config/file.js";
export { type JobSettings, jobSettings, noIdleSettings, runOptionsOf } from "./config/job.js";
export { duration, table } from "./config/values.js";
