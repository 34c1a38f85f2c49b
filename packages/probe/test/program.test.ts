import { execFileSync } from "node:child_process";
import { hostname } from "node:os";
import { expect, test, vi } from "vitest";
import { createProbe } from "../src/index.js";
import { fakeKill } from "./fake-proc.js";

const START = "1741857307";
const row = (pid) => ({ pid, parent: 1, group: pid, session: pid, start: START, name: "node", paused: false });
const rows = (pids) => JSON.stringify(pids.map((pid) => row(Number(pid))));

function openMac({ machine = "0a1b", boot = "BOOT-1", processes = rows } = {}) {
  const run = vi.fn((_program, [, query, ...pids]) =>
    query === "scope" ? JSON.stringify([{ machine, boot }]) : processes(pids),
  );
  return { run, probe: createProbe({ platform: "darwin", run, kill: fakeKill("EPERM") }) };
}
const recorded = openMac().probe.identify(500).identity;

test("one run of the program answers for many processes, and a huge batch is split", () => {
  const { probe, run } = openMac();
  const identities = Array.from({ length: 2_001 }, (_, index) => ({ ...recorded, pid: index + 2 }));
  expect(new Set(probe.checkAll(identities).map(({ verdict }) => verdict))).toEqual(new Set(["alive"]));
  expect(run.mock.calls.map(([, args]) => args.length - 2)).toEqual([0, 2_000, 1]);
});

test.for([
  ["prints nothing", () => ""],
  ["prints an empty list", () => "[]"],
  ["is cut short", (pids) => rows([500, ...pids]).slice(0, -1)],
  ["fails", () => execFileSync("false")],
  ["has gone missing", () => execFileSync("/nonexistent/lifesign-probe")],
  ["hangs", () => execFileSync("sleep", ["600"], { timeout: 1 })],
])("when the program %s, the answer is unknown", ([, processes]) => {
  const { probe } = openMac({ processes });
  expect(probe.check(recorded)).toMatchObject({ verdict: "unknown", cause: "probe-failed" });
  expect(probe.tree({ roots: [recorded] })).toMatchObject({ verdict: "unknown", cause: "probe-failed" });
});

test("without its program, the probe says which file it lacks", () => {
  const probe = createProbe({ platform: "darwin", programDirectory: "/nonexistent" });
  const lacking = {
    verdict: "unknown",
    cause: "probe-failed",
    detail: expect.stringMatching(/lifesign-probe.*ENOENT/),
  };
  expect(probe.check(recorded)).toEqual(lacking);
  expect(probe.tree({ roots: [], mark: "JOB=1" })).toEqual(lacking);
  expect(probe.identify(process.pid)).toMatchObject({ verdict: "alive", verified: false });
});

test("a Mac is known by its hardware, so a reboot is proved whatever its name is by then", () => {
  expect(recorded.host).toMatch(/^mac\/[0-9a-f]{16}$/);
  expect(openMac({ boot: "BOOT-2" }).probe.check(recorded)).toEqual({ verdict: "gone", proof: "rebooted" });
  expect(openMac({ boot: "BOOT-2", machine: "ffff" }).probe.check(recorded)).toMatchObject({ cause: "other-host" });
});

test("an identity that was stored with a host name is still judged", () => {
  const stored = { host: hostname(), boot: "BOOT-1", pidNamespace: null, pid: 500, start: START };
  const renamed = { ...stored, host: "before-the-rename.local" };
  const alive = { verdict: "alive", paused: false, verified: true };
  expect(openMac().probe.checkAll([stored, renamed])).toEqual([alive, alive]);
  expect(openMac({ boot: "BOOT-2" }).probe.checkAll([stored, renamed])).toMatchObject([
    { verdict: "gone", proof: "rebooted" },
    { verdict: "unknown", cause: "other-host" },
  ]);
});

test("a listener on the very address takes the connection from a wildcard on the same port", () => {
  const listeners = [
    { pid: 11, listeners: [80, 81].map((port) => ({ address: "::", port })) },
    { pid: 12, listeners: [{ address: "127.0.0.1", port: 80 }] },
    { pid: 13, listeners: [{ address: "::1", port: 81 }] },
    { pid: 14, listeners: [], error: "denied" },
  ];
  const { probe, run } = openMac();
  const identities = listeners.map(({ pid }) => ({ ...recorded, pid }));
  const portsAt = (address) => run.mockReturnValueOnce(JSON.stringify(listeners)) && probe.ports(identities, address);
  expect(portsAt("127.0.0.1")).toMatchObject([[81], [80], [], { verdict: "unknown" }]);
  expect(portsAt("::1")).toMatchObject([[80], [], [81], { verdict: "unknown" }]);
});
