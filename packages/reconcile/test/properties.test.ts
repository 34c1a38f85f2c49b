import fc from "fast-check";
import { expect, test } from "vitest";
import { reconcile } from "../src/index.js";
import * as any from "./arbitraries.js";

const holds = (...property) => fc.assert(fc.property(...property), { seed: 2, numRuns: 1_000 });

const exitSeenIn = ({ job, nomad }) => job?.report?.exit ?? nomad?.exit;
const endWasRecorded = ({ job }) => job?.report?.endedAt != null && Boolean(job.report.exit ?? job.report.startError);

test("a session that has not ended has no result, and nothing follows it", () => {
  holds(any.liveRecord, any.evidence, (record, evidence) => {
    const { verdict, plan } = reconcile(record, evidence);
    fc.pre(verdict.state !== "ended");
    expect(verdict).toMatchObject({ outcome: null, exitCode: null, signal: null, endedAt: null });
    expect([plan.set.ending, plan.restart, plan.giveUp]).toEqual([undefined, undefined, undefined]);
    expect(plan.set.state).not.toBe("ended");
  });
});

test("evidence that proves nothing gives unknown, and plans neither a change nor a deletion", () => {
  const blind = fc.oneof(
    fc.constant({ now: 1 }),
    any.unknown.map((process) => ({ now: 1, process })),
    any.unknown.map((unknown) => ({ now: 1, nomad: { ...unknown, node: null } })),
    fc.tuple(any.job, any.unknown).map(([job, unknown]) => ({
      now: 1,
      job: {
        ...job,
        report: job.report && { ...job.report, endedAt: null },
        keeper: unknown,
        process: unknown,
        tree: unknown,
      },
    })),
  );
  holds(any.liveRecord, blind, (record, evidence) => {
    const { verdict, plan } = reconcile(record, evidence);
    expect(verdict.state).toBe("unknown");
    expect(Object.values(plan).flatMap((part) => Object.keys(part ?? {}))).toEqual([]);
  });
});

test("a code or a signal is the one that the keeper or Nomad saw, or there is none", () => {
  holds(any.liveRecord, any.evidence, (record, evidence) => {
    const { exitCode, signal } = reconcile(record, evidence).verdict;
    const seen = exitSeenIn(evidence);
    expect([
      [null, null],
      [seen?.code, seen?.signal],
    ]).toContainEqual([exitCode, signal]);
  });
});

test("success needs an observed code of 0", () => {
  holds(any.liveRecord, any.evidence, (record, evidence) => {
    fc.pre(exitSeenIn(evidence)?.code !== 0);
    expect(reconcile(record, evidence).verdict.outcome).not.toBe("succeeded");
  });
});

test("a requested stop is never a failure", () => {
  holds(any.liveRecord, any.job, (record, job) => {
    const report = job.report && { ...job.report, stop: { cause: "request" } };
    expect(["failed", "killed"]).not.toContain(reconcile(record, { now: 1, job: { ...job, report } }).verdict.outcome);
  });
});

test("applying a plan twice changes nothing", () => {
  holds(any.liveRecord, any.evidence, (record, evidence) => {
    const first = reconcile(record, evidence);
    const second = reconcile({ ...record, ...first.plan.set }, { ...evidence });
    expect(second.plan.set).toEqual({});
    expect([second.plan.restart, second.plan.giveUp]).toEqual([undefined, undefined]);
    expect({ ...second.verdict, rule: first.verdict.rule }).toEqual(first.verdict);
  });
});

test("the stored state never sways the verdict", () => {
  holds(any.liveRecord, any.state, any.evidence, (record, state, evidence) => {
    expect(reconcile({ ...record, state }, evidence).verdict).toEqual(reconcile(record, evidence).verdict);
  });
});

test("a live process is live, whatever was stored and whatever became of its keeper", () => {
  holds(any.liveRecord, any.job, any.alive, (record, job, process) => {
    fc.pre(!endWasRecorded({ job }));
    for (const evidence of [{ job: { ...job, process } }, { process }])
      expect(["starting", "running", "paused", "stopping"]).toContain(
        reconcile(record, { now: 1, ...evidence }).verdict.state,
      );
  });
});

test("an ending is final", () => {
  holds(any.liveRecord, any.ending, any.evidence, (record, ending, evidence) => {
    const { noticedAt: _, ...result } = ending;
    const { verdict, plan } = reconcile({ ...record, ending }, evidence);
    expect(verdict).toMatchObject({ ...result, state: "ended", activity: null });
    expect(plan.set).toEqual({});
  });
});

test("the time of looking is never taken for the time of the end, unless the look itself ends the session", () => {
  holds(any.liveRecord, any.evidence, (record, evidence) => {
    const { endedAt, rule } = reconcile(record, { ...evidence, now: 1e9 }).verdict;
    fc.pre(rule !== "stop-confirmed" && rule !== "start-called-off");
    expect([null, evidence.job?.report?.endedAt, evidence.nomad?.endedAt]).toContain(endedAt);
  });
});

test("every verdict has a one-sentence reason, and the inputs are left as they were", () => {
  holds(any.liveRecord, any.evidence, (record, evidence) => {
    const before = JSON.stringify([record, evidence]);
    expect(reconcile(record, evidence).verdict.reason).toMatch(/^[A-Z][^.\n]+\.$/);
    expect(JSON.stringify([record, evidence])).toBe(before);
  });
});
