import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { planPolicies } from "../src/index.js";

const NOW = 1_000_000;
const waiting = (id, fields = {}) => ({ id, queue: null, phase: "waiting", after: [], notBefore: null, ...fields });
const begun = (id, fields = {}) => ({ id, queue: null, phase: "begun", startedAt: NOW - 10, ...fields });
const plan = (jobs, queues = {}) => planPolicies({ jobs, queues: new Map(Object.entries(queues)) }, NOW);

const workloads = fc.record({
  limits: fc.record({ a: fc.integer({ min: 1, max: 3 }), b: fc.integer({ min: 1, max: 3 }) }),
  pausedUntil: fc.nat(3_000),
  jobs: fc.array(
    fc.record({
      queue: fc.constantFrom(null, "a", "b"),
      priority: fc.integer({ min: -1, max: 1 }),
      submittedAt: fc.nat(2_000),
      delayMs: fc.option(fc.nat(100_000)),
      runsMs: fc.integer({ min: 1, max: 5_000 }),
      fails: fc.nat(5).map((roll) => roll === 0),
      dependsOn: fc.array(fc.nat(), { maxLength: 2 }),
    }),
    { minLength: 1, maxLength: 25, size: "max" },
  ),
});

/** Runs a workload on a made-up clock. The planner is asked only after a change and at the time that it named. */
function simulate({ limits, pausedUntil, jobs: given }) {
  const jobs = given
    .toSorted((a, b) => a.submittedAt - b.submittedAt)
    .map((job, index) => ({
      ...job,
      id: String(index),
      notBefore: job.delayMs === null ? null : job.submittedAt + job.delayMs,
      after: index === 0 ? [] : job.dependsOn.map((roll) => roll % index),
      starts: [],
      outcome: null,
    }));
  for (let now = 0, rounds = 0; jobs.some(({ outcome }) => !outcome) && rounds < 1_000; rounds++) {
    for (const job of jobs) {
      if (job.starts[0] + job.runsMs <= now) job.outcome = job.fails ? "failed" : "succeeded";
      if (job.after.some((at) => jobs[at].outcome && jobs[at].outcome !== "succeeded")) job.outcome = "not-started";
    }
    const live = jobs.filter(({ submittedAt, outcome }) => submittedAt <= now && !outcome);
    const snapshot = live.map(({ id, queue, priority, notBefore, after, starts }) =>
      starts.length > 0
        ? begun(id, { queue, startedAt: starts[0] })
        : waiting(id, {
            queue,
            priority,
            notBefore,
            after: after.map((at) => ({ id: String(at), outcome: jobs[at].outcome })),
          }),
    );
    const queues = new Map([
      ["a", { limit: limits.a, paused: now < pausedUntil }],
      ["b", { limit: limits.b, paused: false }],
    ]);
    const { start, wakeAt } = planPolicies({ jobs: snapshot, queues }, now);
    expect(wakeAt).toBeGreaterThan(now);
    for (const id of start) jobs[id].starts.push(now);
    const changes = [pausedUntil, ...jobs.flatMap((job) => [job.submittedAt, job.starts[0] + job.runsMs])];
    now = Math.min(wakeAt, ...changes.filter((at) => at > now));
  }
  return jobs;
}

const holds = (check) =>
  fc.assert(
    fc.property(workloads, (workload) => void check(simulate(workload), workload)),
    { seed: 15, numRuns: 150 },
  );
const runningAt = (jobs, queue, at) =>
  jobs.filter((job) => job.queue === queue && job.starts[0] <= at && at < job.starts[0] + job.runsMs);
const started = (jobs) => jobs.filter(({ starts }) => starts.length > 0);

