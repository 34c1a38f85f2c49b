import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { dirname, join } from "node:path";
import { openMonitor } from "@lifesign/monitor";
import { freePort, isAlive, killProcess, needs, until, World } from "@lifesign/testkit";
import { expect, onTestFinished, test } from "vitest";

const SERVE = `exec '${process.execPath}' -e 'http.createServer((q, r) => r.end()).listen(process.env.PORT)'`;

function setUp(files = {}) {
  const world = new World();
  const path = (name) => join(world.folder, name);
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), text);
  }
  const linesOf = (name) => (existsSync(path(name)) ? readFileSync(path(name), "utf8").split("\n").slice(0, -1) : []);
  return { world, path, linesOf };
}

test("one file serves two checkouts, each with its own ports, which up and ls show", async () => {
  const file = `
    [services.api]
    command = "${SERVE}"
    port = "auto"
    readyHttp = "http://127.0.0.1:\${PORT}/"
    [services.web]
    command = "echo $API >> api-port; exec sleep 600"
    dependsOn = "api"
    env = { API = "\${services.api.port}" }`;
  const { world, path, linesOf } = setUp({ "a/lifesign.toml": file, "b/lifesign.toml": file });
  const [a, b] = await Promise.all(["a", "b"].map((name) => world.cli(["up"], { cwd: path(name) })));
  const [portA, portB] = [...linesOf("a/api-port"), ...linesOf("b/api-port")];
  expect(portA).not.toBe(portB);
  expect(a.stderr).toContain(`api: ready at localhost:${portA} after`);
  expect(b.stderr).toContain(`api: ready at localhost:${portB} after`);
  expect(await world.ok("ls")).toContain(`localhost:${portB}`);
  const shown = await world.cli(["exec", "--service", "api", "--", "sh", "-c", "echo $PORT"], { cwd: path("b") });
  expect(shown.stdout).toBe(`${portB}\n`);
  const restarted = await world.cli(["restart", "api", "--json"], { cwd: path("a") });
  expect([restarted.stderr, JSON.parse(restarted.stdout).port]).toEqual(["", Number(portA)]);
});

test("a fixed port that is taken names the job or the process that holds it", async () => {
  const { world } = setUp();
  const holder = JSON.parse(
    await world.ok("run", "--name", "first", "--port", "auto", "--shell", "--json", "--", SERVE),
  );
  expect(holder.readyAt).not.toBeNull();
  const refused = await world.cli(["run", "--port", String(holder.port), "--", "true"]);
  expect([refused.code, refused.stderr]).toEqual([1, expect.stringContaining(`is held by first (${holder.id})`)]);

  const port = await freePort();
  const server = createServer().listen(port, "127.0.0.1");
  onTestFinished(() => server.close());
  await once(server, "listening");
  const { stderr } = await world.cli(["run", "--ready-port", String(port), "--", "false"]);
  expect(stderr).toMatch(new RegExp(`Port ${port} is held by .* \\(PID ${process.pid}\\)`));
});

const ORDERED = `
  [services.seed]
  command = "true"
  [services.db]
  command = "trap 'echo db >> stops; exit' TERM; echo accepting; sleep 600 & wait"
  readyLog = "accepting"
  [services.web]
  command = "trap 'sleep 0.2; echo web >> stops; exit' TERM; echo serving; until [ -e crash ]; do sleep 0.05; done; exit 7"
  readyLog = "serving"
  dependsOn = "db"
  after = "seed"`;

async function inForeground(world, options) {
  const child = world.spawn(["up", "--foreground"], options);
  const seen = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"]) child[stream].on("data", (text) => (seen[stream] += text));
  const code = once(child, "close").then(([code]) => code);
  await until("the services", () => seen.stderr.includes("web: ready") && /web +\| serving/.test(seen.stdout));
  return { child, code };
}

test("up --foreground outlasts a step and a restart, and Ctrl-C stops the services in order", async () => {
  const { world, linesOf } = setUp({ "lifesign.toml": ORDERED });
  const { child, code } = await inForeground(world);
  await world.ok("restart", "web");
  child.kill("SIGINT");
  expect(await code).toBe(0);
  expect(linesOf("stops")).toEqual(["web", "web", "db"]);
});

test("up --foreground stops the rest when one service ends for good, and exits with its code", async () => {
  const { world, path, linesOf } = setUp({ "lifesign.toml": ORDERED });
  const { code } = await inForeground(world);
  writeFileSync(path("crash"), "");
  expect(await code).toBe(7);
  expect(linesOf("stops")).toEqual(["db"]);
});

test("up --foreground stops the services when its reader goes away", async () => {
  const { world } = setUp({ Procfile: "web: while :; do echo serving; sleep 0.05; done" });
  const child = world.spawn(["up", "--foreground"]);
  await once(child.stdout, "data");
  child.stdout.destroy();
  await once(child, "exit");
  expect(await world.json("show", "web")).toMatchObject({ outcome: "stopped" });
});

test("up --foreground serves as the first process of a container", async (context) => {
  needs(context, "namespaces");
  const { world, linesOf } = setUp({ "lifesign.toml": ORDERED });
  const { child, code } = await inForeground(world, { prefix: ["unshare", "-pf", "--kill-child", "--mount-proc"] });
  process.kill(Number(readFileSync(`/proc/${child.pid}/task/${child.pid}/children`, "utf8")), "SIGTERM");
  expect(await code).toBe(0);
  expect(linesOf("stops")).toEqual(["web", "db"]);
});

