import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { reconcile } from "../src/index.js";
import { JOB_RULES } from "../src/rules/job.js";
import { NOMAD_RULES } from "../src/rules/nomad.js";
import { PROCESS_RULES } from "../src/rules/process.js";
import { EMPTY_REPORT } from "./worlds.js";

const identity = { host: "h", boot: "b", pidNamespace: "n", pid: 42, start: "7" };
const alive = { verdict: "alive", paused: false, verified: true };
const paused = { ...alive, paused: true };
const gone = { verdict: "gone", proof: "no-such-process" };
const rebooted = { verdict: "gone", proof: "rebooted" };
const unknown = { verdict: "unknown", detail: "it is in another PID namespace" };
const tree = (members = [], doubtful = []) => ({ verdict: "listed", members, doubtful });
const code = (code) => ({ code, signal: null });
const signal = (signal) => ({ code: null, signal });

const FRESH = { startedAt: null, process: null, state: "starting", ending: null };
const REPORT = { ...EMPTY_REPORT, process: identity, startedAt: 10 };
const NOTHING_LEFT = { noReport: null, keeper: gone, process: gone, tree: tree(), stopRequested: false };

const nomad = (verdict, rest = {}) => ({ nomad: { verdict, node: "one", detail: "a drain", ...rest } });
const over = (exit, rest = {}) =>
  nomad("ended", { ran: true, exit, endedAt: 20, stop: null, oomKilled: false, ...rest });
const job = (report, rest = {}) => ({ job: { ...NOTHING_LEFT, report: { ...REPORT, ...report }, ...rest } });
const kept = (report, process = alive) => job(report, { keeper: alive, process, tree: null });
const exited = (exit, cause?, rest?) => job({ exit, endedAt: 20, stop: cause ? { cause } : null }, rest);
const leftKilled = (exitCode, rest?) =>
  job({ exit: code(exitCode), endedAt: 20, leftoverKilled: { signal: "SIGKILL" } }, rest);
const unreported = (cause, rest = {}) => ({
  job: { ...NOTHING_LEFT, process: null, report: null, noReport: { cause, detail: `its report is ${cause}` }, ...rest },
});
const ending = {
  outcome: "failed",
  exitCode: 3,
  signal: null,
  endedAt: 20,
  noticedAt: 30,
  reason: "It exited with code 3.",
};

// biome-ignore format: one case a line
const sighted = (verdict, rest = {}) => ({ source: { verdict, detail: `it is ${verdict}`, ...rest } });
const status = (exitCode, rest = {}) => ({ status: { word: "executed", exitCode, endedAt: null, ...rest } });

