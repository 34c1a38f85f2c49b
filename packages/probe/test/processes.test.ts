import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { isAlive, killProcess, needs, scratchFolder, startProcess, until } from "@lifesign/testkit";
import { beforeEach, expect, onTestFinished, test } from "vitest";
import { createProbe } from "../src/index.js";

const probe = createProbe();
const alive = { verdict: "alive", paused: false, verified: true };
const stateOf = (pid) => readFileSync(`/proc/${pid}/stat`, "utf8").split(") ").at(-1)[0];

beforeEach((context) => needs(context, "linux"));

test("a process is alive, paused, resumed and gone in turn", async () => {
  const child = startProcess("sleep", ["600"]);
  const { identity } = probe.identify(child.pid);
  expect(probe.check(JSON.parse(JSON.stringify(identity)))).toEqual(alive);
  expect(probe.signal(identity, "SIGSTOP")).toEqual({ verdict: "sent" });
  await until("the stop", () => stateOf(child.pid) === "T");
  expect(probe.check(identity)).toEqual({ ...alive, paused: true });
  probe.signal(identity, "SIGCONT");
  expect(probe.check(identity)).toEqual(alive);
  probe.signal(identity, "SIGTERM");
  expect(await once(child, "exit")).toEqual([null, "SIGTERM"]);
  expect(probe.checkAll([identity, probe.self()])).toEqual([{ verdict: "gone", proof: "no-such-process" }, alive]);
});

test("a zombie is gone, and no member of its parent's tree", async () => {
  const parent = startProcess("sh", ["-c", "sleep 600 & echo $!; exec sleep 600"], { stdio: "pipe" });
  const pid = Number((await once(parent.stdout, "data"))[0]);
  const { identity } = probe.identify(pid);
  await until("the exec", () => readFileSync(`/proc/${parent.pid}/comm`, "utf8") === "sleep\n");
  await killProcess(pid);
  expect(stateOf(pid)).toBe("Z");
  expect(probe.check(identity)).toEqual({ verdict: "gone", proof: "zombie" });
  expect(probe.tree({ roots: [probe.identify(parent.pid).identity] }).members).toHaveLength(1);
});

test("a hostile name, argv and environment come back exactly", async () => {
  const cwd = scratchFolder();
  const name = "a) Z (1\n) Z 2";
  symlinkSync("/bin/sh", `${cwd}/${name}`);
  const env = { EMPTY: "", ODD: "a=b\nc é" };
  const args = ["-c", "echo; read line", "", "two words", ""];
  const child = startProcess(`${cwd}/${name}`, args, { cwd, env, argv0: "sh", stdio: "pipe" });
  await once(child.stdout, "data");
  const { identity, ...liveness } = probe.identify(child.pid);
  expect(liveness).toEqual(alive);
  expect(probe.describe(identity)).toEqual({ name, command: ["sh", ...args], cwd, startedAt: expect.any(Number) });
  expect(probe.environment(identity)).toEqual(env);
  expect(probe.environment({ ...identity, start: "1" })).toBeUndefined();
});

test("a rewritten title is not followed by empty arguments", async () => {
  const { pid } = startProcess(process.execPath, ["-e", "process.title = 'server'; setInterval(() => {}, 1e3)"]);
  const { identity } = probe.identify(pid);
  await until("the new title", () => probe.describe(identity).command?.[0] === "server");
  expect(probe.describe(identity).command).toEqual(["server"]);
});

test("ancestors start with the parent", () => {
  const ancestors = probe.ancestors(startProcess("sleep", ["600"]).pid);
  expect(ancestors[0].identity).toEqual(probe.self());
  expect(ancestors[1].identity.pid).toBe(process.ppid);
});

test("a thread is not a process", () => {
  const thread = Number(readdirSync("/proc/self/task").find((id) => Number(id) !== process.pid));
  expect(probe.identify(thread)).toEqual({ verdict: "gone", proof: "no-such-process" });
  expect(probe.check({ ...probe.self(), pid: thread })).toEqual({ verdict: "gone", proof: "pid-reused" });
});

test("a process outlives its main thread", async (context) => {
  needs(context, "cc");
  const program = `${scratchFolder()}/threads`;
  execFileSync("cc", ["-pthread", "-o", program, fileURLToPath(new URL("fixtures/threads.c", import.meta.url))]);
  const child = startProcess(program, [], { stdio: "pipe", env: { JOB: "1" } });
  const { identity } = probe.identify(child.pid);
  child.stdin.end();
  await until("the main thread to exit", () => stateOf(child.pid) === "Z");
  expect(probe.check(identity)).toEqual(alive);
  expect(probe.environment(identity)).toEqual({ JOB: "1" });
  probe.signal(identity, "SIGSTOP");
  await until("the pause to show", () => probe.check(identity).paused);
});

test("under strace a busy process is not paused, and a stopped one is", async (context) => {
  needs(context, "strace");
  const script = "echo $$; while :; do : </dev/null; done";
  const tracer = startProcess("strace", ["-o", "/dev/null", "sh", "-c", script], { stdio: "pipe" });
  const pid = Number((await once(tracer.stdout, "data"))[0]);
  onTestFinished(async () => void (isAlive(pid) && (await killProcess(pid))));
  const { identity } = probe.identify(pid);
  await until("a tracing stop", () => stateOf(pid) === "t");
  // The reads are not atomic, so a rare sample may catch both processes at rest.
  const paused = Array.from({ length: 300 }, () => probe.check(identity)).filter((liveness) => liveness.paused);
  expect(paused.length).toBeLessThan(30);
  probe.signal(identity, "SIGSTOP");
  await until("the pause to show", () => probe.check(identity).paused);
});