describe("over any workload", () => {
  test("no queue goes over its limit, and a paused one starts nothing", () => {
    holds((jobs, { limits, pausedUntil }) => {
      for (const { queue, starts } of started(jobs).filter(({ queue }) => queue)) {
        expect(runningAt(jobs, queue, starts[0]).length).toBeLessThanOrEqual(limits[queue]);
        if (queue === "a") expect(starts[0]).toBeGreaterThanOrEqual(pausedUntil);
      }
    });
  });

  test("no job starts before its delay is over and its dependencies have succeeded", () => {
    holds((jobs) => {
      for (const { starts, after, notBefore } of started(jobs)) {
        expect(starts[0]).toBeGreaterThanOrEqual(notBefore ?? 0);
        for (const dependency of after.map((at) => jobs[at])) {
          expect(dependency.outcome).toBe("succeeded");
          expect(starts[0]).toBeGreaterThanOrEqual(dependency.starts[0] + dependency.runsMs);
        }
      }
    });
  });

  test("each job starts exactly once, unless a dependency failed", () => {
    holds((jobs) => {
      for (const { starts, outcome } of jobs) {
        expect(outcome).not.toBeNull();
        expect(starts).toHaveLength(outcome === "not-started" ? 0 : 1);
      }
    });
  });

  test("no job takes a place while one of a higher priority, or an older one of the same, is due in its queue", () => {
    holds((jobs) => {
      for (const job of started(jobs).filter(({ queue }) => queue)) {
        const [at] = job.starts;
        const passed = started(jobs).filter(({ queue, starts, submittedAt, notBefore, after }) => {
          const ends = after.map((index) => jobs[index].starts[0] + jobs[index].runsMs);
          return queue === job.queue && starts[0] > at && Math.max(submittedAt, notBefore ?? 0, ...ends) <= at;
        });
        for (const other of passed) expect(job.priority - other.priority || other.id - job.id).toBeGreaterThan(0);
      }
    });
  });

  test("a job waits past its due time only while its queue is full or paused", () => {
    holds((jobs, { limits, pausedUntil }) => {
      for (const { queue, starts, after, notBefore, submittedAt } of started(jobs)) {
        const ends = after.map((at) => jobs[at].starts[0] + jobs[at].runsMs);
        const dueAt = Math.max(submittedAt, notBefore ?? 0, queue === "a" ? pausedUntil : 0, ...ends);
        if (queue === null) expect(starts[0]).toBe(dueAt);
        else if (starts[0] > dueAt)
          for (const at of [dueAt, starts[0] - 1]) expect(runningAt(jobs, queue, at)).toHaveLength(limits[queue]);
      }
    });
  });
});

test("the oldest job that is due gets the free place, and a queue whose rules are not known starts nothing", () => {
  const jobs = [
    waiting("later", { queue: "q", notBefore: NOW + 5 }),
    waiting("first", { queue: "q" }),
    waiting("second", { queue: "q" }),
    waiting("unknown", { queue: "other" }),
  ];
  expect(plan(jobs, { q: { limit: 1, paused: false } })).toMatchObject({ start: ["first"], wakeAt: NOW + 5 });
});

test("a job is stopped with one cause, never started too, and holds its place until it has ended", () => {
  const hog = { limitBytes: 100, usedBytes: 101 };
  const jobs = [
    begun("hog", { queue: "q", memory: hog }),
    begun("both", { memory: hog, ownerEnded: true }),
    begun("full", { memory: { limitBytes: 100, usedBytes: 100 } }),
    begun("unmeasured", { memory: { limitBytes: 100 } }),
    waiting("orphan", { ownerEnded: true }),
    waiting("next", { queue: "q" }),
  ];
  const { start, stop } = plan(jobs, { q: { limit: 1, paused: false } });
  expect(start).toEqual([]);
  expect(stop).toEqual([
    { id: "hog", cause: { type: "over-memory", ...hog } },
    { id: "both", cause: { type: "owner-ended" } },
    { id: "orphan", cause: { type: "owner-ended" } },
  ]);
});

test("a check is begun when it is due and not under way, and often while the job is awaited", () => {
  const health = { hasBeenReady: false, timeoutMs: 60_000 };
  const checksOf = (fields) => plan([begun("a", { health, ...fields })]);
  expect(checksOf({})).toMatchObject({ check: [{ id: "a", kind: "health", againInMs: 500 }], wakeAt: NOW + 500 });
  expect(checksOf({ health: { ...health, hasBeenReady: true } }).check[0].againInMs).toBe(5_000);
  expect(checksOf({ startedAt: NOW - 60_000 }).check[0].againInMs).toBe(5_000);
  expect(checksOf({ startedAt: null }).check).toEqual([]);
  const progress = (underWay, dueInMs) => checksOf({ checks: { health: { underWay, dueInMs } } });
  expect(progress(false, 400)).toMatchObject({ check: [], wakeAt: NOW + 400 });
  expect(progress(true, -900)).toMatchObject({ check: [], wakeAt: NOW + 250 });
});

test("a job is stopped as unhealthy only at its own count of failed checks", () => {
  const stops = (health) => plan([begun("a", { health: { hasBeenReady: true, timeoutMs: 1, ...health } })]).stop;
  expect(stops({ restartAfter: 3, failedChecks: 2 })).toEqual([]);
  expect(stops({ failedChecks: 99 })).toEqual([]);
  expect(stops({ restartAfter: 3, failedChecks: 3 })).toEqual([
    { id: "a", cause: { type: "unhealthy", failedChecks: 3 } },
  ]);
});
