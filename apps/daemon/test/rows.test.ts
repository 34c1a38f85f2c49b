import { until } from "@lifesign/testkit";
import { expect, test } from "vitest";
import { serving } from "./fixtures.js";

test("rows are filtered before the cap, by what they show, and hold their job's attempts", async () => {
  const { client, job, finish, monitor, world } = await serving();
  const first = await finish("exit 1", { name: "tests", project: "shop" });
  const second = await monitor.wait((await client.restart(first.id)).id);
  await client.acknowledge(second.id);
  await client.run(job("sleep 600", { name: "web", queue: "servers" }));
  expect(await client.rows()).toMatchObject({
    rows: [{ name: "web" }, { id: second.id, attempts: [{ id: first.id }] }],
    tallies: { all: 2, needed: 0, live: 1, ended: 1, trouble: 1 },
    capped: false,
  });

  for (let n = 0; n < 51; n++) await monitor.wait((await monitor.run(job("true", { project: "other" }))).id);
  const names = async (query) => (await client.rows(query)).rows.map(({ name }) => name);
  expect(await client.rows()).toMatchObject({ capped: true, warnings: [] });
  expect(await names({})).not.toContain("tests");
  for (const query of [{ view: "trouble" }, { project: "shop" }, { search: "Failed acknowledged" }])
    expect(await names(query)).toEqual(["tests"]);
  expect(await names({ search: "servers" })).toEqual(["web"]);
  expect(await names({ search: "unknown" })).toEqual([]);
  expect(await client.rows({ all: true })).toMatchObject({ tallies: { all: 53 }, capped: false });
  await expect(client.rows({ view: "troubled" })).rejects.toMatchObject({ status: 400 });

  // The list of sessions matches the rows' words too, besides the folder that it always has.
  expect(await client.list({ search: `servers ${world.folder}` })).toMatchObject({ sessions: [{ name: "web" }] });
});

test("a doubled restart runs a quick job once, and so does any repeat with ifLatest", async () => {
  const { client, finish, monitor } = await serving();
  const { id } = await finish("true");
  const results = await Promise.allSettled([client.restart(id), client.restart(id), client.restart(id.slice(0, 8))]);
  expect(results.map(({ reason }) => reason?.code).sort()).toEqual([
    "ALREADY_RESTARTED",
    "ALREADY_RESTARTED",
    undefined,
  ]);
  const second = await monitor.wait((await client.latestAttempt(id)).id);
  expect(second.restartOf).toBe(id);
  await expect(monitor.restart(id, { ifLatest: true })).rejects.toMatchObject({ code: "ALREADY_RESTARTED" });
  expect((await client.list()).total).toBe(2);

  // A later request without the condition still restarts the job from any of its attempts.
  const third = await until("the repeat to be taken", () => client.restart(id).catch(() => undefined));
  expect(third.restartOf).toBe(second.id);
  await monitor.wait(third.id);
  await expect(client.restart(second.id, { ifLatest: true })).rejects.toMatchObject({ status: 409 });
  expect(await client.latestAttempt(id)).toMatchObject({ id: third.id });
});
