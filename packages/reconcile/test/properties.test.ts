import fc from "fast-check";
import { expect, test } from "vitest";
import { reconcile } from "../src/index.js";
import * as any from "./arbitraries.js";

const holds = (...property) => fc.assert(fc.property(...property), { seed: 2, numRuns: 500 });

const endWasRecorded = ({ job }) => job?.report?.endedAt != null && Boolean(job.report.exit ?? job.report.startError);

function provedGone({ job, process }) {
  if (!job) return process?.verdict === "gone";
  const { keeper, tree } = job;
  const treeIsEmpty = tree?.verdict === "listed" && tree.members.length + tree.doubtful.length === 0;
  return keeper.verdict === "gone" && (job.process?.verdict ?? "gone") === "gone" && treeIsEmpty;
}

test("only a recorded end or proof of absence ends a session", () => {
  holds(any.liveRecord, any.evidence, (record, evidence) => {
    fc.pre(!endWasRecorded(evidence) && !provedGone(evidence));
    const { verdict, plan } = reconcile(record, evidence);
    expect(verdict).toMatchObject({ outcome: null, exitCode: null, signal: null, endedAt: null });
    expect([verdict.state, plan.set.state]).not.toContain("ended");
    expect(plan.set.ending).toBeUndefined();
  });
});

test("evidence that proves nothing gives unknown, and plans neither a change nor a deletion", () => {
  const blind = fc.oneof(
    fc.constant({ now: 1 }),
    any.unknown.map((process) => ({ now: 1, process })),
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

test("a code or a signal is the one that the keeper saw, or there is none", () => {
  holds(any.liveRecord, any.evidence, (record, evidence) => {
    const { exitCode, signal } = reconcile(record, evidence).verdict;
    const seen = evidence.job?.report?.exit;
    expect([
      [null, null],
      [seen?.code, seen?.signal],
    ]).toContainEqual([exitCode, signal]);
  });
});

test("success needs an observed code of 0", () => {
  holds(any.liveRecord, any.evidence, (record, evidence) => {
    fc.pre(evidence.job?.report?.exit?.code !== 0);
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

test("the time of looking is never taken for the time of the end, unless a stop has just confirmed it", () => {
  holds(any.liveRecord, any.evidence, (record, evidence) => {
    fc.pre(evidence.stop !== "confirmed");
    expect([null, evidence.job?.report?.endedAt]).toContain(
      reconcile(record, { ...evidence, now: 1e9 }).verdict.endedAt,
    );
  });
});

test("every verdict has a one-sentence reason, and the inputs are left as they were", () => {
  holds(any.liveRecord, any.evidence, (record, evidence) => {
    const before = JSON.stringify([record, evidence]);
    expect(reconcile(record, evidence).verdict.reason).toMatch(/^[A-Z][^.\n]+\.$/);
    expect(JSON.stringify([record, evidence])).toBe(before);
  });
});
