import { cleanEnvironment, needs, scratchFolder } from "@lifesign/testkit";
import { beforeEach, expect, test } from "vitest";
import { openSources } from "../src/index.js";
import { standInEngine } from "./engine.js";
import { watch } from "./watch.js";

beforeEach((context) => needs(context, "docker"));

async function setUp() {
  const engine = await standInEngine();
  const open = () =>
    openSources({ env: { ...cleanEnvironment(scratchFolder()), DOCKER_HOST: engine.host }, timeoutMs: 20_000 });
  return { engine, open, sources: open() };
}

test("one call tells every state apart, and a name is never taken for the start of an id", async () => {
  const { engine, sources } = await setUp();
  const running = engine.add("running", { OOMKilled: true }, `db${"0".repeat(62)}`);
  engine.add("paused", { Status: "paused", Paused: true });
  engine.add("created", { Status: "created", Running: false });
  engine.add("restarting", { Status: "restarting", Running: false, ExitCode: 1 });
  engine.add("never-ran", { Status: "removing", Running: false });
  engine.exit(engine.add("exited"), 137);
  const expected = {
    running: { verdict: "present", oomKilled: true, command: ["node", "app.js"] },
    [running.Id.slice(0, 12)]: { verdict: "present" },
    paused: { verdict: "present", state: "paused" },
    created: { verdict: "present", state: "starting" },
    restarting: { verdict: "present" },
    "never-ran": { verdict: "exited", exitCode: null },
    exited: { verdict: "exited", exitCode: 137, endedAt: expect.any(Number) },
    db: { verdict: "absent" },
    "--help": { verdict: "absent" },
  };
  const sightings = await sources.look(
    await Promise.all(Object.keys(expected).map((n) => sources.target("docker", n))),
  );
  expect(sightings).toMatchObject(Object.values(expected));
  expect(JSON.stringify(sightings)).not.toContain("hush");
});

test("a new container of the same name is other work, and only its own engine can say that one is gone", async () => {
  const { engine, sources } = await setUp();
  engine.add("web");
  const web = await watch(sources, "docker", "web");
  await web.look();
  engine.containers = [];
  engine.add("web");
  expect((await web.look()).verdict).toBe("absent");
  engine.id = "engine-2";
  expect(await web.look()).toMatchObject({ verdict: "unknown", detail: expect.stringContaining("another") });
});

test("an engine that fails or is down gives unknown", async () => {
  const { engine, sources, open } = await setUp();
  const target = await sources.target("docker", "web");
  engine.failing = true;
  expect(await open().look([target])).toMatchObject([
    { verdict: "unknown", detail: expect.stringContaining("restarting") },
  ]);
  engine.close();
  expect(await open().look([target])).toMatchObject([{ verdict: "unknown" }]);
});

test("stop goes by id and passes the grace", async () => {
  const { engine, sources } = await setUp();
  const { Id } = engine.add("web");
  const web = await watch(sources, "docker", "web");
  await web.look();
  expect(await sources.stop(web.target, { graceMs: 2500 })).toBeUndefined();
  expect(engine.stops).toEqual([{ ref: Id, seconds: "3" }]);
  expect(await web.look()).toMatchObject({ verdict: "exited", exitCode: 143 });
});
