import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, readlinkSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { isolated } from "@lifesign/testkit/isolation";

/** @import { Failure, Task } from "./types.js" */

const TASK_LIMIT_MS = 300_000;
const TASK = fileURLToPath(new URL("task.js", import.meta.url));
const PATH = [dirname(process.execPath), process.env.PATH].join(delimiter);

/**
 * Runs a task in a new process, in new PID, network and mount namespaces and an empty folder. A process of its own
 * also keeps the measuring one small, and a large one is slow to fork.
 * @template T
 * @param {Task} task
 * @param {AbortSignal} signal
 * @returns {Promise<T | Failure>}
 */
export async function inIsolation(task, signal) {
  const folder = mkdtempSync(join(tmpdir(), "lifesign-bench-"));
  const command = [process.execPath, TASK, JSON.stringify(task), readlinkSync("/proc/self/ns/pid")];
  const child = spawn("unshare", isolated(...command), {
    cwd: folder,
    env: { PATH, HOME: folder, LANG: "C.UTF-8" },
    stdio: ["pipe", "ignore", "inherit"],
    timeout: TASK_LIMIT_MS,
    killSignal: "SIGKILL",
  });
  const kill = () => child.kill("SIGKILL");
  signal.addEventListener("abort", kill);
  try {
    const [code] = await once(child, "close");
    const result = join(folder, "result.json");
    if (existsSync(result)) return JSON.parse(readFileSync(result, "utf8"));
    if (signal.aborted) return { error: "interrupted" };
    return { error: child.killed ? `took over ${TASK_LIMIT_MS / 1000} s` : `its process exited with ${code}` };
  } finally {
    signal.removeEventListener("abort", kill);
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  }
}
