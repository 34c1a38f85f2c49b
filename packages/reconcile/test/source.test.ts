import fc from "fast-check";
import { expect, test } from "vitest";
import { reconcile, START_UP_GRACE_MS } from "../src/index.js";
import * as any from "./arbitraries.js";

const holds = (...property) => fc.assert(fc.property(...property), { seed: 5, numRuns: 300 });
const verdictOf = (record, evidence) => reconcile(record, evidence).verdict;
const codesIn = ({ footer, source }) => [footer?.exitCode, source.exitCode, source.status?.exitCode];
const hasResult = (evidence) => codesIn(evidence).some((code) => code != null) || Boolean(evidence.source.signal);

test("without a result, only a source's proof of absence ends a session", () => {
  holds(any.liveRecord, any.watched, (record, evidence) => {
    fc.pre(!hasResult(evidence) && ["present", "unknown"].includes(evidence.source.verdict));
    const { verdict, plan } = reconcile(record, evidence);
    expect(verdict.state).not.toBe("ended");
    if (evidence.source.verdict === "unknown" && !evidence.stop) expect(plan.set).toEqual({});
  });
});

test("a code is the footer's, else the backend's, else the status record's, and success needs a 0", () => {
  holds(any.liveRecord, any.watched, (record, evidence) => {
    const { exitCode, outcome } = verdictOf(record, evidence);
    if (exitCode !== null) expect(exitCode).toBe(codesIn(evidence).find((code) => code != null));
    if (outcome === "succeeded") expect(exitCode).toBe(0);
  });
});

test("a footer ends a session whatever its source says", () => {
  holds(any.liveRecord, any.watched, (record, { source }) => {
    const verdict = verdictOf(record, { now: 9, source, footer: { exitCode: 3, endedAt: 5 } });
    expect(verdict).toMatchObject({ state: "ended", exitCode: 3, endedAt: 5 });
  });
});

test("an OOM flag changes no verdict, and a requested stop is no failure", () => {
  holds(any.liveRecord, any.watched, (record, evidence) => {
    const changed = (fields) => verdictOf(record, { ...evidence, source: { ...evidence.source, ...fields } });
    expect({ ...changed({ oomKilled: true }), reason: "" }).toEqual({ ...changed({ oomKilled: false }), reason: "" });
    expect([null, "stopped", "closed"]).toContain(changed({ stopRequested: true }).outcome);
  });
});

test("each verdict has a one-sentence reason, and its plan applied twice changes nothing", () => {
  holds(any.liveRecord, any.watched, (record, evidence) => {
    const { verdict, plan } = reconcile(record, evidence);
    expect(verdict.reason).toMatch(/^[A-Z][^.\n]+\.$/);
    expect(reconcile({ ...record, ...plan.set }, evidence).plan.set).toEqual({});
  });
});

test("the start-up grace is 90 s, and only for what has never been seen", () => {
  const record = { startedAt: null, process: null, state: null, ending: null };
  const stateAt = (now, awaitedSince?) =>
    verdictOf(record, { now, source: { verdict: "absent", detail: "gone", awaitedSince } }).state;
  expect([stateAt(89_999, 0), stateAt(START_UP_GRACE_MS, 0), stateAt(1)]).toEqual(["starting", "ended", "ended"]);
});
