import { randomBytes } from "node:crypto";
import { writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { prints } from "../command.js";
import { GATE, SLEEP } from "../job.js";
import { isAlive, kill, parentOf } from "../processes.js";
import { MB } from "../text.js";
import { until, within } from "../waiting.js";
import { fillLogDisk } from "./disk-full.js";
import { begin, PATIENCE_MS, says, settled } from "./observe.js";
import { reusePids } from "./pid-reuse.js";

/** @import { Tool } from "../types.js" */

/** @type {(tool: Tool, victim: "daemon" | "parent") => Promise<string>} */
async function exitUnseen(tool, victim) {
  const { job, id, pid, daemon } = await begin(tool, `${GATE}\nexit 7`);
  await kill(victim === "daemon" ? daemon : parentOf(pid));
  job.release();
  await until("the job to exit", () => !isAlive(pid));
  if (!isAlive(daemon)) await tool.startDaemon();
  const report = await settled(tool, id);
  if (job.marks("pid").length > 1) return "runs it again";
  return report.exitCode === 7 ? "right" : says(report);
}

/** Stops a job whose child is made by this line, in which `$child` is the script that the child must run. */
async function stopWithChild(/** @type {Tool} */ tool, /** @type {string} */ line) {
  const child = `child='echo $$ > "$0.child"; ${SLEEP}'`;
  const { job, id } = await begin(
    tool,
    `trap 'echo 1 > "$0.warned"; exit' TERM INT\n${child}\n${line}\nsleep 3600 & wait`,
  );
  const pid = await job.mark("child");
  await tool.stop(id);
  if (!(await within(() => !isAlive(pid), PATIENCE_MS))) return "leaks the child";
  return job.marks("warned").length > 0 ? "right" : "right, with no grace";
}

/** Each gives a table cell from what it saw. @type {Record<string, { title: string, observe(tool: Tool): Promise<string> }>} */
export const FAULTS = {
  sigkill: {
    title: "Job gets SIGKILL",
    async observe(tool) {
      const { id, pid } = await begin(tool);
      await kill(pid);
      const report = await settled(tool, id);
      return report.killed ? "right" : says(report);
    },
  },
  "daemon-killed": {
    title: "Daemon killed, job lives",
    async observe(tool) {
      const { job, id, pid, daemon } = await begin(tool);
      await kill(daemon);
      await tool.startDaemon();
      if (await within(() => job.marks("pid").length > 1, 1_000)) return "starts a twin";
      if (!isAlive(pid)) return "job dies too";
      const report = await tool.report(id);
      return report.state === "running" ? "right" : says(report);
    },
  },
  "daemon-dead": { title: "Job exits 7, daemon dead", observe: (tool) => exitUnseen(tool, "daemon") },
  "parent-dead": { title: "Job exits 7, its own parent dead", observe: (tool) => exitUnseen(tool, "parent") },
  stubborn: {
    title: "Stop; a child ignores TERM",
    observe: (tool) => stopWithChild(tool, `(trap '' TERM INT; exec sh -c "$child" "$0") &`),
  },
  escape: {
    title: "Stop; setsid and double fork",
    observe: (tool) => stopWithChild(tool, `(setsid sh -c "$child" "$0" &)`),
  },
  wrapper: {
    title: "Wrapper exits, child lives",
    async observe(tool) {
      const { job, id } = await begin(tool, `sleep 3600 &\necho $! > "$0.child"`);
      const child = await job.mark("child");
      if (await within(() => !isAlive(child), PATIENCE_MS)) return "stops the child";
      return (await tool.report(id)).state === "running" ? "shown as running" : "child not shown";
    },
  },
  "pid-reuse": { title: "PID reused", observe: reusePids },
  sigstop: {
    title: "Job gets SIGSTOP",
    async observe(tool) {
      const { id, pid } = await begin(tool);
      process.kill(pid, "SIGSTOP");
      const report = await settled(tool, id, "paused");
      return report.state === "paused" ? "right" : says(report);
    },
  },
  "disk-full": { title: "Log disk full", observe: fillLogDisk },
  binary: {
    title: "Job prints binary data",
    async observe(tool) {
      const data = resolve("random");
      writeFileSync(data, randomBytes(MB));
      const { id } = await begin(tool, `exec cat '${data}'`);
      await settled(tool, id);
      const { print } = await tool.log(id);
      return (await within(() => prints(print, tool.env, data), 1_000, 300)) ? "exact" : "altered";
    },
  },
};
