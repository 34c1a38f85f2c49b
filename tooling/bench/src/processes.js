import { readdirSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { until } from "./waiting.js";

/** Empty once the process has gone. @type {(pid: number, file: string) => string} */
function read(pid, file) {
  try {
    return readFileSync(`/proc/${pid}/${file}`, "utf8");
  } catch (error) {
    if (["ENOENT", "ESRCH"].includes(/** @type {NodeJS.ErrnoException} */ (error).code ?? "")) return "";
    throw error;
  }
}

/** The fields after the name, from the state on. @param {number} pid */
const stat = (pid) =>
  read(pid, "stat")
    .replace(/^.*\) /s, "")
    .split(" ");

/** @param {number} pid */
export const isAlive = (pid) => !["", "Z", "X"].includes(stat(pid)[0] ?? "");
/** @param {number} pid */
export const nameOf = (pid) => read(pid, "comm").trim();
/** @param {number} pid */
export const parentOf = (pid) => Number(stat(pid)[1]);

/** In ticks since the boot. @param {number} pid */
export const startOf = (pid) => stat(pid)[19];

/** Gives a function that lists the live processes of this namespace that have appeared since. */
export function watchForProcesses() {
  const all = () => readdirSync("/proc").map(Number).filter(Boolean);
  const before = new Set(all());
  return () => all().filter((pid) => !before.has(pid) && isAlive(pid));
}

/** @param {number[]} numbers */
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

/** Proportional set size, which counts a shared page once. @param {number[]} pids */
export function pssMiB(pids) {
  const kB = sum(pids.map((pid) => Number(/^Pss:\s+(\d+)/m.exec(read(pid, "smaps_rollup"))?.[1])));
  if (!kB) throw new Error("a process ended while its memory was measured");
  return kB / 1024;
}

/** The scheduler's nanoseconds for each thread, plus the 10 ms ticks of the children that were reaped. @param {number} pid */
export function cpuMs(pid, { children = true } = {}) {
  const threads = readdirSync(`/proc/${pid}/task`).map((thread) => read(pid, `task/${thread}/schedstat`));
  if (!threads.some(Boolean)) throw new Error("this kernel keeps no schedstat");
  const ownMs = sum(threads.map((text) => Number(text.split(" ")[0]))) / 1e6;
  return ownMs + (children ? sum(stat(pid).slice(13, 15).map(Number)) * 10 : 0);
}

/** How often these processes have gone to sleep, and so how often they were woken. @param {number[]} pids */
export const wakeUps = (pids) =>
  sum(pids.map((pid) => Number(/^voluntary_ctxt_switches:\s+(\d+)/m.exec(read(pid, "status"))?.[1])));

/** Resolves once a process has finished starting: it sleeps, and has used next to no CPU for 100 ms. @param {number} pid */
export function untilQuiet(pid) {
  return until("a process to go quiet", async () => {
    const before = cpuMs(pid);
    await sleep(100);
    return stat(pid)[0] === "S" && cpuMs(pid) - before < 3;
  });
}

/** Resolves once its number is free again. @param {number} pid */
export async function kill(pid) {
  if (!(pid > 1)) throw new Error(`${pid} is not a process to kill`);
  if (isAlive(pid)) process.kill(pid, "SIGKILL");
  await until("a killed process to go", () => read(pid, "stat") === "");
}
