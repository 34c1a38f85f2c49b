import { execFileSync, spawnSync } from "node:child_process";
import { join } from "node:path";
import { condaBin } from "@lifesign/workspace/conda.js";

/** Another release of zig gives other bytes. */
const VERSION = "0.15.2";

/** The program to run as zig: the one on `PATH` if it is of our release, and otherwise one from conda-forge. */
export function findZig() {
  if (spawnSync("zig", ["version"], { encoding: "utf8" }).stdout?.trim() === VERSION) return "zig";
  return join(condaBin({ folder: "zig", spec: `zig=${VERSION}`, program: "zig" }), "zig");
}

/** The folder with the sources and licences of the C libraries that zig links. @param {string} zig */
export function libraryFolderOf(zig) {
  const folder = /\.lib_dir = (".*"),/.exec(execFileSync(zig, ["env"], { encoding: "utf8" }))?.[1];
  if (!folder) throw new Error(`\`${zig} env\` names no lib_dir.`);
  return /** @type {string} */ (JSON.parse(folder));
}