const CASES = [
  ["already-ended", "failed", "code 3", { process: alive }, { ending }],
  ["start-failed", "not-started", "ENOENT", job({ startError: { step: "exec", cause: "ENOENT" }, endedAt: 20 })],
  ["exit-recorded", "succeeded", "code 0", exited(code(0))],
  ["exit-recorded", "failed", "code 137", exited(code(137))],
  ["exit-recorded", "failed", "last command", exited(code(1), null, { shell: true })],
  ["exit-recorded", "killed", "did not send", exited(signal("SIGKILL"), null, { signalsSent: ["SIGHUP"] })],
  [
    "exit-recorded",
    "killed",
    "possibly for lack of memory",
    job({ exit: signal("SIGKILL"), endedAt: 20, oomKills: 1 }),
  ],
  ["exit-recorded", "killed", "from outside", exited(signal("SIGTERM"), "keeper-signal")],
  ["exit-recorded", "killed", "cut short", exited(code(0), "keeper-signal")],
  ["exit-recorded", "failed", "from outside", exited(code(1), "keeper-signal")],
  ["exit-recorded", "killed", "left running was ended by SIGKILL", leftKilled(0)],
  ["exit-recorded", "stopped", "asked to send", leftKilled(0, { signalsSent: ["SIGKILL"] })],
  ["exit-recorded", "failed", "code 2", leftKilled(2)],
  [
    "exit-recorded",
    "succeeded",
    "the niceness and the nofile limit",
    job({ exit: code(0), endedAt: 20, unrestored: ["nice", "limit.nofile"] }),
  ],
  ["exit-recorded", "stopped", "on request", exited(code(1), "request")],
  ["exit-recorded", "stopped", "asked to send", exited(signal("SIGHUP"), null, { signalsSent: ["SIGHUP"] })],
  ["exit-recorded", "timed-out", "timeout", exited(code(0), "timeout")],
  ["exit-recorded", "succeeded", "left behind", exited(code(0), "leftovers")],
  ["keeper-alive", "starting", "not yet confirmed", kept({ startedAt: null })],
  ["keeper-alive", "running", "are alive", kept({})],
  ["keeper-alive", "running", "may end with the app", job({}, { keeper: alive, process: alive, confined: true })],
  ["keeper-alive", "running", "cannot be seen", kept({}, unknown)],
  ["keeper-alive", "running", "has exited", kept({ exit: code(0) }, gone)],
  ["keeper-alive", "paused", "suspended", kept({}, paused)],
  ["keeper-alive", "stopping", "timeout", kept({ stop: { cause: "timeout" } })],
  ["keeper-alive", "stopping", "yet to record", kept({}, gone)],
  ["alive-without-keeper", "running", "keeper has died", job({}, { process: alive })],
  ["alive-without-keeper", "paused", "keeper cannot be seen", job({}, { process: paused, keeper: unknown })],
  ["alive-without-keeper", "running", "that it started", job({}, { tree: tree([43]) })],
  ["not-proved-gone", "unknown", "namespace", job({}, { keeper: unknown })],
  ["not-proved-gone", "unknown", "not looked for", job({}, { tree: null })],
  ["not-proved-gone", "unknown", "may or may not", job({}, { tree: tree([], [43]) })],
  ["not-proved-gone", "unknown", "unreadable", unreported("unreadable")],
  ["exit-seen-before-keeper-died", "failed", "may be incomplete", job({ exit: code(3) })],
  ["never-started", "not-started", "interrupted", unreported("not-written")],
  ["gone-without-result", "lost", "keeper died first", job({})],
  ["gone-without-result", "lost", "after a stop was requested", job({}, { stopRequested: true })],
  ["gone-without-result", "lost", "restarted", unreported("not-written", { keeper: rebooted })],
  ["gone-without-result", "lost", "damaged", unreported("damaged")],
  ["nomad-saw-exit", "succeeded", "exited with code 0 on one", over(code(0))],
  ["nomad-saw-exit", "failed", "code 137", over(code(137))],
  ["nomad-saw-exit", "killed", "ran out of memory", over(signal("SIGKILL"), { oomKilled: true })],
  ["nomad-saw-exit", "killed", "so it was cut short", over({ code: 0, signal: null }, { stop: "nomad" })],
  ["nomad-saw-exit", "killed", "Nomad stopped it (a drain)", over(signal("SIGTERM"), { stop: "nomad" })],
  ["nomad-saw-exit", "stopped", "on request", over(code(1), { stop: "request" })],
  ["nomad-saw-exit", "timed-out", "at its timeout", over(code(0), { timeout: "reached" })],
  ["nomad-saw-exit", "lost", "perhaps at its timeout", over(code(0), { timeout: "unproven" })],
  ["nomad-saw-exit", "killed", "perhaps at its timeout", over(signal("SIGTERM"), { timeout: "unproven" })],
  ["nomad-saw-exit", "stopped", "asked to send", over(signal("SIGHUP"), { signalSent: true })],
  ["nomad-ended-without-exit", "lost", "without seeing it exit", over(null, { stop: "request" })],
  ["nomad-ended-without-exit", "stopped", "before it started", over(null, { ran: false, stop: "request" })],
  ["nomad-ended-without-exit", "not-started", "not started on one", over(null, { ran: false })],
  ["nomad-present", "queued", "No room.", nomad("present", { state: "queued", detail: "No room" })],
  ["nomad-unanswered", "unknown", "Cannot tell", nomad("unknown", { awaitedSince: -90_000 })],
  ["nomad-awaited", "starting", "does not have it yet", nomad("absent", { awaitedSince: 0 })],
  ["nomad-collected", "lost", "never arrived", nomad("absent", { awaitedSince: -90_000 })],
  ["nomad-collected", "lost", "collected it before", nomad("absent")],
  ["nomad-collected", "lost", "collected 3 of its runs", nomad("absent", { runs: 3 })],
  ["stop-confirmed", "stopped", "on request", { process: gone, stop: "confirmed" }],
  ["agent-closed", "closed", "orderly", { process: gone, agent: { status: { closedAt: 20 } } }],
  ["stop-under-way", "stopping", "being carried out", { process: gone, stop: "under-way" }],
  ["exit-footer", "failed", "footer", { ...sighted("present"), footer: { exitCode: 3, endedAt: 20 } }],
  ["source-saw-exit", "killed", "SIGKILL", sighted("exited", { exitCode: null, signal: "SIGKILL" })],
  ["source-saw-exit", "failed", "out of memory", sighted("exited", { exitCode: 137, oomKilled: true })],
  ["status-finished", "succeeded", "code 0", sighted("present", status(0))],
  ["status-finished", "closed", "orderly", sighted("absent", status(null, { orderly: true }))],
  ["source-present", "running", "although", sighted("present", status(null))],
  ["source-present", "running", "although", sighted("present", status(1, { provisional: true }))],
  ["source-unanswered", "unknown", "Cannot tell", sighted("unknown", status(null))],
  ["start-up-grace", "starting", "90 s", sighted("absent", { awaitedSince: 0 })],
  ["source-gone", "lost", "never seen", sighted("absent", { awaitedSince: 0, ...status(null) })],
  ["source-gone", "stopped", "on request", { ...sighted("absent"), stop: "confirmed" }],
  ["process-probed", "running", "is alive", { process: alive, stop: "confirmed" }],
  ["process-probed", "running", "could not be verified", { process: { ...alive, verified: false } }],
  ["process-probed", "paused", "suspended", { process: paused }],
  ["process-probed", "unknown", "namespace", { process: unknown }],
  ["process-probed", "lost", "another process", { process: { verdict: "gone", proof: "pid-reused" } }],
  ["no-evidence", "unknown", "no evidence", {}],
];

