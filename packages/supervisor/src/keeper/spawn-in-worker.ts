import { spawn } from "node:child_process";
import { once } from "node:events";
import { constants } from "node:os";
import { parentPort, Worker, workerData } from "node:worker_threads";
import { setNiceness } from "@lifesign/internal/process-conditions";
import { isSystemError } from "@lifesign/internal/system-error";
import type { Probe } from "@lifesign/probe";
import type { Conditions } from "../files/conditions.js";
import type { Launch } from "../files/launch.js";
import { platform } from "../platform/current.js";
import type { Exit, Spawned } from "./command.js";
import { KEEPER_UMASK, planConditions } from "./conditions.js";
import type { Stdio } from "./streams.js";

// Node reports a child that a real-time signal killed as having exited with code 0. So the command is spawned by a
// thread that then sleeps, which leaves it a zombie until the main thread has read its true status from /proc.

interface SpawnRequest {
  launch: Launch;
  stdio: Stdio;
  nice: number | undefined;
  mayReap: Int32Array;
}

/** Runs in the worker thread. */
export function spawnAndWait(): void {
  const { launch, stdio, nice, mayReap } = workerData as SpawnRequest;
  const [program = "", ...args] = launch.command;
  const failed = (error: unknown) => {
    if (!isSystemError(error)) throw error;
    parentPort?.postMessage({ errno: Math.abs(error.errno) });
  };
  // On Linux niceness belongs to a thread, so this reaches the command and leaves the keeper's own work alone.
  const hasNiceness = nice === undefined || setNiceness(0, nice);
  try {
    const child = spawn(program, args, {
      cwd: launch.cwd,
      env: launch.env,
      detached: true,
      stdio,
    });
    child.on("error", failed);
    if (child.pid === undefined) return;
    child.on("exit", (code, name) => parentPort?.postMessage({ code, signal: name && constants.signals[name] }));
    parentPort?.postMessage({ pid: child.pid, hasNiceness });
    Atomics.wait(mayReap, 0, 0);
  } catch (error) {
    failed(error);
  }
}

export async function spawnInWorker(
  probe: Probe,
  launch: Launch,
  conditions: Conditions,
  stdio: Stdio,
): Promise<Spawned> {
  const { command, nice, unrestored } = planConditions(launch, conditions);
  process.umask(conditions.umask); // A worker cannot set it. The keeper creates no file until it is set back.
  const request: SpawnRequest = {
    launch: { ...launch, command },
    stdio,
    nice,
    mayReap: new Int32Array(new SharedArrayBuffer(4)),
  };
  const worker = new Worker(process.argv[1] ?? "", { workerData: request });
  const [answer] = (await once(worker, "message")) as [{ errno: number } | { pid: number; hasNiceness: boolean }];
  process.umask(KEEPER_UMASK);
  if ("errno" in answer) return answer;

  const found = probe.identify(answer.pid);
  const start = found.verdict === "gone" ? (platform.readZombie?.(answer.pid).start ?? null) : null;
  const identity = found.verdict === "alive" ? found.identity : { ...probe.scope, pid: answer.pid, start };
  let signal = 0;
  const reapIfEnded = () => {
    if (platform.readZombie) {
      const liveness = probe.check(identity);
      // Without /proc a zombie passes for alive, and waiting for it to look dead would never end.
      if (liveness.verdict === "alive" && liveness.verified) return;
      if (liveness.verdict === "gone") signal = platform.readZombie(identity.pid).signal;
    }
    process.off("SIGCHLD", reapIfEnded);
    Atomics.store(request.mayReap, 0, 1);
    Atomics.notify(request.mayReap, 0);
  };
  const exited = once(worker, "message").then(([exit]) => (signal ? { code: null, signal } : (exit as Exit)));
  process.on("SIGCHLD", reapIfEnded);
  reapIfEnded();
  return { identity, exited, unrestored: answer.hasNiceness ? unrestored : ["nice", ...unrestored] };
}
