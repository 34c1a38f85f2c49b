import { once } from "node:events";
import { cpSync, mkdirSync, readFileSync, rmSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { dirname, join } from "node:path";
import { buffer } from "node:stream/consumers";
import { daemonStatus, ensureDaemon, restartDaemon, stopDaemon } from "@lifesign/control";
import { createProbe } from "@lifesign/probe";
import { takeLock } from "@lifesign/store";
import { CLI, isAlive, killProcess, StandInAgent, startProcess, until } from "@lifesign/testkit";
import { describe, expect, onTestFinished, test } from "vitest";
import { GATE, PACKAGE, serving, setUp } from "./fixtures.js";

/** The built daemon, installed as another version. */
function installAs(version, folder) {
  const root = join(folder, `daemon-${version}`);
  mkdirSync(root);
  cpSync(join(dirname(PACKAGE), "dist"), join(root, "dist"), { recursive: true });
  symlinkSync(join(dirname(PACKAGE), "node_modules"), join(root, "node_modules"));
  writeFileSync(join(root, "package.json"), JSON.stringify({ ...JSON.parse(readFileSync(PACKAGE, "utf8")), version }));
  return join(root, "package.json");
}

test("of two that start at once after a SIGKILL exactly one serves, on the old port with a new token", async () => {
  const { options, daemon, discovery, file } = await serving();
  const { token } = discovery();
  await killProcess(daemon.pid);
  expect(await daemonStatus(options)).toMatchObject({ state: "stopped", pid: null });

  const both = await Promise.all([ensureDaemon(options), ensureDaemon(options)]);
  expect(both.map(({ started }) => started).sort()).toEqual([false, true]);
  expect(both).toMatchObject(Array(2).fill({ pid: discovery().process.pid, url: daemon.url }));
  await until("the other to give way", () => readFileSync(file("daemon.log"), "utf8").includes("Another daemon"));
  expect(discovery().token).not.toBe(token);
  expect([".", "discovery.json", "daemon.log"].map((name) => statSync(file(name)).mode & 0o077)).toEqual([0, 0, 0]);
});

test("a stale discovery file gets its reused PID no signal, and its reused port no token", async () => {
  const { options, daemon, discovery, file, client } = await serving();
  const stale = discovery();
  await killProcess(daemon.pid);
  const bystander = startProcess("sleep", ["300"]);
  const { identity } = createProbe().identify(bystander.pid);
  writeFileSync(file("discovery.json"), JSON.stringify({ ...stale, process: identity }));
  let connections = 0;
  const squatter = createServer().on("connection", () => connections++);
  onTestFinished(() => void squatter.close());
  await once(squatter.listen(stale.port, "127.0.0.1"), "listening");

  expect((await daemonStatus(options)).state).toBe("stopped");
  expect(await stopDaemon(options)).toBe(null);
  await expect(client.health()).rejects.toMatchObject({ code: "UNREACHABLE" });

  // A new daemon holds the lock for a moment before it removes the file. Then only the start time tells the two apart.
  const reused = { ...identity, start: String(Number(identity.start) - 1) };
  writeFileSync(file("discovery.json"), JSON.stringify({ ...stale, process: reused }));
  const lock = takeLock(file("lock"));
  expect(await daemonStatus(options)).toMatchObject({ state: "unknown", pid: null, url: null });
  await expect(client.health()).rejects.toMatchObject({ code: "UNREACHABLE" });
  lock.release();
  await expect(ensureDaemon({ ...options, port: stale.port })).rejects.toMatchObject({
    code: "DAEMON_START_FAILED",
    message: expect.stringContaining(`Port ${stale.port} cannot be used (EADDRINUSE)`),
  });
  expect((await ensureDaemon(options)).url).not.toBe(daemon.url);
  expect([connections, isAlive(bystander.pid)]).toEqual([0, true]);
});

test("EPERM is not taken for death, nor for life", async () => {
  const { options, daemon } = await serving();
  const kill = () => {
    throw Object.assign(new Error("kill EPERM"), { code: "EPERM", errno: -1, syscall: "kill" });
  };
  const denied = { ...options, probe: createProbe({ kill }) };
  expect(await ensureDaemon(denied)).toMatchObject({ pid: daemon.pid, started: false });
  await expect(stopDaemon(denied)).rejects.toMatchObject({ code: "NOT_PERMITTED" });
  await killProcess(daemon.pid);
  expect((await daemonStatus(denied)).state).toBe("stopped");
});

test("a paused daemon is unknown and is never replaced; its clients see it drop and come back", async () => {
  const { world, options, daemon, client, collect } = await serving();
  const events = await collect((how) => client.events({}, { ...how, silenceMs: 4_000 }));
  process.kill(daemon.pid, "SIGSTOP");
  const status = await world.cli(["daemon", "status", "--json"]);
  expect([status.code, JSON.parse(status.stdout)]).toMatchObject([3, { state: "unknown", pid: daemon.pid }]);
  await expect(ensureDaemon(options)).rejects.toMatchObject({ code: "CANNOT_TELL" });
  await until("the silence to be noticed", () => events.connections.at(-1).state === "dropped");

  process.kill(daemon.pid, "SIGCONT");
  await until("the client to reconnect", () => events.connections.at(-1).state === "open");
  expect(await ensureDaemon(options)).toMatchObject({ pid: daemon.pid, started: false });
  process.kill(daemon.pid, "SIGSTOP");
  expect(await stopDaemon(options)).toBe(daemon.pid);
  expect(isAlive(daemon.pid)).toBe(false);
});

test("an older daemon is replaced and a newer one is kept, and the job that the first started loses nothing", async () => {
  const { world, options, client, job, monitor } = setUp();
  const old = await ensureDaemon({ ...options, daemonPackage: installAs("0.0.0-alpha.1", world.folder) });
  const { id, pid } = await client.run(job(`echo before; ${GATE}; echo after; exit 7`));
  expect((await world.cli(["daemon", "status"])).stderr).toContain("0.0.0-alpha.1, which is older");
  expect((await world.cli(["daemon", "start"])).stderr).toContain("Replaced the daemon of version 0.0.0-alpha.1");
  expect(isAlive(old.pid)).toBe(false);

  const newer = await ensureDaemon({ ...options, daemonPackage: installAs("999.0.0", world.folder) });
  expect(await world.cli(["daemon", "start"])).toMatchObject({ code: 0, stderr: expect.stringContaining("newer") });
  await expect(restartDaemon(options)).rejects.toMatchObject({ code: "DAEMON_NEWER" });
  expect(await client.health()).toMatchObject({ pid: newer.pid, version: "999.0.0" });

  expect(await client.show(id)).toMatchObject({ state: "running", pid });
  writeFileSync(join(world.folder, "go"), "");
  expect(await monitor.wait(id)).toMatchObject({ outcome: "failed", exitCode: 7 });
  expect(await (await client.downloadLog(id)).text()).toBe("before\nafter\n");
});

describe("among builds of one version", () => {
  const { version } = JSON.parse(readFileSync(PACKAGE, "utf8"));

  /** Installs a copy with this digest. Without one it is like the first release, whose daemon names no build. */
  function installBuild(world, name, digest) {
    mkdirSync(join(world.folder, name));
    const daemonPackage = installAs(version, join(world.folder, name));
    const file = join(dirname(daemonPackage), "dist", "build.json");
    if (digest) writeFileSync(file, JSON.stringify({ digest }));
    else rmSync(file);
    return daemonPackage;
  }

  test("a daemon that names no build is replaced, and its own installation leaves the successor alone", async () => {
    const { world, options } = setUp();
    const released = { ...options, daemonPackage: installBuild(world, "released") };
    const old = await ensureDaemon(released);
    expect((await world.cli(["daemon", "status"])).stderr).toContain(`a build of version ${version}, which is older`);
    const queued = await world.cli(["run", "--queue", "builds", "--", "true"]);
    expect(queued).toMatchObject({ code: 0, stderr: expect.stringContaining("with a later build") });
    expect(isAlive(old.pid)).toBe(false);
    expect(await ensureDaemon(released)).toMatchObject({ started: false, replaced: null });
  });

  test("the one that was installed last serves, and another copy of it replaces nothing", async () => {
    const { world, options } = setUp();
    const install = (name, digest) => ({ ...options, daemonPackage: installBuild(world, name, digest) });
    const first = install("first", "a");
    await ensureDaemon(first);
    const second = await ensureDaemon(install("second", "b"));
    expect(second).toMatchObject({ started: true, replaced: version });
    for (const other of [first, install("copy", "b")])
      expect(await ensureDaemon(other)).toMatchObject({ pid: second.pid, replaced: null });
  });
});

test("a daemon whose installation has been deleted says so, and a restart mends that", async () => {
  const { world, options } = setUp();
  const daemonPackage = installAs(JSON.parse(readFileSync(PACKAGE, "utf8")).version, world.folder);
  expect((await ensureDaemon({ ...options, daemonPackage })).problems).toEqual([]);
  rmSync(dirname(daemonPackage), { recursive: true });
  expect((await world.cli(["web", "--no-open"])).stderr).toContain("installation is gone");
  await world.ok("daemon", "restart");
  expect(await daemonStatus(options)).toMatchObject({ state: "running", problems: [] });
});

test("its start reports what ended while it was down, whoever noticed first, and nothing older", async () => {
  const { world, daemon, client, job, finish, monitor, file } = await serving();
  const seen = await client.run(job("exec sleep 300", { name: "seen" }));
  const unseen = await client.run(job("exec sleep 300", { name: "unseen" }));
  await finish("true", { name: "earlier" });
  const place = () => JSON.parse(readFileSync(file("memory.json"), "utf8")).cursor;
  await until("the daemon to save its place", () => place() === monitor.latestCursor());
  await killProcess(daemon.pid);
  for (const { pid } of [seen, unseen]) await killProcess(pid);
  await monitor.wait(seen.id);
  await until("the keeper to finish", () => !isAlive(unseen.keeperPid));

  const { stderr } = await world.cli(["daemon", "start"]);
  expect(stderr.match(/While it was down, .*seen.*killed/g)).toHaveLength(2);
  expect((await client.health()).endedWhileDown).toEqual([seen.id, unseen.id]);
});

test("in the foreground it logs to stderr, refuses a second, and ends on SIGTERM", async () => {
  const { world, options } = setUp();
  const child = world.spawn(["daemon", "start", "--foreground"]);
  const output = buffer(child.stderr);
  const { pid } = await until("it to serve", () => daemonStatus(options).then((s) => s.state === "running" && s));
  expect(await world.cli(["daemon", "start", "--foreground"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("already"),
  });
  child.kill("SIGTERM");
  expect(await once(child, "exit")).toEqual([0, null]);
  expect(String(await output)).toMatch(/serves .*\n.*Stopping: it got SIGTERM/);
  expect(isAlive(pid)).toBe(false);
});

test("started from within a job it outlives the job, and it ends when its lock file is deleted", async () => {
  const { world, options, monitor, file } = setUp();
  const { id } = await monitor.run({ command: [process.execPath, CLI, "daemon", "start"], env: world.env });
  expect(await monitor.wait(id)).toMatchObject({ outcome: "succeeded" });
  const { state, pid } = await daemonStatus(options);
  expect(state).toBe("running");
  rmSync(file("lock"));
  await until("the daemon to end", () => !isAlive(pid));
});

test("--stop-with-owner starts the daemon, as a restart does, and the job ends with its agent", async () => {
  const { world, options, monitor } = setUp();
  const agent = new StandInAgent(world).start();
  await agent.fire("SessionStart", { source: "startup" });
  expect((await agent.cli(["run", "--name", "web", "--stop-with-owner", "--", "sleep", "300"])).code).toBe(0);
  expect(await stopDaemon(options)).toEqual(expect.any(Number));
  const tied = await world.json("restart", "web");
  const free = await monitor.run({ command: ["sleep", "300"], env: world.env, owner: tied.owner });

  await killProcess(await agent.pid());
  await until("the job to be stopped, with nobody looking", () => !isAlive(tied.pid));
  expect(await monitor.wait(tied.id)).toMatchObject({
    outcome: "stopped",
    reason: expect.stringContaining("its owner"),
  });
  expect(isAlive(free.pid)).toBe(true);
});

test("broken settings are one of its problems until they are mended", async () => {
  const { world, client, finish } = await serving();
  const problemsWith = async (settings) => {
    writeFileSync(join(world.home, "config.toml"), settings);
    await finish("true"); // Any event has it read them at once.
    return async () => (await client.health()).problems;
  };
  const patience = { timeout: 30_000 };
  await expect
    .poll(await problemsWith('[retention]\nmaxAge = "1w"'), patience)
    .toEqual([expect.stringContaining('retention.maxAge must be a duration such as "30s"')]);
  await expect.poll(await problemsWith('[retention]\nmaxAge = "7d"'), patience).toEqual([]);
});
