import { mkdirSync, rmSync } from "node:fs";
import { expect, test } from "vitest";
import { createProbe, ProbeError } from "../src/index.js";
import { fakeKill, fakeProc, statLine } from "./fake-proc.js";

// Above any real PID, so never the test's own.
const pid = 5_000_000;
const alive = { verdict: "alive", paused: false, verified: true };
const unknown = (cause) => ({ verdict: "unknown", cause, detail: expect.any(String) });

function recorded() {
  const proc = fakeProc({ pid });
  return { proc, identity: proc.open().identify(pid).identity };
}

test("a stepped clock moves the displayed start but not the identity", () => {
  const { proc, identity } = recorded();
  expect(proc.open().describe(identity).startedAt).toBe(1700000050000);
  proc.write("stat", "btime 1700003600\n");
  expect(proc.open().check(identity)).toEqual(alive);
  expect(proc.open().describe(identity).startedAt).toBe(1700003650000);
});

test("after a reboot, a process with the same PID and start is a stranger", () => {
  const { proc, identity } = recorded();
  proc.write("sys/kernel/random/boot_id", "second-boot\n");
  proc.write(`${pid}/environ`, "JOB=1\0");
  const kill = fakeKill();
  const probe = proc.open(kill);
  expect(probe.signal(identity, "SIGKILL")).toEqual({ verdict: "gone", proof: "rebooted" });
  expect(probe.tree({ roots: [identity], session: identity, mark: "JOB=1" }).members).toEqual([]);
  expect(kill).not.toHaveBeenCalled();
});

test("one boot id is one kernel, whatever the host is called", () => {
  const { proc, identity } = recorded();
  expect(proc.open().check({ ...identity, host: "container" })).toEqual(alive);
});

test.for([
  [{ host: "elsewhere", boot: "other" }, "other-host"],
  [{ host: "elsewhere", boot: null }, "other-host"],
  [{ pidNamespace: "pid:[2]" }, "other-namespace"],
  [{ boot: null }, "probe-failed"],
  [{ pidNamespace: null }, "probe-failed"],
  [{ boot: undefined }, "probe-failed"],
  [{ boot: "" }, "probe-failed"],
  [{ start: 5000 }, "probe-failed"],
  [{ start: "" }, "probe-failed"],
])("an identity with %o proves nothing and is not signalled", ([change, cause]) => {
  const { proc, identity } = recorded();
  const kill = fakeKill("ESRCH");
  const probe = proc.open(kill);
  const changed = { ...identity, ...change };
  expect(probe.check(changed)).toEqual(unknown(cause));
  expect(probe.signal(changed, "SIGKILL")).toEqual(unknown(cause));
  expect(probe.tree({ roots: [changed] })).toEqual(unknown(cause));
  expect(kill).not.toHaveBeenCalled();
});

test("an unreadable boot id proves no reboot, and verifies nothing", () => {
  const { proc, identity } = recorded();
  rmSync(`${proc.root}/sys`, { recursive: true });
  expect(proc.open().check(identity)).toEqual(unknown("probe-failed"));
  expect(proc.open().check({ ...identity, boot: null })).toEqual({ ...alive, verified: false });
});

test("two observers without /proc are not taken to share a namespace", () => {
  const probe = createProbe({ platform: "linux", procRoot: "/nonexistent", kill: fakeKill("ESRCH") });
  expect(probe.check({ ...probe.scope, pid, start: null })).toEqual(unknown("probe-failed"));
});

test("a foreign /proc is noticed even when our PID is the same in it", () => {
  const { proc, identity } = recorded();
  proc.write("self/status", `Name:\tnode\nNSpid:\t${process.pid}\t${process.pid}\n`);
  expect(proc.open(fakeKill()).check({ ...identity, start: "1" })).toEqual({ ...alive, verified: false });
});

test.for([
  ["ESRCH", { verdict: "gone", proof: "no-such-process" }],
  ["EPERM", unknown("hidden")],
  [undefined, unknown("hidden")],
  ["ENOSYS", unknown("probe-failed")],
])("a missing entry is judged by signal 0 giving %s", ([errno, verdict]) => {
  const { proc, identity } = recorded();
  rmSync(`${proc.root}/${pid}`, { recursive: true });
  expect(proc.open(fakeKill(errno)).check(identity)).toEqual(verdict);
});

test("a torn start time is not PID reuse", () => {
  const { proc, identity } = recorded();
  proc.write(`${pid}/stat`, statLine({ pid }).replace(/(?<= 50)00 .*\n/, ""));
  expect(proc.open(fakeKill()).check(identity)).toEqual(unknown("probe-failed"));
});

test("a tree with an entry that fails to read is unknown, not short", () => {
  const { proc, identity } = recorded();
  mkdirSync(`${proc.root}/${pid + 1}/stat`, { recursive: true });
  expect(proc.open().tree({ roots: [identity] })).toEqual(unknown("probe-failed"));
});

test("a process older than the holder of its parent's PID is not that holder's child", () => {
  const probe = fakeProc({ pid }, { pid: pid + 1, parent: pid, start: "10" }).open();
  expect(probe.tree({ roots: [probe.identify(pid).identity] }).members).toHaveLength(1);
  expect(probe.ancestors(pid + 1)).toEqual([]);
});

test("a cycle of parents ends", () => {
  const probe = fakeProc({ pid, parent: pid + 1 }, { pid: pid + 1, parent: pid }).open();
  expect(probe.tree({ roots: [probe.identify(pid).identity] }).members).toHaveLength(2);
  expect(probe.ancestors(pid)).toHaveLength(1);
});

test("an identity without a start is unverified, and gets no signal", () => {
  const { proc, identity } = recorded();
  const kill = fakeKill();
  const probe = proc.open(kill);
  const weak = { ...identity, start: null };
  expect(probe.check(weak)).toEqual({ ...alive, verified: false });
  expect(probe.signal(weak, "SIGTERM")).toEqual(unknown("probe-failed"));
  expect(probe.tree({ roots: [weak] })).toEqual(unknown("probe-failed"));
  expect(kill).not.toHaveBeenCalled();
});

test("on other systems signal 0 is weak evidence", () => {
  const open = (errno?) => createProbe({ platform: "freebsd", kill: fakeKill(errno) });
  const { identity } = open().identify(pid);
  expect(open("EPERM").check(identity)).toEqual({ ...alive, verified: false });
  expect(open("ESRCH").check(identity)).toEqual({ verdict: "gone", proof: "no-such-process" });
  expect(open().signal(identity, "SIGTERM")).toEqual(unknown("probe-failed"));
  expect(open().tree({ roots: [identity] })).toEqual(unknown("probe-failed"));
});

test.for([0, -1, 1.5, 2 ** 31, Number.NaN, "12"])("%o is refused as a PID", (bad) => {
  const { proc, identity } = recorded();
  const probe = proc.open();
  const wrong = { ...identity, pid: bad };
  expect(() => probe.identify(bad)).toThrow(ProbeError);
  expect(() => probe.tree({ roots: [], session: wrong })).toThrow(ProbeError);
  expect(() => probe.signal(wrong, "SIGKILL")).toThrow(expect.objectContaining({ code: "INVALID_PID" }));
});

test("a wrong signal or mark is refused", () => {
  const { proc, identity } = recorded();
  expect(() => proc.open().signal(identity, "TERM")).toThrow(expect.objectContaining({ code: "INVALID_SIGNAL" }));
  expect(() => proc.open().tree({ roots: [], mark: "" })).toThrow(expect.objectContaining({ code: "INVALID_MARK" }));
});
