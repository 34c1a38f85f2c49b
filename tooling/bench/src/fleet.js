import { Job } from "./job.js";
import { nameOf, watchForProcesses } from "./processes.js";
import { timed } from "./sampling.js";
import { installedPeers } from "./tools/index.js";
import { until } from "./waiting.js";

/** @import { Tool } from "./types.js" */

/**
 * Has a tool run sleeping jobs. `pids` is its overhead: each process that appeared meanwhile and is not a job.
 * @template {Tool} T
 * @param {T} tool
 * @param {number} count
 */
export async function startFleet(tool, count, { daemon = false } = {}) {
  const appeared = watchForProcesses();
  const { file } = new Job();
  if (daemon) await tool.startDaemon();
  const began = performance.now();
  await tool.startMany(file, count);
  const startMs = performance.now() - began;
  /** @param {number} pid */
  const isJob = (pid) => nameOf(pid) === "sleep";
  await until(`${count} jobs to run`, () => appeared().filter(isJob).length === count, 100);
  const list = timed(tool.list, tool.env, (text) => text.split(file).length > count);
  return { tool, startMs, list, pids: appeared().filter((pid) => !isJob(pid)) };
}

/** @type {(count: number, only?: string) => Promise<Record<string, Awaited<ReturnType<typeof startFleet>>>>} */
export async function startPeerFleets(count, only) {
  const fleets = [];
  for (const { name, open } of installedPeers()) {
    if (!only || name === only) fleets.push([name, await startFleet(open(), count, { daemon: true })]);
  }
  return Object.fromEntries(fleets);
}
