import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { planPolicies, QUIET_MS, reconcile } from "../src/index.js";

const GONE = { verdict: "gone", proof: "no-such-process" };
const NO_QUEUES = new Map();
const stored = (startedAt = null) => ({ startedAt, process: null, state: null, ending: null });

/** The plan for a job that ran from `startedAt` to `endedAt`. */
function planAtEnd({ startedAt = 0, endedAt = 10, now = endedAt, code = 0, stopped, stopCause, ...evidence }) {
  const stop = stopped || stopCause ? { cause: "request" } : null;
  const report = { process: null, startedAt, startError: null, stop, exit: { code, signal: null }, endedAt };
  const job = { report, noReport: null, keeper: GONE, process: GONE, tree: null, stopRequested: false, stopCause };
  return reconcile(stored(startedAt), { now, job, ...evidence }).plan;
}

const planAtCancellation = (now, stopCause, repetition, waits = {}) =>
  reconcile(stored(), {
    now,
    repetition,
    stop: "confirmed",
    queue: { name: null, paused: false, after: [], notBefore: null, attended: true, stopCause, ...waits },
  }).plan;

describe("over any schedule, with runs of any length and a daemon that is sometimes down", () => {
  const HORIZON = 600_000;
  const schedules = fc.record({
    everyMs: fc.integer({ min: 10, max: 120 }).map((seconds) => seconds * 1_000),
    catchUp: fc.boolean(),
    lengths: fc.array(fc.oneof(fc.integer({ min: 1, max: 900 }), fc.integer({ min: 1, max: 200_000 })), {
      minLength: 1,
    }),
    outages: fc.array(fc.record({ from: fc.nat(HORIZON), lastsMs: fc.nat(150_000) }), { maxLength: 3 }),
  });

  /** Gives one entry for each session. The planner is asked only at an end and at the time that it named. */
  function simulate({ everyMs, catchUp, lengths, outages }) {
    const nextAfter = (time) => (Math.floor(time / everyMs) + 1) * everyMs;
    const whenUp = (time) => {
      const outage = outages.find(({ from, lastsMs }) => from <= time && time < from + lastsMs);
      return outage ? whenUp(outage.from + outage.lastsMs) : time;
    };
    const sessions = [];
    for (let now = whenUp(0), run = { dueAt: everyMs }; run.dueAt < HORIZON; ) {
      const schedule = { run, catchUp, nextAfter };
      const job = { id: "a", queue: null, phase: "waiting", after: [], notBefore: run.dueAt, schedule };
      const { start, stop, wakeAt } = planPolicies({ jobs: [job], queues: NO_QUEUES }, now);
      if (stop.length > 0) {
        expect(start).toEqual([]);
        sessions.push({ ...run, ...stop[0].cause });
        ({ run } = planAtCancellation(now, stop[0].cause, { schedule }).restart);
      } else if (start.length > 0) {
        const session = {
          ...run,
          type: "ran",
          startedAt: now,
          endedAt: now + lengths[sessions.length % lengths.length],
        };
        sessions.push(session);
        now = whenUp(session.endedAt);
        ({ run } = planAtEnd({ ...session, now, code: sessions.length % 2, repetition: { schedule } }).restart);
      } else now = whenUp(wakeAt);
    }
    return sessions;
  }

  const holds = (check, fixed = {}) =>
    fc.assert(
      fc.property(schedules, (given) => void check(simulate({ ...given, ...fixed }), { ...given, ...fixed })),
      { seed: 19, numRuns: 200 },
    );

  test("each time is run, or recorded as skipped or missed, exactly once", () => {
    const check = (sessions, { everyMs }) => {
      const times = sessions.flatMap(({ dueAt, runs = 1 }) =>
        Array.from({ length: runs }, (_, n) => dueAt + n * everyMs),
      );
      expect(times).toEqual(times.map((_, n) => (n + 1) * everyMs));
      expect(times.at(-1) + everyMs).toBeGreaterThanOrEqual(HORIZON);
    };
    holds(check, { catchUp: false });
  });

  test("runs never overlap, and start neither early nor more than a minute late unless they catch up", () => {
    holds((sessions) => {
      const runs = sessions.filter(({ type }) => type === "ran");
      for (const [index, { startedAt, dueAt, extra }] of runs.entries()) {
        expect(startedAt).toBeGreaterThanOrEqual(Math.max(dueAt, runs[index - 1]?.endedAt ?? 0));
        if (!extra) expect(startedAt - dueAt).toBeLessThanOrEqual(60_000);
      }
    });
  });

  test("a run is skipped only while another goes on, and missed only if the daemon was down", () => {
    holds((sessions, { outages }) => {
      for (const [index, { type, dueAt }] of sessions.entries()) {
        if (type === "skipped") expect(dueAt).toBeLessThan(sessions[index - 1].endedAt);
        if (type === "missed")
          expect(outages.some(({ from, lastsMs }) => from <= dueAt && dueAt < from + lastsMs)).toBe(true);
      }
    });
  });

  test("with catch-up, one extra run follows each record of skipped or missed runs, and nothing else", () => {
    holds((sessions, { catchUp }) => {
      for (const [index, { extra = false }] of sessions.entries())
        expect(extra).toBe(catchUp && ["skipped", "missed"].includes(sessions[index - 1]?.type));
    });
  });
});

