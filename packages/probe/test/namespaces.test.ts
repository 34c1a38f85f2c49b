import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { cleanEnvironment, isAlive, needs, scratchFolder, startProcess } from "@lifesign/testkit";
import { beforeEach, expect, test } from "vitest";
import { createProbe } from "../src/index.js";

const probe = createProbe();
const unknown = (cause) => ({ verdict: "unknown", cause, detail: expect.any(String) });
const blind = (cause) => ({ check: unknown(cause), signal: unknown(cause), tree: unknown(cause) });
const node = (name) => [process.execPath, fileURLToPath(new URL(`fixtures/${name}.mjs`, import.meta.url))];
const ask = (identity) => [...node("ask"), JSON.stringify(identity)];
const afterMount = (mount) => ["unshare", "-m", "sh", "-c", `${mount} && exec "$@"`, "sh"];
// Keeps root's access to files, so that it can load Node wherever that is installed.
const unprivileged = [
  "setpriv",
  "--regid=65533",
  "--clear-groups",
  "--bounding-set=-kill,-sys_ptrace",
  "--inh-caps=-all",
];

async function run(program, ...args) {
  const { stdout } = await promisify(execFile)(program, args, { env: cleanEnvironment(scratchFolder()) });
  return JSON.parse(stdout);
}

const startSleeper = (options?) => probe.identify(startProcess("sleep", ["600"], options).pid).identity;
const startOtherUsersSleeper = () => startSleeper({ uid: 65534, gid: 65534, cwd: "/" });

beforeEach((context) => needs(context, "namespaces"));

test("the stranger who gets a PID is left alone, and so is PID 1", async () => {
  const reused = { verdict: "gone", proof: "pid-reused" };
  expect(await run("unshare", "-pfm", "--mount-proc", "--kill-child", ...node("reuse"))).toEqual({
    pids: [500, 500],
    check: reused,
    signal: reused,
    tree: { verdict: "listed", members: [], doubtful: [] },
    described: null,
    init: { verdict: "denied" },
    strangerEndedBy: "SIGTERM",
  });
});

test("an observer in another PID namespace cannot tell", async () => {
  expect(await run("unshare", "-pfm", "--mount-proc", ...ask(startSleeper()))).toEqual(blind("other-namespace"));
});

test("shifted start ticks in another time namespace are not PID reuse", async () => {
  expect(await run("unshare", "-fT", "--boottime=9999", ...ask(startSleeper()))).toEqual(blind("other-namespace"));
});

test("a /proc from another PID namespace is not believed", async () => {
  expect(await run("unshare", "-pf", "--kill-child", ...node("foreign-proc"))).toMatchObject({
    found: { verdict: "alive", verified: false, identity: { start: null } },
    signal: unknown("probe-failed"),
    tree: unknown("probe-failed"),
    afterwards: { verdict: "gone", proof: "no-such-process" },
  });
});

test.for([1, 2])("hidepid=%i hides a process without ending it", async (level, context) => {
  needs(context, "setpriv");
  // Before Linux 5.8, hidepid would change the real /proc too. The subset= option fails there, and stops the test first.
  const mount = `mount -t proc -o subset=pid proc /proc && umount /proc && mount -t proc -o hidepid=${level} proc /proc`;
  expect(await run(...afterMount(mount), ...unprivileged, ...ask(startOtherUsersSleeper()))).toEqual(blind("hidden"));
});

test("EPERM denies the signal, and a mismatched start outranks it", async (context) => {
  needs(context, "setpriv");
  const identity = startOtherUsersSleeper();
  expect(await run(...unprivileged, ...ask(identity))).toMatchObject({
    check: { verdict: "alive", verified: true },
    signal: { verdict: "denied" },
  });
  const { check } = await run(...unprivileged, ...ask({ ...identity, start: "1" }));
  expect(check).toEqual({ verdict: "gone", proof: "pid-reused" });
  expect(isAlive(identity.pid)).toBe(true);
});

test("a clone with the same machine id and another name is another host", async () => {
  const rename = ["unshare", "-u", "sh", "-c", 'echo clone >/proc/sys/kernel/hostname && exec "$@"', "sh"];
  expect(await run(...rename, ...ask({ ...startSleeper(), boot: "other" }))).toEqual(blind("other-host"));
});

test("ports are unknown, not none, where the table of sockets is hidden", async () => {
  const probeUrl = new URL("../dist/index.js", import.meta.url).href;
  const script = `const probe = (await import("${probeUrl}")).createProbe(); console.log(JSON.stringify(probe.ports([probe.self()])))`;
  const [program, ...hidden] = afterMount("mount -t proc -o subset=pid proc /proc");
  const [ports] = await run(program, ...hidden, process.execPath, "--input-type=module", "-e", script);
  expect(ports).toMatchObject({ verdict: "unknown" });
});