const IN_ORDER = [
  "already-ended",
  ...[...JOB_RULES, ...NOMAD_RULES, ...PROCESS_RULES].map(({ name }) => name),
  "no-evidence",
];

for (const [rule, status, reason, evidence, record] of CASES) {
  test(`${rule} finds ${status}: ${reason}`, () => {
    const { verdict } = reconcile({ ...FRESH, ...record }, { now: 99, ...evidence });
    expect([verdict.rule, verdict.outcome ?? verdict.state]).toEqual([rule, status]);
    expect(verdict.reason).toContain(reason);
  });
}

test("a plan holds what was learnt, and tells the end from the moment it was noticed", () => {
  expect(reconcile(FRESH, { now: 30, ...exited(code(3)) }).plan.set).toEqual({
    state: "ended",
    startedAt: 10,
    process: identity,
    ending,
  });
});

test("each rule for jobs and processes has a case here", () => {
  expect([...new Set(CASES.map(([rule]) => rule))]).toEqual(IN_ORDER);
});

test("docs/verdicts.md lists every rule, in order", () => {
  const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");
  const table = read("../../../docs/verdicts.md").split("\n## Rules\n")[1].split("\n## ")[0];
  const documented = [...table.matchAll(/^\| `([a-z-]+)` /gm)].map(([, name]) => name);
  const sources = readdirSync(new URL("../src", import.meta.url), { recursive: true }).filter((file) =>
    file.endsWith(".ts"),
  );
  const code = sources.map((file) => read(`../src/${file}`)).join("\n");
  const defined = [...code.matchAll(/\b(?:name: |rule: |rule\(\s*)"([a-z-]+)"/g)].map(([, name]) => name);

  expect(documented.toSorted()).toEqual(defined.toSorted());
  expect(documented.filter((name) => IN_ORDER.includes(name))).toEqual(IN_ORDER);
});
