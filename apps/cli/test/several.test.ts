import { isAlive, startProcess, World } from "@lifesign/testkit";
import { expect, test } from "vitest";

const outcomes = async (world) =>
  Object.fromEntries((await world.json("ls")).sessions.map(({ name, state, outcome }) => [name, outcome ?? state]));

test("stop and rm take several sessions, and one that is refused does not hold up the others", async () => {
  const world = new World();
  for (const name of ["a", "b", "c"]) await world.run("exec sleep 60", "--name", name);
  const stopped = await world.cli(["stop", "a", "nobody", "b", "--json"]);
  expect(stopped.code).toBe(1);
  expect(JSON.parse(stopped.stdout)).toMatchObject({
    stops: [{ verdict: "stopped" }, { verdict: "stopped" }],
    failed: [{ ref: "nobody", code: "SESSION_NOT_FOUND" }],
  });
  expect(await outcomes(world)).toEqual({ a: "stopped", b: "stopped", c: "running" });

  expect(await world.cli(["rm", "a", "c", "b", "a"])).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^.*Removed a .*\n.*Stop it first.\n.*Removed b .*\n$/),
  });
  expect(await outcomes(world)).toEqual({ c: "running" });
});

test("stop --all gives no queued job its turn, and leaves other projects and tracked processes", async () => {
  const world = new World();
  const { pid } = startProcess("sleep", ["60"]);
  await world.ok("track", "--pid", String(pid), "--name", "tracked", "--project", "shop");
  await world.run("exec sleep 60", "--name", "other", "--project", "blog");
  for (const name of ["first", "second"])
    await world.run("exec sleep 60", "--name", name, "--project", "shop", "--queue", "builds");
  await world.reaches("first", { state: "running" });

  await world.ok("stop", "--all", "--project", "shop");
  expect(await outcomes(world)).toEqual({ tracked: "running", other: "running", first: "stopped", second: "stopped" });
  expect(await world.json("show", "second")).toMatchObject({ startedAt: null });
  expect(await world.json("stop", "--all")).toMatchObject({ stops: [{ session: { name: "other" } }], failed: [] });
  expect(await world.cli(["stop", "--all"])).toMatchObject({ code: 0, stderr: "lifesign: There is no job to stop.\n" });
  expect(isAlive(pid)).toBe(true);
});
