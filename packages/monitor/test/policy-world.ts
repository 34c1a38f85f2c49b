import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { World } from "@lifesign/testkit";
import { onTestFinished } from "vitest";
import { openMonitor } from "../src/index.js";

export function openPolicyWorld() {
  const world = new World();
  const monitor = openMonitor({ home: world.home, env: world.env });
  onTestFinished(() => monitor.close());
  const run = (script, options = {}) =>
    monitor.run({ command: ["sh", "-c", script], cwd: world.folder, env: world.env, ...options });
  const lines = (name) =>
    existsSync(join(world.folder, name)) ? readFileSync(join(world.folder, name), "utf8").trim().split("\n") : [];
  return { world, monitor, run, lines };
}

/** Applies the policies again and again, as the daemon would, until the test ends. */
export function attend(monitor) {
  let over = false;
  const loop = (async () => {
    for (; !over; await sleep(30)) await monitor.applyPolicies();
  })();
  onTestFinished(() => {
    over = true;
    return loop;
  });
}
