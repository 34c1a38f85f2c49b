import { spawn } from "node:child_process";
import { once } from "node:events";
import { setNiceness } from "@lifesign/internal/process-conditions";
import { isSystemError } from "@lifesign/internal/system-error";
import type { Probe } from "@lifesign/probe";
import type { Conditions } from "../files/conditions.js";
import type { Launch } from "../files/launch.js";
import { exitOf, type Spawned } from "./command.js";
import { KEEPER_UMASK, planConditions } from "./conditions.js";
import type { Stdio } from "./streams.js";

/** Spawns the command from the main thread, which serves where the streams are Node's own sockets. */
export async function spawnDirectly(
  probe: Probe,
  launch: Launch,
  conditions: Conditions,
  stdio: Stdio,
): Promise<Spawned> {
  const { command, nice, unrestored } = planConditions(launch, conditions);
  const [program = "", ...args] = command;
  process.umask(conditions.umask);
  try {
    const child = spawn(program, args, { cwd: launch.cwd, env: launch.env, detached: true, stdio });
    if (child.pid === undefined) throw (await once(child, "error"))[0];
    const hasNiceness = nice === undefined || setNiceness(child.pid, nice);
    const found = probe.identify(child.pid);
    const identity = found.verdict === "alive" ? found.identity : { ...probe.scope, pid: child.pid, start: null };
    return { child, identity, exited: exitOf(child), unrestored: hasNiceness ? unrestored : ["nice", ...unrestored] };
  } catch (error) {
    if (!isSystemError(error)) throw error;
    return { errno: Math.abs(error.errno) };
  } finally {
    process.umask(KEEPER_UMASK);
  }
}
