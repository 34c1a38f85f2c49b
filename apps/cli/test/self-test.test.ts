import { existsSync, mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { selfTest } from "@lifesign/monitor";
import { createProbe } from "@lifesign/probe";
import { needs, until, World } from "@lifesign/testkit";
import { expect, test } from "vitest";

function withScratch() {
  const world = new World();
  const scratch = join(world.folder, "scratch");
  mkdirSync(scratch);
  world.env.TMPDIR = scratch;
  return { world, scratch };
}

test("the self-test passes, names the system, and leaves nothing behind", async (context) => {
  needs(context, "cc");
  const { world, scratch } = withScratch();
  const [first, ...rest] = (await world.ok("doctor", "--self-test")).trim().split("\n");
  expect(first).toContain(`Node ${process.version}, ${process.platform}`);
  const names = ["exit codes", "large write", "escaping child", "terminal", "killed keeper"];
  for (const name of names) expect(rest).toContainEqual(expect.stringMatching(`^ok +${name} `));
  expect(readdirSync(scratch)).toEqual([]);
  expect(existsSync(world.home)).toBe(false);
});

test.for([
  ["keeper", { LIFESIGN_KEEPER_DIR: "/nonexistent" }],
  ["scratch folder", { TMPDIR: "/nonexistent" }],
])("without a %s the self-test says so, and fails", async ([name, env]) => {
  const { code, stdout } = await new World(env).cli(["doctor", "--self-test", "--json"]);
  expect(JSON.parse(stdout).checks).toMatchObject([
    { name, status: "problem", detail: expect.stringContaining("/nonexistent") },
  ]);
  expect(code).toBe(1);
});

test("a broken promise is reported with what came instead, and the other checks go on", async () => {
  const { checks } = await selfTest({ probe: { ...createProbe(), ports: () => [[]] } });
  expect(checks.filter(({ status }) => status === "problem")).toMatchObject([
    {
      name: "resources",
      detail: expect.stringMatching(/^Expected its ports to be \[ \[ \d+ \] \], but got \[ \[\] \]\.$/),
    },
  ]);
});

test("an interrupted self-test cleans up", async () => {
  const { world, scratch } = withScratch();
  const child = world.spawn(["doctor", "--self-test"]);
  const hasJobs = (name) => name.startsWith("lifesign-self-test-") && existsSync(join(scratch, name, "jobs"));
  await until("its jobs to start", () => readdirSync(scratch).some(hasJobs));
  child.kill("SIGINT");
  await until("it to exit", () => child.exitCode !== null);
  expect([child.exitCode, readdirSync(scratch)]).toEqual([130, []]);
});

test("the self-test gives up at its timeout, which nothing else takes", async () => {
  const { world } = withScratch();
  const late = await world.cli(["doctor", "--self-test", "--timeout", "1ms"]);
  expect(late).toMatchObject({ code: 1, stdout: expect.stringContaining("Gave up after 0.001 s") });
  expect((await world.cli(["doctor", "--timeout", "1s"])).stderr).toContain("needs --self-test");
  await expect(selfTest({ timeoutMs: 0 })).rejects.toMatchObject({ code: "INVALID_OPTION" });
});
