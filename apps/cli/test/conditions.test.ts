import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { getPriority } from "node:os";
import { join } from "node:path";
import { isAlive, needs, until, World } from "@lifesign/testkit";
import { beforeEach, expect, test } from "vitest";

/** Without these capabilities even root can neither lower a niceness nor raise a hard limit. */
const UNPRIVILEGED = process.getuid() === 0 ? ["setpriv", "--bounding-set", "-sys_nice,-sys_resource"] : [];
const under = (setup, ...more) => ({ prefix: [...UNPRIVILEGED, "bash", "-c", `${setup}; exec "$@"`, "-", ...more] });
const NICEST = ["nice", "-n", "40"];
const note = (who) => `echo ${who} $(umask) $(nice) $(ulimit -Hn) $(ulimit -St) >> seen`;
const linesIn = (world, name) =>
  existsSync(join(world.folder, name)) ? readFileSync(join(world.folder, name), "utf8").split("\n").slice(0, -1) : [];

async function runUnder(world, options, ...args) {
  const { stdout, stderr, code } = await world.cli(["run", ...args], options);
  expect({ code, stderr }).toMatchObject({ code: 0 });
  return stdout.trim();
}

beforeEach((context) => needs(context, "linux"));

test("every attempt and check has the conditions of its run, whoever starts it", async () => {
  const world = new World();
  await world.cli(["daemon", "start"], under("umask 022"));
  const caller = under("umask 077; ulimit -n 300; ulimit -St 900", ...NICEST);
  const script = `${note("job")}; [ -e failed ] || { touch failed; exit 1; }; exec sleep 60`;
  const flags = ["--name", "web", "--queue", "q", "--restart", "on-failure", "--restart-delay", "10ms"];
  await runUnder(world, caller, ...flags, "--", "sh", "-c", script);
  await until("the restart by policy", () => linesIn(world, "seen").length === 2);
  await world.ok("restart", "web");
  await until("the manual restart", () => linesIn(world, "seen").length === 3);
  expect(linesIn(world, "seen")).toEqual(Array(3).fill("job 0077 19 300 900"));

  await runUnder(world, caller, "--name", "api", "--ready-cmd", note("check"), "--", "sleep", "60");
  await world.ok("stop", "api");
  rmSync(join(world.folder, "seen"));
  await world.ok("restart", "api");
  expect(new Set(linesIn(world, "seen"))).toEqual(new Set(["check 0077 19 300 900"]));
});

test("an attempt says which conditions it could not be given, also after its end", async (context) => {
  context.skip(getPriority() === 19, "needs a niceness below 19");
  const world = new World();
  await runUnder(world, under("ulimit -n 600"), "--name", "web", "--", "sleep", "60");
  const { code, stderr } = await world.cli(["restart", "web"], under("ulimit -n 300", ...NICEST));
  expect(code).toBe(0);
  expect(stderr).toMatch(
    /(niceness and the nofile limit|nofile limit and the niceness) that it was run with could not be restored/,
  );
  const { session } = await world.json("stop", "web");
  expect((await world.json("show", session.id)).unrestored.toSorted()).toEqual(["limit.nofile", "nice"]);
  // What was asked for is kept, so the next attempt can have it again.
  expect(await world.json("restart", "web")).toMatchObject({ unrestored: null });
});

test("the daemon keeps none of its caller's descriptors, Node options, umask or soft limits", async () => {
  const world = new World();
  writeFileSync(join(world.folder, "tracing.cjs"), "");
  const caller = under("exec 9> lock 200> lock; flock 200; umask 0; ulimit -St 900");
  const env = { NODE_OPTIONS: "--require ./tracing.cjs" };
  const id = await runUnder(world, { ...caller, env }, "--queue", "q", "--shell", "--", 'echo "$NODE_OPTIONS"');
  await world.ok("wait", id);
  expect(await world.ok("logs", id)).toBe(`${env.NODE_OPTIONS}\n`);

  const { pid } = await world.json("daemon", "status");
  const proc = (file) => readFileSync(`/proc/${pid}/${file}`, "utf8");
  expect(proc("environ")).not.toContain("NODE_OPTIONS");
  expect(proc("status")).toContain("Umask:\t0022");
  expect(proc("limits")).not.toMatch(/cpu time +900 /);
  expect(spawnSync("flock", ["-n", join(world.folder, "lock"), "true"]).status).toBe(0);
});

