import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { openMonitor } from "@lifesign/monitor";
import { Daemon } from "./daemon.js";
import { Dice } from "./dice.js";
import { now, Process, readOr, until } from "./kernel.js";
import { Lane } from "./lane.js";
import { Model } from "./model.js";
import { Readers } from "./readers.js";
import { QUEUES } from "./shapes.js";

export interface Settings {
  jobs: number;
  seed: number;
  /** The share of jobs that get the portable keeper, in percent. */
  portable: number;
  /** Only for a run that has a PID namespace to itself. */
  reusePids: boolean;
}

const LANES = 8;
const JOBS_PER_READER = 200;
const JOBS_PER_DAEMON = 400;
/** The first reader and the first daemon are killed at this job, so that a brief run has both. */
const FIRST_KILL = 30;
const JOBS_PER_PID_CYCLE = 20;

/** The keepers and jobs of this run: only they have its random folder among their arguments or variables. */
function processesOf(folder: string): number[] {
  const mentions = (pid: string) => {
    try {
      return ["cmdline", "environ"].some((file) => readOr(`/proc/${pid}/${file}`, "").includes(`${folder}/`));
    } catch (error) {
      if (["EACCES", "EPERM"].includes((error as NodeJS.ErrnoException).code ?? "")) return false;
      throw error;
    }
  };
  return readdirSync("/proc")
    .filter((name) => /^\d+$/.test(name) && mentions(name))
    .map(Number);
}

/** Plays jobs in an empty folder until there have been enough, or something has gone wrong. */
export async function runAtRandom(folder: string, settings: Settings, interrupted: AbortSignal): Promise<Model> {
  const [home, ledger] = [join(folder, "state"), join(folder, "ledger")];
  mkdirSync(ledger);
  execFileSync("mkfifo", [join(ledger, "silence")]);
  const model = new Model();
  const monitors = {
    native: openMonitor({ home, keeper: "native" }),
    portable: openMonitor({ home, keeper: "portable" }),
  };
  for (const name of QUEUES.names) await monitors.native.setQueue(name, { limit: QUEUES.limit });
  const queues = new Map<string, Process[]>();
  const daemon = new Daemon(home, model);
  const readers = new Readers(home, model);
  await readers.ready();

  let next = 0;
  const goesOn = () => (model.counts.jobs ?? 0) < settings.jobs && model.failures.length === 0 && !interrupted.aborted;
  const drive = async (lane: Lane) => {
    while (goesOn()) {
      const index = ++next;
      if (index % JOBS_PER_READER === FIRST_KILL) readers.replace(Math.floor(index / JOBS_PER_READER));
      if (index % JOBS_PER_DAEMON === FIRST_KILL) daemon.replace();
      if (settings.reusePids && index % JOBS_PER_PID_CYCLE === 0) writeFileSync("/proc/sys/kernel/ns_last_pid", "1");
      const dice = new Dice(`${settings.seed}/${index}`);
      const keeper = dice.below(100) < settings.portable ? "portable" : "native";
      model.count(`scripts with the ${keeper} keeper`);
      await lane.play({ monitor: monitors[keeper], keeper, model, ledger, queues }, `${keeper}-${index}`, dice);
    }
  };
  try {
    await Promise.all(Array.from({ length: LANES }, (_, lane) => drive(new Lane(`lane-${lane}`))));
    await readers.close();
    await daemon.close();
    const from = now();
    const { sessions } = await monitors.native.list({ all: true });
    model.judgeListing({ from, to: now(), sessions });
    const problems = (await monitors.native.diagnose()).filter(({ status }) => status === "problem");
    model.failures.push(...problems.map(({ detail }) => detail));
    if (model.failures.length === 0) await until("every process to end", () => processesOf(folder).length === 0);
  } finally {
    for (const monitor of Object.values(monitors)) monitor.close();
    for (const pid of processesOf(folder)) Process.at(pid)?.signal("SIGKILL");
  }
  return model;
}
