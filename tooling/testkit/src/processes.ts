import { type ChildProcess, execFileSync, type SpawnOptions, spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { onTestFinished } from "vitest";
import { until } from "./until.js";

/** `spawn` returns during the exec, a moment before the kernel shows the new program's arguments and environment. */
function awaitExec(pid: number): void {
  const fields = () => readFileSync(`/proc/${pid}/stat`, "latin1").split(") ").at(-1)?.split(" ") ?? [];
  // The end of the environment is set last. It stays 0 for a process that this user may not inspect.
  const isShown = ([state, ...rest]: string[]) => state === "Z" || rest[47] !== "0";
  for (const deadline = performance.now() + 2_000; !isShown(fields()) && performance.now() < deadline; )
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
}

/** Starts a real process that is killed when the current test ends. */
export function startProcess(
  program: string,
  args: string[],
  options: SpawnOptions = {},
): ChildProcess & { pid: number } {
  const child = spawn(program, args, { stdio: "ignore", env: { PATH: process.env.PATH }, ...options });
  if (child.pid === undefined) throw new Error(`Could not start ${program}.`);
  onTestFinished(() => void child.kill("SIGKILL"));
  if (process.platform === "linux") awaitExec(child.pid);
  return child as ChildProcess & { pid: number };
}

/** Asks the system directly, so that a test never checks the product with the product. A zombie is not alive. */
export function isAlive(pid: number): boolean {
  try {
    // There, Node asks for the exit code, so a process that has exited is not found even while a handle is open.
    if (process.platform === "win32") return process.kill(pid, 0);
    if (process.platform !== "linux") {
      return !execFileSync("ps", ["-o", "stat=", "-p", String(pid)], { encoding: "utf8" })
        .trim()
        .startsWith("Z");
    }
    const fields = readFileSync(`/proc/${pid}/stat`, "latin1").split(") ").at(-1)?.split(" ") ?? [];
    // The main thread can be a zombie while other threads still hold the process's files.
    return !/^[ZX]/.test(fields[0] ?? "") || Number(fields[17]) > 1;
  } catch (error) {
    const { code, status } = error as { code?: string; status?: number };
    if (code === "ENOENT" || code === "ESRCH" || status === 1) return false;
    throw error;
  }
}

/** Sends SIGKILL to a process that the test started, and waits until it is dead. */
export async function killProcess(pid: number): Promise<void> {
  if (!Number.isInteger(pid) || pid <= 1) throw new Error(`Not a usable PID: ${pid}`);
  process.kill(pid, "SIGKILL");
  await until(`process ${pid} to die`, () => !isAlive(pid));
}
