import { once } from "node:events";
import { mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { openMonitor } from "@lifesign/monitor";
import { isAlive, killProcess, needs, until, World } from "@lifesign/testkit";
import { expect, onTestFinished, test } from "vitest";

function setUp(files) {
  const world = new World();
  for (const [name, text] of Object.entries(files)) writeFileSync(join(world.folder, name), text);
  const monitor = openMonitor({ home: world.home, readOnly: true });
  onTestFinished(() => monitor.close());
  return { world, monitor };
}

async function freePorts(count) {
  const servers = Array.from({ length: count }, () => createServer().listen(0, "127.0.0.1"));
  await Promise.all(servers.map((server) => once(server, "listening")));
  const ports = servers.map((server) => server.address().port);
  await Promise.all(servers.map((server) => once(server.close(), "close")));
  return ports;
}

/** Dies at once without Redis. Each request counts itself there. */
const WEB = `
const redis = require("node:net").connect(process.env.REDIS_PORT, "127.0.0.1", () =>
  require("node:http").createServer((request, response) => {
    if (request.url === "/health") return response.end();
    redis.once("data", (count) => response.end(String(count).slice(1).trim())).write("INCR hits\\r\\n");
  }).listen(process.env.PORT, "127.0.0.1"));
`;
/** Dies at once without the server. */
const WORKER = `
require("node:http").get("http://127.0.0.1:" + process.env.PORT, (response) =>
  response.on("data", (count) => console.log("hit " + count)));
setInterval(() => {}, 1e6);
`;

test("Redis, a server and a worker come up in order, survive a daemon's SIGKILL and a crash, and go down whole", async (context) => {
  needs(context, "redis-server");
  const [redisPort, port] = await freePorts(2);
  const node = JSON.stringify(process.execPath);
  const { world, monitor } = setUp({
    "web.cjs": WEB,
    "worker.cjs": WORKER,
    ".env": `REDIS_PORT=${redisPort}\nPORT=${port}\n`,
    "lifesign.toml": `
      [services.worker]
      command = [${node}, "worker.cjs"]
      dependsOn = ["web"]
      readyLog = "^hit 1$"

      [services.web]
      command = [${node}, "web.cjs"]
      dependsOn = ["redis"]
      readyHttp = "http://127.0.0.1:${port}/health"
      restart = "on-failure"
      restartDelay = "50ms"

      [services.redis]
      command = "sleep 0.3; redis-server --bind 127.0.0.1 --port $REDIS_PORT --save ''"
      readyPort = ${redisPort}`,
  });
  const hit = () =>
    fetch(`http://127.0.0.1:${port}`).then(
      (response) => response.text(),
      () => undefined,
    );
  const live = async () => (await monitor.list({ states: ["running"] })).sessions;
  const pidOf = async (name) => (await live()).find((session) => session.name === name).pid;

  const { results, running } = await world.json("up");
  expect(results.map(({ service, status, session }) => [service, status, session.restartOf])).toEqual([
    ["redis", "ready", null],
    ["web", "ready", null],
    ["worker", "ready", null],
  ]);

  await killProcess(await pidOf("web"));
  expect(await until("the server to be restarted", hit)).toBe("2");

  await killProcess((await world.json("daemon", "status")).pid);
  expect(await hit()).toBe("3");
  await killProcess(await pidOf("web"));
  // If the server's restart delay has not run out yet, `up` starts it at once, and calls that a restart.
  const actions = (await world.json("up")).results.map(({ action }) => action);
  expect(actions).toEqual(["keep", expect.stringMatching(/^(keep|restart)$/), "keep"]);
  expect(await hit()).toBe("4");
  const last = await live();
  expect(last.map(({ name }) => name).sort()).toEqual(["redis", "web", "worker"]);
  expect(last.filter(({ id }) => running.some((session) => session.id === id))).toHaveLength(2);

  writeFileSync(join(world.folder, "lifesign.toml"), "[broken");
  const down = await world.cli(["down"]);
  expect([down.code, down.stderr.match(/\w+(?=: stopped)/g)]).toEqual([0, ["worker", "web", "redis"]]);
  expect((await monitor.list()).sessions.filter(({ state }) => state !== "ended")).toEqual([]);
  expect(last.filter(({ pid }) => isAlive(pid))).toEqual([]);
  await until("the keepers to exit", () => !last.some(({ keeperPid }) => isAlive(keeperPid)));
  await expect(fetch(`http://127.0.0.1:${redisPort}`)).rejects.toMatchObject({ cause: { code: "ECONNREFUSED" } });
}, 120_000);

test("a dry run starts nothing, and a failure says which service, why, and what was left", async () => {
  const { world } = setUp({
    "lifesign.toml": `
      services.db = { command = "echo run >> runs; exec sleep 600" }
      services.build = { command = "echo no such file >&2; exit 2" }
      services.web = { command = "sleep 600", after = "build" }`,
  });
  expect(await world.ok("up", "web", "--dry-run")).toBe(
    "start   build: it has not succeeded yet\nstart   web: it is not running\n",
  );
  const { code, stdout, stderr } = await world.cli(["up"]);
  expect([code, stdout]).toEqual([1, ""]);
  expect(stderr).toContain("web: not started, since it needs build.");
  expect(stderr).toMatch(/build failed: .* code 2.* Its last lines:\n {2}no such file\nlifesign: Left running: db\./);
  expect(readFileSync(join(world.folder, "runs"), "utf8")).toBe("run\n");
});

test("--follow puts each line behind its service's name, and Ctrl-C leaves the services running", async () => {
  const { world, monitor } = setUp({
    Procfile: "web: echo on $PORT; exec sleep 600\nworker: echo busy >&2; exec sleep 600\n",
  });
  const child = world.spawn(["up", "--follow"]);
  let printed = "";
  child.stdout.on("data", (data) => (printed += data));
  await until("both lines", () => printed.split("\n").length === 3);
  expect(printed.trim().split("\n").sort()).toEqual(["web    | on 5000", "worker | busy"]);
  child.kill("SIGINT");
  expect(await once(child, "exit")).toEqual([130, null]);
  expect((await monitor.list()).sessions.map(({ state }) => state)).toEqual(["running", "running"]);
});

test("in each of two checkouts, a service's name means its own", async () => {
  const { world } = setUp({});
  const file = '[services.migrate]\ncommand = "pwd"\n[services.web]\ncommand = "exec sleep 600"\nafter = ["migrate"]';
  const [first, second] = ["shop", "copy"].map((name) => {
    const cwd = join(world.folder, name);
    mkdirSync(join(cwd, ".git"), { recursive: true });
    writeFileSync(join(cwd, "lifesign.toml"), file);
    const call = (...args) => world.cli(args, { cwd });
    return { cwd, call, json: async (verb, ...rest) => JSON.parse((await call(verb, "--json", ...rest)).stdout) };
  });
  const checkouts = [first, second];
  for (const { call } of checkouts) expect(await call("up")).toMatchObject({ code: 0 });
  const web = await first.json("show", "web");
  for (const { cwd, call } of checkouts) expect((await call("logs", "migrate")).stdout).toBe(`${cwd}\n`);
  expect(await second.call("restart", "web", "--update-env")).toMatchObject({ code: 2, stdout: "" });
  const restarted = await second.json("restart", "web");
  expect(restarted).toMatchObject({ name: "web@copy", cwd: second.cwd });
  expect((await second.json("run", "--after", "web", "--", "true")).reason).toContain(restarted.id);
  for (const _ of ["live", "ended"]) expect((await second.json("stop", "web")).session.id).toBe(restarted.id);
  // An id, and a name outside both folders, mean what they always do.
  for (const session of [await second.json("show", web.id), await world.json("show", "web")])
    expect(session).toMatchObject({ id: web.id, state: "running" });

  await first.call("down");
  await second.call("up");
  expect((await first.json("stop", "web")).session.id).toBe(web.id);
  expect(await second.json("show", "web")).toMatchObject({ name: "web", state: "running" });
  expect((await world.ok("ls")).match(/ web\S* /g)).toEqual([" web ", " web "]);

  const byHand = await first.json("run", "--name", "migrate", "--cwd", world.folder, "--", "true");
  expect((await first.json("wait", "migrate")).id).toBe(byHand.id);

  await world.ok("daemon", "stop");
  for (const suffix of ["", "-wal"]) writeFileSync(join(world.home, `lifesign.db${suffix}`), "damaged".repeat(1000));
  expect((await first.json("stop", "web")).session.id).toBe(web.id);
});

test("a file given as a service, as after Compose's -f, and a missing quote each get a hint", async () => {
  const { world } = setUp({ Procfile: "web: true", "bad.toml": '[services.web]\ncommand = "true\n' });
  expect((await world.cli(["up", "-f", "lifesign.toml"])).stderr).toContain("To name a file, use --file.");
  expect((await world.cli(["up", "--file", "bad.toml"])).stderr).toMatch(/line 2: .*closing quote/);
});

test("with its checkout deleted, a service is not stopped for a restart that must fail, and down still finds it", async () => {
  const { world } = setUp({});
  const [folder, link] = ["copy", "link"].map((name) => join(world.folder, name));
  mkdirSync(folder);
  symlinkSync(folder, link);
  writeFileSync(join(folder, "Procfile"), "web: exec sleep 600");
  await world.ok("up", "--file", folder);
  expect((await world.json("ls", "--project", link)).sessions).toMatchObject([{ name: "web" }]);
  rmSync(folder, { recursive: true });
  expect(await world.cli(["restart", "web"])).toMatchObject({ code: 1, stderr: expect.stringContaining("is gone") });
  expect(await world.json("show", "web")).toMatchObject({ state: "running" });
  await world.ok("down", "--file", folder);
  expect(await world.json("show", "web")).toMatchObject({ outcome: "stopped" });
});
