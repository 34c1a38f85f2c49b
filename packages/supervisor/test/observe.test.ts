import { join } from "node:path";
import { createProbe } from "@lifesign/probe";
import { killProcess, World } from "@lifesign/testkit";
import { expect, test } from "vitest";
import { openSupervisor } from "../dist/index.js";

test("a keeper that dies between two looks is not seen to outlive its command", async () => {
  const world = new World();
  const directory = join(world.folder, "jobs");
  const job = await openSupervisor({ directory }).start({ command: ["sleep", "60"], env: world.env });
  const probe = createProbe();
  // The first look is taken now, while both live. Every later one comes after both have died.
  const early = [probe.checkAll([job.keeper])];
  await killProcess(job.keeper.pid);
  await killProcess(job.process.pid);

  const checkAll = (identities) => early.pop() ?? probe.checkAll(identities);
  const seen = openSupervisor({ directory, probe: { ...probe, checkAll } }).observe(job.id);
  expect(seen).toMatchObject({ presence: "absent", keeper: { verdict: "gone" }, process: { verdict: "gone" } });
});
