import { once } from "node:events";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { World } from "@lifesign/testkit";
import { expect, test } from "vitest";

test("ls leads with an open failure, status counts it, and ack closes it", async () => {
  const world = new World();
  await world.cli(["wait", await world.run("exit 3", "--name", "tests")]);
  await world.run("exec sleep 600", "--name", "web");
  expect((await world.ok("ls")).split("\n")[1]).toMatch(/tests +failed \(3\) +open failure/);
  expect(await world.ok("status")).toBe("1 failed, 1 running\n");
  expect((await world.cli(["ack", "tests"])).stderr).toContain("acknowledged");
  expect(await world.ok("status")).toBe("1 running\n");
  await world.ok("restart", "web");
  expect(await world.ok("ls", "--all")).toMatch(/web +stopped \(SIGTERM\) +restarted/);
});

test("status counts an unhealthy job", async () => {
  const world = new World();
  writeFileSync(join(world.folder, "well"), "");
  await world.run("exec sleep 600", "--name", "web", "--ready-cmd", "test -e well");
  rmSync(join(world.folder, "well"));
  await world.reaches("web", { health: "unhealthy" });
  expect(await world.ok("status")).toBe("1 unhealthy, 1 running\n");
});

test("up restarts a failed service, which closes its failure", async () => {
  const world = new World();
  writeFileSync(join(world.folder, "Procfile"), "web: sleep 600\n");
  await world.ok("up");
  const first = await world.json("show", "web");
  process.kill(first.pid, "SIGKILL");
  await world.reaches(first.id, { openFailure: true });
  await world.ok("up");
  const { id } = await world.json("show", "web");
  expect(await world.json("show", first.id)).toMatchObject({ openFailure: false, restartedAs: id });
});

test.for([
  [["show", "nothing", "--json"], 1, "SESSION_NOT_FOUND"],
  [["ls", "--json", "--state", "wrong"], 2, "INVALID_OPTION"],
  [["wait", "--json", "nothing"], 125, "SESSION_NOT_FOUND"],
  [["run", "--json", "--", "no-such-program"], 1, "START_FAILED"],
])("%j prints its error as JSON", async ([args, exitCode, code]) => {
  const result = await new World().cli(args);
  expect([result.code, JSON.parse(result.stdout)]).toEqual([
    exitCode,
    { error: { code, message: expect.any(String) } },
  ]);
});

test("a job's own --json asks lifesign for nothing", async () => {
  expect((await new World().cli(["run", "no-such-program", "--json"])).stdout).toBe("");
});

test.for([[], ["--json"]])("ls --watch %s ends once its reader has gone, though nothing changes", async (flags) => {
  const child = new World().spawn(["ls", "--watch", ...flags]);
  await once(child.stdout, "data");
  child.stdout.destroy();
  expect(await once(child, "exit")).toEqual([0, null]);
});
