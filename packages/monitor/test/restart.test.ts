import { execFileSync } from "node:child_process";
import { createProbe } from "@lifesign/probe";
import { CLI, isAlive, World } from "@lifesign/testkit";
import { expect, onTestFinished, test } from "vitest";
import { openMonitor } from "../src/index.js";

test("a prune that removes the stopped attempt does not leave the job down", async () => {
  const world = new World();
  const id = await world.run("exec sleep 600", "--name", "web");
  const { pid } = await world.json("show", id);
  // The first look at a process after the job has died is the stop's own, so the prune lands inside the restart.
  const real = createProbe();
  let pruned = false;
  const checkAll = (identities) => {
    if (!pruned && !isAlive(pid))
      pruned = execFileSync(process.execPath, [CLI, "prune", "--json"], { env: world.env }).includes(id);
    return real.checkAll(identities);
  };
  const monitor = openMonitor({ home: world.home, probe: { ...real, checkAll } });
  onTestFinished(() => monitor.close());
  const next = await monitor.restart(id);
  expect(pruned).toBe(true);
  expect((await monitor.list({ all: true })).sessions).toMatchObject([{ id: next.id, name: "web", state: "running" }]);
});