test("a daemon that a restricted caller needed gives way to a freer caller, and one that was asked for stays", async () => {
  const world = new World();
  const restricted = under("ulimit -n 300", ...NICEST);
  const job = await runUnder(world, restricted, "--queue", "a", "--", "sleep", "60");
  const { pid } = await world.reaches(job, { state: "running" });
  const free = await runUnder(world, under("ulimit -n 600"), "--queue", "b", "--shell", "--", note("free"));
  expect(await world.json("wait", free)).toMatchObject({ unrestored: null });
  expect(linesIn(world, "seen")[0]).toContain(` ${getPriority()} 600 `);
  expect(isAlive(pid)).toBe(true);

  const asked = JSON.parse((await world.cli(["daemon", "restart", "--json"], restricted)).stdout);
  const held = await runUnder(world, under("ulimit -n 600"), "--queue", "b", "--", "true");
  expect((await world.json("wait", held)).unrestored).toContain("limit.nofile");
  expect(await world.json("daemon", "status")).toMatchObject({ pid: asked.pid });
});

test("commands work under a limit on address space, and the job has it", async () => {
  const world = new World();
  const limited = under("ulimit -v 8000000");
  const id = await runUnder(world, limited, "--queue", "q", "--shell", "--", "ulimit -v");
  for (const args of [
    ["wait", id],
    ["daemon", "status"],
    ["web", "--no-open"],
  ])
    expect(await world.cli(args, limited), args.join(" ")).toMatchObject({ code: 0 });
  expect(await world.ok("logs", id)).toBe("8000000\n");
});

test.for([
  ["run", ["run", "--name", "web", "--", "./serve"]],
  ["up", ["up"]],
])("after %s, a restart follows a link that has moved", async ([, args]) => {
  const world = new World();
  const current = join(world.folder, "current");
  for (const release of ["one", "two"]) {
    mkdirSync(join(world.folder, release));
    writeFileSync(join(world.folder, release, "Procfile"), "web: ./serve\n");
    writeFileSync(join(world.folder, release, "serve"), `#!/bin/sh\necho ${release} >> ../seen; exec sleep 60`, {
      mode: 0o755,
    });
  }
  symlinkSync("one", current);
  expect(await world.cli(args, under("cd current"))).toMatchObject({ code: 0 });
  await until("the first release", () => linesIn(world, "seen").length === 1);
  const [{ id }] = (await world.json("ls")).sessions;
  rmSync(current);
  symlinkSync("two", current);
  expect(await world.json("restart", id)).toMatchObject({ cwd: current });
  await until("the second release", () => linesIn(world, "seen").length === 2);
  expect(linesIn(world, "seen")).toEqual(["one", "two"]);
});

test.for([
  ["--env", `set -- "$@" run --env $'A=caf\\xe9' -- true`],
  ["--ready-cmd", `set -- "$@" run --ready-cmd $'test -e caf\\xe9' -- true`],
  ["the environment", `export A=$'caf\\xe9'; set -- "$@" run -- true`],
  ["a .env file", `echo 'web: true' > Procfile; printf 'A=caf\\xe9' > .env; set -- "$@" up`],
])("bytes that are not UTF-8 in %s are refused", async ([, setup]) => {
  const world = new World();
  const { code, stderr } = await world.cli([], under(setup));
  expect(code).not.toBe(0);
  expect(stderr).toContain("not UTF-8");
  expect((await world.json("ls")).sessions).toEqual([]);
});
