// The inside of one set of namespaces. isolate.js starts it in an empty folder, and reads result.json.
import { readlinkSync, writeFileSync } from "node:fs";
import { FAULTS } from "./faults/index.js";
import { ROWS } from "./rows/index.js";
import { failure } from "./sampling.js";
import { readSetting } from "./setting.js";
import { FULL, QUICK } from "./sizes.js";
import { openTool } from "./tools/index.js";

/** @import { Task } from "./types.js" */

const [task, outerNamespace] = process.argv.slice(2);
if (!task || !outerNamespace || outerNamespace === readlinkSync("/proc/self/ns/pid")) {
  console.error("This file only runs in namespaces of its own. Use `npm run bench`.");
  process.exit(2);
}
// The pipe closes even if the benchmark is killed outright.
process.stdin.on("end", () => process.exit(1)).resume();

/** @param {Task} task */
async function perform(task) {
  if (task.kind === "setting") return readSetting();
  if (task.kind === "row") return ROWS[task.row]?.(task.quick ? QUICK : FULL);
  return { observed: await FAULTS[task.fault]?.observe(openTool(task.tool)) };
}

writeFileSync("result.json", JSON.stringify(await perform(JSON.parse(task)).catch(failure)));
process.exit(0);
