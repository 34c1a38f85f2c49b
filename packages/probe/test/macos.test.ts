// The probe's program for macOS, on real processes. On Linux it is built with the test kit's stand-in.
import { once } from "node:events";
import { closeSync, openSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { killProcess, macosProbeOptions, scratchFolder, startProcess, until } from "@lifesign/testkit";
import { expect, onTestFinished, test } from "vitest";
import { createProbe } from "../src/index.js";

const IDLE = "console.log('ready'); setInterval(() => {}, 1000)";

async function startNode(context, { script = "", args = [], ...options } = {}) {
  const probe = createProbe(macosProbeOptions(context));
  const child = startProcess(process.execPath, ["-e", `${script};${IDLE}`, ...args], { stdio: "pipe", ...options });
  await once(child.stdout, "data");
  return { probe, child, identity: probe.identify(child.pid).identity };
}

test("a process is alive, paused and gone, and is not its PID's earlier holder", async (context) => {
  const { probe, child, identity } = await startNode(context);
  expect(Math.abs(Number(identity.start) - Date.now() / 1000)).toBeLessThan(60);
  expect(probe.checkAll([identity, { ...identity, start: "1" }])).toEqual([
    { verdict: "alive", paused: false, verified: true },
    { verdict: "gone", proof: "pid-reused" },
  ]);
  expect(probe.signal(identity, "SIGSTOP")).toEqual({ verdict: "sent" });
  await until("it to pause", () => probe.check(identity).paused);
  await killProcess(child.pid);
  expect(probe.check(identity).verdict).toBe("gone");
});

test("arguments, variables and the folder are exact, whatever they hold", async (context) => {
  const cwd = scratchFolder();
  const args = ["two words", "", 'q"uo\\te', "line\nbreak", "größe ✓", "JOB=1", ""];
  const env = { HOME: "/Users/a b", NOTE: "x JOB=1" };
  const { probe, identity } = await startNode(context, { args, cwd, env });
  expect(probe.describe(identity)).toMatchObject({ name: "node", cwd });
  expect(probe.describe(identity).command.slice(3)).toEqual(args);
  expect(probe.environment(identity)).toEqual(env);
});

test("a title stands for the name and the arguments", async (context) => {
  const { probe, identity } = await startNode(context, { script: "process.title = 'npm run a/b'", env: { A: "1" } });
  expect(probe.describe(identity)).toMatchObject({ name: "npm run a/b", command: ["npm run a/b"] });
  expect(probe.environment(identity)).toEqual({ A: "1" });
});

test("a system program's environment is unknown, not empty, and its session still finds it", async (context) => {
  const probe = createProbe(macosProbeOptions(context));
  const script = "set -m; (sleep 600 & echo $!); exec sleep 600";
  const shell = startProcess("/bin/bash", ["-c", script], { detached: true, stdio: "pipe", env: { JOB: "hidden" } });
  const orphan = Number((await once(shell.stdout, "data"))[0]);
  onTestFinished(() => killProcess(orphan));
  const leader = probe.identify(shell.pid).identity;
  // On a Mac with System Integrity Protection turned off, it can be read.
  expect([undefined, ...(process.platform === "darwin" ? ["hidden"] : [])]).toContain(probe.environment(leader)?.JOB);
  expect(probe.environment(leader)).not.toEqual({});
  const { members } = probe.tree({ roots: [], session: leader });
  expect(members.find(({ identity }) => identity.pid === orphan)).toMatchObject({ sessionId: shell.pid });
});

test("ports, open files, children and CPU time are read", async (context) => {
  const { probe, child } = await startNode(context);
  const server = createServer().listen(0, "127.0.0.1");
  const path = join(scratchFolder(), "open file");
  const file = openSync(path, "w");
  onTestFinished(() => void server.close(() => closeSync(file)));
  await once(server, "listening");
  const self = probe.self();
  const { port } = server.address();
  expect([undefined, "127.0.0.1", "::1"].map((at) => probe.ports([self], at)[0].includes(port))).toEqual([
    true,
    true,
    false,
  ]);
  expect(probe.openFiles(self)).toContain(path);
  expect(probe.childPids(self)).toContain(child.pid);
  const { user, system } = process.cpuUsage();
  const [{ cpuMs, memoryBytes }] = probe.usage([self]);
  // A count of ticks taken for nanoseconds would be 40 times too small.
  expect(cpuMs).toBeGreaterThan((user + system) / 1000 / 2);
  expect(memoryBytes).toBeGreaterThan(2 ** 20);
});
