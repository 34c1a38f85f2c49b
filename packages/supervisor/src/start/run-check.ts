import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { readOwnConditions, setNiceness } from "@lifesign/internal/process-conditions";
import { setLimits } from "@lifesign/internal/resource-limits";
import type { Probe } from "@lifesign/probe";
import { type Conditions, conditionsToChange } from "../files/conditions.js";
import { newJobId } from "../files/folders.js";
import type { Job } from "../files/intent.js";
import { JOB_VARIABLE } from "../files/names.js";
import { platform } from "../platform/current.js";
import { GATED_CHECK, guardScript, SHELL } from "../platform/posix/check-shell.js";
import { signalGroup } from "../platform/posix/signal-group.js";
import { signalAll } from "../processes/stop-tree.js";
import { jobQuery, type TreeView, viewTree } from "../processes/tree.js";
import { type KeeperOptions, nativeKeeperPath } from "./keeper-programs.js";

/** How a check's shell ended. Exactly one of `code` and `signal` is set. */
export interface CheckExit {
  code: number | null;
  signal: string | null;
  /** The job's conditions that the check had to run without, named as in a keeper's report. */
  unrestored: string[];
}

/** A process can fork while it is being killed, so the tree is listed again, up to this often. */
const KILL_ROUNDS = 5;

async function spawnShell(script: string, args: string[], options: { cwd: string; env: NodeJS.ProcessEnv }) {
  const child = spawn(SHELL, ["-c", script, "sh", ...args], {
    ...options,
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
  });
  // A shell that has been killed breaks the pipe. Its exit says so.
  child.stdin?.on("error", () => child.stdin.destroy());
  await once(child, "spawn");
  return child as typeof child & { pid: number };
}

function applyConditions(pid: number, { nice, limits = {} }: Partial<Conditions>): string[] {
  const unrestored = setLimits(pid, limits).map((name) => `limit.${name}`);
  return nice === undefined || setNiceness(pid, nice) ? unrestored : ["nice", ...unrestored];
}

function killTree(probe: Probe, view: TreeView, shell: ChildProcess & { pid: number }): void {
  for (let round = 0; round < KILL_ROUNDS; round++) {
    // The shell is still unreaped or was reaped in this very turn, so its session's id cannot be another's.
    const tree = view.list({ trustSession: round === 0 });
    if (tree.verdict === "unknown") return void signalGroup(shell.pid, "SIGKILL");
    if (tree.members.length === 0) return;
    signalAll(probe, tree.members, "SIGKILL");
  }
}

/** Runs a shell line in a job's folder, environment and conditions. Whatever the line starts ends with it. */
export async function runCheck(
  probe: Probe,
  job: Job,
  jobEnv: Record<string, string>,
  line: string,
  signal: AbortSignal,
  keeperOptions: KeeperOptions,
): Promise<CheckExit> {
  signal.throwIfAborted();
  const own = readOwnConditions();
  const conditions = job.conditions ?? own;
  // An id of its own keeps the check out of the job's tree, and finds its children even after they leave its session.
  const id = newJobId();
  const env = { ...jobEnv, [JOB_VARIABLE]: id };
  if (platform.runContainedCheck) {
    const check = { keeper: nativeKeeperPath(keeperOptions), line, cwd: job.cwd, env, nice: conditions.nice, signal };
    return { code: await platform.runContainedCheck(check), signal: null, unrestored: [] };
  }
  const guard = await spawnShell(guardScript(platform.killMarkedScript), [`${JOB_VARIABLE}=${id}`], {
    cwd: "/",
    env: { PATH: process.env.PATH },
  });
  try {
    const shell = await spawnShell(GATED_CHECK, [conditions.umask.toString(8), line], { cwd: job.cwd, env });
    const found = probe.identify(shell.pid);
    const identity = found.verdict === "alive" ? found.identity : { ...probe.scope, pid: shell.pid, start: null };
    try {
      guard.stdin.write(`${shell.pid}\n`);
      const unrestored = applyConditions(shell.pid, conditionsToChange(conditions, own));
      shell.stdin.end("\n");
      const [code, name] = await once(shell, "exit", { signal });
      return { code, signal: name, unrestored };
    } finally {
      killTree(probe, viewTree(probe, jobQuery(probe, id, identity)), shell);
      guard.stdin.write("\n");
    }
  } finally {
    guard.stdin.end();
  }
}