test("over any saves, each burst is one restart, once it is over", () => {
  const gaps = fc.array(
    fc.oneof(fc.integer({ min: 1, max: QUIET_MS - 1 }), fc.integer({ min: QUIET_MS + 1, max: 5_000 })),
  );
  const check = (given) => {
    let sum = 0;
    const saves = given.map((gap) => (sum += gap));
    const restarts = [];
    for (let now = 0; now < sum + 10_000; ) {
      const at = saves.findLast((time) => time <= now);
      const watch = { since: restarts.at(-1) ?? 0, lastChange: at && { path: "a", at } };
      const job = { id: "a", queue: null, phase: "begun", startedAt: watch.since, watch };
      const { stop, wakeAt } = planPolicies({ jobs: [job], queues: NO_QUEUES }, now);
      if (stop.length > 0) restarts.push(now);
      now = Math.min(wakeAt, ...saves.filter((time) => time > now));
    }
    const lastOfBursts = saves.filter((time, index) => !(saves[index + 1] - time < QUIET_MS));
    expect(restarts).toEqual(lastOfBursts.map((time) => time + QUIET_MS));
  };
  fc.assert(fc.property(gaps, check), { seed: 19, numRuns: 200 });
});

test("a run that waits for its queue is late and not missed", () => {
  const schedule = { run: { dueAt: 1_000 }, catchUp: false, nextAfter: (time) => time + 1_000 };
  const job = { id: "a", queue: "q", phase: "waiting", after: [], notBefore: 1_000, schedule };
  const plan = (now, paused, wasSeenDue) =>
    planPolicies({ jobs: [{ ...job, wasSeenDue }], queues: new Map([["q", { limit: 1, paused }]]) }, now);
  expect(plan(1_000, true, false)).toMatchObject({ start: [], stop: [], seenDue: ["a"] });
  expect(plan(900_000, false, true)).toMatchObject({ start: ["a"], stop: [], seenDue: [] });
  expect(plan(900_000, false, false).stop).toMatchObject([{ cause: { type: "missed", runs: 100 } }]);
});

describe("what follows an end", () => {
  const schedule = { run: { dueAt: 0 }, catchUp: false, nextAfter: (time) => time + 60_000 };
  const watch = { isFirstAttempt: false };
  const restart = { policy: "on-failure", max: 2, count: 0, delayMs: 1_000 };

  test("nothing, after a stop by a person or for an owner's end, or when a dependency has failed", () => {
    for (const repetition of [{ schedule }, { watch }, {}]) {
      expect(planAtEnd({ repetition, stopped: true }).restart).toBeUndefined();
      expect(planAtEnd({ repetition, stopCause: { type: "owner-ended" } }).restart).toBeUndefined();
      expect(planAtCancellation(5, undefined, repetition).restart).toBeUndefined();
      const queue = {
        name: null,
        paused: false,
        after: [{ id: "b", outcome: "failed" }],
        notBefore: 9,
        attended: true,
      };
      expect(reconcile(stored(), { now: 5, repetition, queue }).plan).toEqual({ set: expect.anything() });
    }
  });

  test("a restart policy goes first, and where it gives up the schedule or the watch goes on", () => {
    const after = (repetition, count) => planAtEnd({ repetition, code: 1, restart: { ...restart, count } });
    expect(after({ schedule }, 0).restart).toEqual({ count: 1, notBefore: 1_010 });
    expect(after({ schedule }, 2).restart).toEqual({ count: 0, notBefore: 60_000, run: { dueAt: 60_000 } });
    expect(after({ watch }, 0).restart).toEqual({ count: 1, notBefore: 1_010, onChange: "too" });
    expect(after({ watch }, 2)).toEqual({
      set: expect.anything(),
      restart: { count: 0, notBefore: 10, onChange: "only" },
    });
  });

  test("an unhealthy job starts again at once, or as its restart policy says", () => {
    const after = (restart) =>
      planAtEnd({ repetition: {}, restart, stopCause: { type: "unhealthy", failedChecks: 3 } });
    expect(after(undefined).restart).toEqual({ count: 0, notBefore: 10 });
    expect(after(restart).restart).toEqual({ count: 1, notBefore: 1_010 });
    expect(after({ ...restart, count: 2 }).giveUp).toBe(true);
  });
});

test("a long wait is given in hours", () => {
  const queue = { name: null, paused: false, after: [], notBefore: 86_397_000, attended: true };
  expect(reconcile(stored(), { now: 0, queue }).verdict.reason).toBe("It waits up to 23h59m for its start.");
});
