// The daemon's own side: its lock and its private files. The daemon bundles this, and it may change in any release.

export { reportToStarter } from "./background.js";
export { readBuild } from "./build.js";
export { type Claim, claimHome } from "./claim.js";
export { type Discovery, daemonFiles, readJson, writePrivately } from "./files.js";
export { START_VARIABLE } from "./program.js";
