import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { output, piped } from "../command.js";
import { MB, writeText } from "../text.js";
import { within } from "../waiting.js";
import { begin, PATIENCE_MS, settled } from "./observe.js";

/** @import { Tool } from "../types.js" */

/** @param {Tool} tool */
export async function fillLogDisk(tool) {
  const megabytes = 6;
  mkdirSync(tool.logFolder, { recursive: true });
  execFileSync("mount", ["-t", "tmpfs", "-o", "size=2m,mode=700", "tmpfs", tool.logFolder]);
  const { job, id } = await begin(tool, `cat '${writeText(megabytes)}'; code=$?; echo $code > "$0.done"; exit $code`);
  if (!(await within(() => job.marks("done").length > 0, 3 * PATIENCE_MS))) return "job blocks";
  if (job.marks("done")[0] !== 0) return "job fails";
  const { droppedBytes } = await settled(tool, id);
  const lost = megabytes * MB - Number(await output(piped((await tool.log(id)).print, "wc -c"), tool.env));
  const told = droppedBytes === lost ? "and counts it" : droppedBytes ? "and miscounts it" : "status silent";
  return `drops ${Math.round((100 * lost) / (megabytes * MB))}%, ${told}`;
}
