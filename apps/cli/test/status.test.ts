import { openMonitor } from "@lifesign/monitor";
import { World } from "@lifesign/testkit";
import { expect, test } from "vitest";

test("status does not count a queued job as running", async () => {
  const world = new World();
  const monitor = openMonitor({ home: world.home });
  await monitor.run({ command: ["true"], env: world.env, queue: "q" }).finally(() => monitor.close());
  expect(await world.json("status")).toMatchObject({ queued: 1, running: 0 });
});
