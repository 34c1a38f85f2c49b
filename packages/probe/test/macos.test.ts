import { execFileSync } from "node:child_process";
import { needs, startProcess } from "@lifesign/testkit";
import { expect, test, vi } from "vitest";
import { createProbe } from "../src/index.js";
import { fakeKill } from "./fake-proc.js";

const BOOT = "0A1B2C3D-1111-2222-3333-444455556666\n";
const TABLE = `    1     0     1 Ss   Mon Mar  3 08:00:00 2025     launchd         
  500     1   500 Ss   Thu Mar 13 09:15:07 2025     Code Helper (Ren
  501   500   500 T+   Thu Mar 13 09:15:08 2025     node            
  502   500   500 Z    Thu Mar 13 09:15:09 2025     sh              
  503     1   500 S    Thu Mar 13 09:15:10 2025     sleep           
  504     1   504 S    Thu Mar 13 09:15:11 2025     server          
  505     1   505 S    Thu Mar 13 09:15:12 2025     grep            
  506     1   506 Z    -                            old             
`;
const COMMANDS = "  504 server --port 80\n  505 grep JOB=1\n";
const ENVIRONMENTS = "  504 server --port 80 HOME=/Users/a b JOB=1\n  505 grep JOB=1 JOB=12\n";

function openMac(table = () => TABLE, kill = fakeKill("ESRCH")) {
  const run = vi.fn((program, args) => {
    if (program.endsWith("sysctl")) return BOOT;
    if (!args.includes("command=")) return table();
    return args.includes("-E") ? ENVIRONMENTS : COMMANDS;
  });
  return { run, probe: createProbe({ platform: "darwin", run, kill }) };
}
const identityOf = (pid) => openMac().probe.identify(pid).identity;
const pids = (tree) => tree.members.map((entry) => entry.identity.pid).sort();

test("one ps, in a pinned locale and time zone, answers for many processes", () => {
  const { probe, run } = openMac();
  const leader = identityOf(500);
  const zombie = { ...leader, pid: 502, start: String(Number(leader.start) + 2) };
  expect(probe.checkAll([leader, identityOf(501), zombie, { ...leader, pid: 503 }, { ...leader, pid: 9 }])).toEqual([
    { verdict: "alive", paused: false, verified: true },
    { verdict: "alive", paused: true, verified: true },
    { verdict: "gone", proof: "zombie" },
    { verdict: "gone", proof: "pid-reused" },
    { verdict: "gone", proof: "no-such-process" },
  ]);
  const pinned = { env: { LC_ALL: "C", TZ: "UTC0" }, timeout: 5000 };
  expect(run.mock.calls).toEqual([
    ["/usr/sbin/sysctl", expect.any(Array), pinned],
    ["/bin/ps", expect.any(Array), pinned],
  ]);
  expect(probe.describe(leader)).toMatchObject({
    name: "Code Helper (Ren",
    startedAt: Date.UTC(2025, 2, 13, 9, 15, 7),
  });
});

test("the group stands in for the session, and an argument is not a mark", () => {
  const { probe } = openMac();
  expect(pids(probe.tree({ roots: [], session: identityOf(500) }))).toEqual([500, 501, 503]);
  expect(pids(probe.tree({ roots: [], mark: "JOB=1" }))).toEqual([504]);
  expect(probe.environment(identityOf(504))).toEqual({ HOME: "/Users/a b", JOB: "1" });
});

test.for([
  ["is empty", () => ""],
  ["is torn", () => TABLE.slice(0, 100)],
  ["is in another locale", () => "  500     1   500 Ss   Do 13 Mär 09:15:07 2025 node\n"],
  ["has an unknown month", () => TABLE.replace("Mar 13", "Mrz 13")],
  ["fails", () => execFileSync("false")],
  ["is missing", () => execFileSync("/nonexistent/ps")],
  ["hangs", () => execFileSync("sleep", ["600"], { timeout: 1 })],
])("when ps %s, the answer is unknown", ([, table]) => {
  const { probe } = openMac(table, fakeKill("EPERM"));
  expect(probe.check(identityOf(500))).toMatchObject({ verdict: "unknown", cause: "probe-failed" });
  expect(probe.tree({ roots: [identityOf(500)] })).toMatchObject({ verdict: "unknown", cause: "probe-failed" });
});

test("the local ps accepts the arguments, and its output is understood", (context) => {
  needs(context, "ps");
  const run = (program, args, options) =>
    program.endsWith("sysctl") ? BOOT : execFileSync(program, args, { ...options, encoding: "utf8" });
  const { pid } = startProcess("sleep", ["600"]);
  const [parent] = createProbe({ platform: "darwin", run }).ancestors(pid);
  expect(parent.identity.pid).toBe(process.pid);
});
