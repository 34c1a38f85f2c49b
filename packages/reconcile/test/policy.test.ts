import fc from "fast-check";
import { expect, test } from "vitest";
import { reconcile } from "../src/index.js";

const GONE = { verdict: "gone", proof: "no-such-process" };
const FRESH = { startedAt: null, process: null, state: "queued", ending: null };
const QUEUE = { name: "q", paused: false, after: [], notBefore: null, attended: true };
const NOTHING_LEFT = {
  keeper: GONE,
  process: null,
  tree: { verdict: "listed", members: [], doubtful: [] },
  stopRequested: false,
};
const POLICY = { policy: "on-failure", max: 3, count: 0, delayMs: 1000 };

function afterExit(exit, { cause, ranMs = 10, restart, job } = {}) {
  const report = {
    process: null,
    startedAt: 100,
    startError: null,
    stop: cause && { cause },
    exit,
    endedAt: 100 + ranMs,
  };
  const evidence = {
    now: 1e6,
    job: { ...NOTHING_LEFT, report, noReport: null, ...job },
    restart: { ...POLICY, ...restart },
  };
  return reconcile(FRESH, evidence).plan;
}

const failure = { code: 1, signal: null };

test("a queued job is planned to start only when nothing but room is lacking", () => {
  const startsWith = (queue) => reconcile(FRESH, { now: 50, queue: { ...QUEUE, ...queue } }).plan.start ?? false;
  expect(startsWith({ notBefore: 50, after: [{ id: "a", outcome: "succeeded" }] })).toBe(true);
  expect([{ paused: true }, { notBefore: 51 }, { after: [{ id: "a", outcome: null }] }].map(startsWith)).toEqual([
    false,
    false,
    false,
  ]);
});

test("an interrupted start is made again only on proof that nothing ran", () => {
  const stateAfter = (cause, keeper = GONE) => {
    const job = { ...NOTHING_LEFT, keeper, report: null, noReport: { cause, detail: cause } };
    const { verdict } = reconcile({ ...FRESH, state: "starting" }, { now: 1, job, queue: QUEUE });
    return verdict.outcome ?? verdict.state;
  };
  expect(stateAfter("not-written")).toBe("queued");
  expect(stateAfter("not-written", { verdict: "alive", paused: false, verified: true })).toBe("starting");
  expect(stateAfter("not-written", { verdict: "unknown", detail: "hidden" })).toBe("unknown");
  expect(stateAfter("not-written", { verdict: "gone", proof: "rebooted" })).toBe("lost");
  expect(stateAfter("folder-missing")).toBe("lost");
});

test("the wait doubles up to a minute, the limit ends a crash loop, and a long run starts the count again", () => {
  const waitAfter = (count) => afterExit(failure, { restart: { count, max: 99 } }).restart.notBefore - 1e6;
  expect([0, 1, 2, 20].map(waitAfter)).toEqual([1000, 2000, 4000, 60_000]);
  expect(afterExit(failure, { restart: { count: 3 } })).toMatchObject({ giveUp: true });
  expect(afterExit(failure, { restart: { count: 3 }, ranMs: 30_000 }).restart.count).toBe(1);
});

test("nothing is restarted after a requested stop, or without proof of its end", () => {
  const exit = fc.constantFrom(failure, { code: 0, signal: null }, { code: null, signal: "SIGKILL" }, null);
  fc.assert(
    fc.property(exit, fc.constantFrom("on-failure", "always"), (exit, policy) => {
      expect(afterExit(exit, { cause: "request", restart: { policy } }).restart).toBeUndefined();
      const unseen = { report: null, keeper: { verdict: "unknown", detail: "it is in another PID namespace" } };
      expect(afterExit(exit, { restart: { policy }, job: unseen })).toEqual({ set: {} });
    }),
    { seed: 7, numRuns: 30 },
  );
});