test("up -f FILE says that --file was meant", async () => {
  const { code, stderr } = await setUp({ "Procfile.dev": "web: true" }).world.cli(["up", "-f", "Procfile.dev"]);
  expect([code, stderr]).toEqual([2, expect.stringContaining("lifesign up --file Procfile.dev")]);
});

test("exec passes the project's variables, its input and its command's code, and --env wins", async () => {
  const { world } = setUp({ Procfile: "web: sleep 600", ".env": "A=file\nB=file\n" });
  const script = "echo $A $B $(cat); exit 4";
  const done = await world.cli(["exec", "--env", "B=flag", "sh", "-c", script], { input: "in", env: { A: "shell" } });
  expect(done).toMatchObject({ code: 4, stdout: "file flag in\n" });
  expect((await world.cli(["exec", "--", "no-such-program"])).code).toBe(127);
  expect((await world.cli(["exec", "--service", "wbe", "true"])).code).toBe(125);
});

test("run --env-file adds each file in turn, and --env wins", async () => {
  const { world } = setUp({ one: "A=1\nB=1\nC=1\n", two: `B=2\${A}\n` });
  const flags = ["--env", "C=3", "--env-file", "one", "--dotenv", "two", "--follow"];
  expect(await world.ok("run", ...flags, "--", "sh", "-c", "echo $A $B $C")).toBe("1 21 3\n");
});

test("restart replaces instances one at a time, leaves the rest after a failure, and stop means them all", async () => {
  const { world, path, linesOf } = setUp({
    "lifesign.toml": `
      [services.api]
      command = "[ -e broken ] && exit 3; n=$LIFESIGN_INSTANCE; trap 'echo -$n >> ledger; exit' TERM; echo +$n >> ledger; echo up; sleep 600 & wait"
      readyLog = "up"
      instances = 3`,
  });
  await world.ok("up");
  const ids = (await world.ok("restart", "api")).trim().split("\n");
  expect(linesOf("ledger").slice(3)).toEqual(["-1", "+1", "-2", "+2", "-3", "+3"]);

  writeFileSync(path("broken"), "");
  const { code, stderr } = await world.cli(["restart", "api"]);
  expect([code, stderr]).toEqual([1, expect.stringContaining("Not restarted: api.2, api.3.")]);
  expect(await world.json("show", "api.3")).toMatchObject({ id: ids[2], state: "running" });
  expect((await world.cli(["show", "api"])).stderr).toContain("Name one, such as api.1.");
  await world.ok("stop", "api");
  expect(linesOf("ledger").slice(9).sort()).toEqual(["-1", "-2", "-3"]);
});

test("after a reboot the daemon brings back what a service needs, in order, and nothing else", async (context) => {
  needs(context, "namespaces");
  const service = (name, rest = "") => `
    [services.${name}]
    command = "echo +${name} >> ledger; sleep 0.3; echo ${name} >> ledger; echo up; exec sleep 600"
    readyLog = "up"
    ${rest}`;
  const { world, path, linesOf } = setUp({
    boot: "00000000-0000-4000-8000-000000000000\n",
    "lifesign.toml": `
      [services.seed]
      command = "echo seed >> ledger"
      ${service("disk")}
      ${service("redis", 'dependsOn = "disk"')}
      ${service("api", 'dependsOn = "redis"\nafter = "seed"\nrestart = "always"\nrestartDelay = "1ms"')}
      ${service("other")}`,
  });
  const { running } = await world.json("up");
  await killProcess((await world.json("daemon", "start")).pid);
  for (const { keeperPid, pid } of running) {
    await killProcess(keeperPid);
    if (isAlive(pid)) await killProcess(pid);
  }
  writeFileSync(path("ledger"), "");

  const newBoot = 'mount --bind boot /proc/sys/kernel/random/boot_id; exec "$@"';
  await world.cli(["daemon", "start"], { prefix: ["unshare", "--mount", "sh", "-ec", newBoot, "sh"] });
  await until("the API", () => linesOf("ledger").includes("api"));
  expect(linesOf("ledger")).toEqual(["+disk", "disk", "+redis", "redis", "+api", "api"]);
});

test("up does not wait out the delay after a crash", async () => {
  const { world, path } = setUp({
    "lifesign.toml": `
      [services.api]
      command = "[ -e fixed ] && exec sleep 600"
      restart = "on-failure"
      restartDelay = "1h"`,
  });
  await world.cli(["up"]);
  const monitor = openMonitor({ home: world.home });
  onTestFinished(() => monitor.close());
  await until("the delay", async () => (await monitor.get("api")).state === "queued");
  writeFileSync(path("fixed"), "");
  expect((await world.json("up")).results).toMatchObject([{ action: "restart", status: "running" }]);
});

test("daemon uninstall deletes what install wrote", async () => {
  const { world } = setUp();
  const { path } = await world.json("daemon", "install");
  expect(await world.json("daemon", "uninstall")).toMatchObject({ path, removed: true });
  expect(existsSync(path)).toBe(false);
  expect(await world.json("daemon", "uninstall")).toMatchObject({ removed: false });
});
