import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { reconcile } from "../src/index.js";
import { JOB_RULES } from "../src/rules/job.js";
import { NOMAD_RULES } from "../src/rules/nomad.js";
import { QUEUE_RULES } from "../src/rules/queue.js";
import { localJob, NOW, nomadJob, queuedJob } from "./worlds.js";

const judge = (world) => ({ ...world, ...reconcile(world.record, world.evidence) });
const judgeMany = (worlds) => fc.sample(worlds, { seed: 25, numRuns: 5_000 }).map(judge);
const [local, queued, onNomad] = [localJob, queuedJob, nomadJob].map(judgeMany);

/** Checks each world that `applies` picks, and fails if there are too few of those to mean anything. */
function whenever(worlds, applies, check) {
  const picked = worlds.filter(applies).sort((a, b) => a.history.length - b.history.length);
  expect(picked.length).toBeGreaterThan(10);
  for (const world of picked) {
    try {
      check(world);
    } catch (cause) {
      throw new Error(`It does not hold for ${JSON.stringify(world)}`, { cause });
    }
  }
}

const hasOutcome = (outcome) => (judged) => judged.verdict.outcome === outcome;

test("the worlds reach every rule for jobs, queues and Nomad", () => {
  const reached = [...local, ...queued, ...onNomad].map(({ verdict }) => verdict.rule);
  expect(new Set(reached)).toEqual(new Set([...QUEUE_RULES, ...JOB_RULES, ...NOMAD_RULES].map(({ name }) => name)));
});

describe.for([
  ["a local job", local],
  ["a queued job", queued],
  ["a job on Nomad", onNomad],
])("%s", ([, worlds]) => {
  test("is ended only when nothing of it is left", () => {
    whenever(
      worlds,
      ({ verdict, plan }) => verdict.state === "ended" || plan.set.ending,
      ({ truth }) => expect(truth.isOver).toBe(true),
    );
  });

  test("is said to be under way only while it is", () => {
    whenever(
      worlds,
      ({ verdict }) => ["starting", "running", "paused", "stopping"].includes(verdict.state),
      // An observer that cannot read the report sees a keeper that has finished, and has yet to exit.
      ({ truth, evidence }) => expect(!truth.isOver || evidence.job.keeper.verdict === "alive").toBe(true),
    );
  });

  test("is never unknown to an observer who sees everything", () => {
    whenever(
      worlds,
      ({ truth }) => truth.isInPlainView,
      ({ verdict }) => expect(verdict.state).not.toBe("unknown"),
    );
  });

  test("has its true code or signal, or none", () => {
    whenever(
      worlds,
      ({ verdict }) => verdict.exitCode !== null || verdict.signal !== null,
      ({ truth, verdict }) => expect({ code: verdict.exitCode, signal: verdict.signal }).toEqual(truth.exit),
    );
  });

  test("is not lost if its exit was recorded and can be read", () => {
    whenever(
      worlds,
      ({ truth }) => truth.isInPlainView && truth.isOver && truth.exitIsOnRecord,
      ({ truth, verdict }) => expect({ code: verdict.exitCode, signal: verdict.signal }).toEqual(truth.exit),
    );
  });

  test("has succeeded only if it ran to its own end, and exited with 0", () => {
    whenever(worlds, hasOutcome("succeeded"), ({ truth }) =>
      expect(truth).toMatchObject({ exit: { code: 0 }, cutShortBy: null }),
    );
  });

  test("is stopped or timed out only if that is what ended it", () => {
    const causes = { stopped: "request", "timed-out": "timeout" };
    whenever(
      worlds,
      ({ truth, verdict }) => truth.ran && verdict.outcome in causes,
      ({ truth, verdict }) => expect(truth.cutShortBy).toBe(causes[verdict.outcome]),
    );
  });

  test("is said not to have started only if it never ran", () => {
    whenever(
      worlds,
      ({ verdict }) => verdict.state === "queued" || verdict.outcome === "not-started",
      ({ truth }) => expect(truth.ran).toBe(false),
    );
  });
});

describe("a queue", () => {
  test("starts only a job that never ran, that no keeper may yet start, and that nothing holds back", () => {
    whenever(
      queued,
      ({ plan }) => plan.start,
      ({ truth }) => expect(truth).toMatchObject({ ran: false, isOver: true, isFree: true }),
    );
  });

  test("starts every untried job that nothing holds back", () => {
    whenever(
      queued,
      ({ truth }) => truth.isUntried && truth.isFree && truth.isInPlainView,
      ({ plan }) => expect(plan.start).toBe(true),
    );
  });
});

describe("a restart policy", () => {
  test("restarts only a job that is over and that nobody stopped, within its limit and after its delay", () => {
    whenever(
      local,
      ({ plan }) => plan.restart,
      ({ truth, plan, evidence: { restart } }) => {
        expect(truth).toMatchObject({ isOver: true, stopStands: false });
        expect(plan.restart.count).toBe(restart.count + 1);
        expect(plan.restart.count).toBeLessThanOrEqual(restart.max);
        expect(plan.restart.notBefore).toBeGreaterThanOrEqual(NOW + restart.delayMs);
      },
    );
  });

  test("answers a recorded exit with a restart or by giving up, unless it is a success under on-failure", () => {
    const exitedByItself = (truth) => truth.isOver && truth.exitIsOnRecord && !truth.cutShortBy && !truth.stopStands;
    whenever(
      local,
      ({ truth, evidence }) => evidence.restart && truth.isInPlainView && exitedByItself(truth),
      ({ truth, plan, evidence: { restart } }) => {
        const isWanted = truth.exit.code !== 0 || restart.policy === "always";
        const hasTriesLeft = restart.count < restart.max;
        expect([Boolean(plan.restart), Boolean(plan.giveUp)]).toEqual([
          isWanted && hasTriesLeft,
          isWanted && !hasTriesLeft,
        ]);
      },
    );
  });

  test("leaves the restarts of a job on Nomad to Nomad", () => {
    whenever(
      onNomad,
      ({ truth, evidence }) => truth.isOver && evidence.restart,
      ({ plan }) => expect(plan.restart).toBeUndefined(),
    );
  });
});
