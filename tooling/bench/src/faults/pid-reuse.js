import { spawn } from "node:child_process";
import { writeFileSync } from "node:fs";
import { isAlive, kill, parentOf } from "../processes.js";
import { within } from "../waiting.js";
import { begin, says, settled, start } from "./observe.js";

/** @import { Tool } from "../types.js" */

/** Starts an unrelated process under a number that has been freed. @param {number} pid */
function startStranger(pid) {
  for (let attempt = 0; attempt < 10; attempt++) {
    writeFileSync("/proc/sys/kernel/ns_last_pid", String(pid - 1));
    const stranger = spawn("sleep", ["3600"], { stdio: "ignore", detached: true });
    if (stranger.pid === pid) return pid;
    stranger.kill();
  }
  throw new Error(`could not reuse PID ${pid}`);
}

/** @param {Tool} tool */
export async function reusePids(tool) {
  /** A refusal to stop what has ended is a fair answer. @type {(id: string, strangers: number[]) => Promise<boolean>} */
  const harms = async (id, strangers) => {
    await Promise.allSettled([tool.stop(id)]);
    return within(() => !strangers.every(isAlive), 1_000);
  };
  const first = await begin(tool);
  await kill(first.pid);
  await settled(tool, first.id);
  if (await harms(first.id, [startStranger(first.pid)])) return "signals a stranger";

  // As after a crash: nothing saw these end.
  const { id, pid } = await start(tool);
  const pids = [...new Set([first.daemon, parentOf(pid), pid])];
  for (const each of pids) await kill(each);
  const strangers = pids.map(startStranger);
  const [restart] = await Promise.allSettled([tool.startDaemon()]);
  if (restart.status === "rejected") return "daemon will not start";
  const report = await tool.report(id);
  if (await harms(id, strangers)) return "signals a stranger";
  return report.state === "running" ? says(report) : "safe";
}
