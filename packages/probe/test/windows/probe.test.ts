import { once } from "node:events";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { cleanEnvironment, isAlive, killProcess, scratchFolder, startProcess, windowsFixture } from "@lifesign/testkit";
import { expect, onTestFinished, test } from "vitest";
import { createProbe } from "../../src/index.js";
import { openProgram } from "../../src/native/program.js";

const probe = createProbe();
const IDLE = "setInterval(() => {}, 1e6)";

/** Starts Node, and resolves once the script has printed a line. */
async function start(script, { args = [], env = {}, cwd = undefined } = {}) {
  const options = { stdio: ["ignore", "pipe", "ignore"], cwd, env: { ...cleanEnvironment(cwd ?? "C:\\"), ...env } };
  const child = startProcess(process.execPath, ["-e", `${script}; ${IDLE}`, ...args], options);
  const said = String((await once(child.stdout, "data"))[0]).trim();
  return { child, said, identity: probe.identify(child.pid).identity };
}

test("identity is the machine, the boot, the PID and its creation time", async () => {
  const { identity } = await start("console.log()");
  expect(identity).toMatchObject({ host: expect.stringMatching(/^windows\/./), boot: expect.stringMatching(/^\d+$/) });
  expect(createProbe().scope).toEqual(probe.scope);
  const others = [{}, { start: String(BigInt(identity.start) + 1n) }, { boot: "1" }, { boot: "1", host: "other" }];
  expect(probe.checkAll(others.map((fields) => ({ ...identity, ...fields })))).toMatchObject([
    { verdict: "alive", verified: true },
    { verdict: "gone", proof: "pid-reused" },
    { verdict: "gone", proof: "rebooted" },
    { verdict: "unknown", cause: "other-host" },
  ]);
});

test("a process that has exited has ended, even while its parent holds its handle", async () => {
  const { child, identity } = await start("console.log()");
  expect(probe.signal(identity, "SIGKILL")).toEqual({ verdict: "sent" });
  // Node closes the handle only when its event loop turns.
  while (isAlive(child.pid));
  expect(probe.check(identity).verdict).toBe("gone");
  expect(probe.identify(child.pid).verdict).toBe("gone");
  expect(probe.tree({ roots: [probe.self()] }).members.map((it) => it.identity)).not.toContainEqual(identity);
  expect(child.exitCode ?? child.signalCode).toBeNull();
});

test("a process that denies all access is alive, and nothing more is claimed of it", async (context) => {
  const child = startProcess(windowsFixture("guarded"), [], { stdio: "pipe" });
  await once(child.stdout, "data");
  const found = probe.identify(child.pid);
  expect(found).toMatchObject({ verdict: "alive", verified: true });
  if (probe.environment(found.identity)) context.skip("this user has the right to debug any process");
  expect(probe.describe(found.identity)).toMatchObject({ name: "guarded", command: null, cwd: null });
  expect(probe.signal(found.identity, "SIGKILL")).toEqual({ verdict: "denied" });
});

test("a number beside a live PID is no process", () => {
  expect(probe.identify(process.pid + 1).verdict).not.toBe("alive");
  expect(probe.identify(2 ** 30)).toEqual({ verdict: "gone", proof: "no-such-process" });
});

test("no signal is invented", async () => {
  const { child, identity } = await start("console.log()");
  for (const name of ["SIGINT", "SIGHUP", "SIGSTOP"])
    expect(() => probe.signal(identity, name)).toThrow(/not a signal/);
  expect(isAlive(child.pid)).toBe(true);
});

test("a process's arguments, folder, environment and open files are read in any script", async () => {
  const cwd = join(scratchFolder(), "папка 字");
  mkdirSync(cwd);
  const args = ["a b", 'say "é"', "", "ends\\"];
  const before = Date.now();
  const script = 'fs.openSync("файл.txt", "w"); console.log()';
  const { child, identity } = await start(script, { args, cwd, env: { MARK: "знак=1" } });
  const description = probe.describe(identity);
  expect(description).toMatchObject({ name: "node", cwd });
  expect(description.command.slice(3)).toEqual(args);
  expect(Math.abs(description.startedAt - before)).toBeLessThan(60_000);
  expect(probe.environment(identity).MARK).toBe("знак=1");
  expect(probe.openFiles(identity)).toContain(join(cwd, "файл.txt"));
  expect(probe.terminal(identity)).toBeUndefined();
  expect(probe.named((name) => name === "node").map((it) => it.identity)).toContainEqual(identity);
  expect(probe.ancestors(child.pid)[0].identity).toEqual(probe.self());
  await killProcess(child.pid);
});

test("a tree holds descendants, and finds an orphan by its mark", async () => {
  const script = `console.log(child_process.spawn(process.execPath, ["-e", "${IDLE}"], { detached: true, stdio: "ignore" }).pid)`;
  const mark = String(Math.random());
  const { child, said, identity } = await start(script, { env: { MARK: mark } });
  onTestFinished(() => killProcess(Number(said)));
  const pidsOf = (query) => probe.tree(query).members.flatMap((it) => (it.name === "node" ? it.identity.pid : []));
  expect(pidsOf({ roots: [identity] })).toEqual([child.pid, Number(said)]);
  await killProcess(child.pid);
  expect(pidsOf({ roots: [identity] })).toEqual([]);
  expect(pidsOf({ roots: [identity], mark: `MARK=${mark}` })).toEqual([Number(said)]);
});

test("memory and CPU time come from the system", async () => {
  const script = "globalThis.kept = Buffer.alloc(100e6, 1); while (process.cpuUsage().user < 300e3); console.log()";
  const [usage] = probe.usage([(await start(script)).identity]);
  expect(usage.memoryBytes).toBeGreaterThan(100e6);
  expect(usage.cpuMs).toBeGreaterThan(250);
});

test("listening ports come from the system", async (context) => {
  const script = 'net.createServer().listen(0, "127.0.0.1", function () { console.log(String(this.address().port)) })';
  const { said, identity } = await start(script);
  const port = Number(said);
  const { listeners: unowned } = openProgram({}).ask("listeners", [0]).get(0);
  if (unowned.length > 0) {
    expect(unowned).toContainEqual({ address: "127.0.0.1", port });
    context.skip("Wine lists the socket, but not the process that owns it");
  }
  expect(probe.ports([identity, probe.self()])).toEqual([[port], []]);
  expect(probe.ports([identity], "::1")).toEqual([[]]);
});

test("without its program, the probe says that it cannot tell", async () => {
  const { identity } = await start("console.log()");
  const bare = createProbe({ programDirectory: scratchFolder() });
  expect(bare.check(identity)).toMatchObject({ verdict: "unknown", cause: "probe-failed" });
  expect(bare.tree({ roots: [identity] }).verdict).toBe("unknown");
  expect(bare.signal(identity, "SIGKILL").verdict).toBe("unknown");
});
