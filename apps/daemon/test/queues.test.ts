import { expect, test } from "vitest";
import { serving } from "./fixtures.js";

test("a queue is counted and listed, and its failures are restarted", async () => {
  const { client, job, finish, monitor } = await serving();
  await finish("exit 1");
  await client.run(job("true", { queue: "q" }));
  const bad = await client.run(job("exit 3", { queue: "q" }));
  await monitor.waitForQueue("q");
  expect(await client.queues()).toMatchObject({ queues: [{ name: "q", succeeded: 1, failed: 1 }] });
  expect(await client.list({ queue: "q" })).toMatchObject({ total: 2 });
  expect(await client.restartFailures({ queue: "q" })).toMatchObject({
    restarted: [{ restartOf: bad.id }],
    failed: [],
  });
  await expect(client.restartFailures({ queue: "typo" })).rejects.toMatchObject({ code: "QUEUE_NOT_FOUND" });

  expect(await client.setQueue({ name: "q", paused: true })).toMatchObject({ name: "q", paused: true, limit: 1 });
  expect(await client.setQueue({ name: "q", limit: 3 })).toMatchObject({ paused: true, limit: 3 });
  await expect(client.setQueue({ name: "q", limit: 0 })).rejects.toMatchObject({ status: 400 });
});
