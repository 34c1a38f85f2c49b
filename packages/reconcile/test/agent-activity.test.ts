import fc from "fast-check";
import { expect, test } from "vitest";
import { mergeEvent, reconcile, statusOf } from "../src/index.js";

const ALIVE = { verdict: "alive", paused: false, verified: true };
const PAUSED = { ...ALIVE, paused: true };
const GONE = { verdict: "gone", proof: "no-such-process" };
const UNSEEN = { verdict: "unknown", detail: "it is in another PID namespace" };
const record = { startedAt: 1, process: null, state: "running", ending: null };

function judge(types, { process = ALIVE, observed, lastWriteAt, activities = [] } = {}) {
  const events = types.map((type, index) => ({ at: (index + 1) * 1000, ...(type.type ? type : { type }) }));
  const status = statusOf(events.reduce(mergeEvent, undefined));
  return reconcile(record, {
    now: 99_000_000,
    process,
    agent: { status, process, observed, lastWriteAt },
    activities: activities.map((process, id) => ({ id, label: "build", startedAt: 5, process })),
  });
}

const activityAfter = (...args) => judge(...args).verdict.activity;
const transcript = (type, at = 50_000) => ({ observed: { type, at, source: "transcript" } });

test("only a live agent is ever working, and only proof removes an activity", () => {
  const liveness = fc.constantFrom(ALIVE, PAUSED, GONE, UNSEEN);
  const types = fc.array(fc.constantFrom("start", "prompt", "waiting", "done", "seen", "clear"), { minLength: 1 });
  fc.assert(
    fc.property(types, liveness, fc.array(liveness, { maxLength: 3 }), (events, process, activities) => {
      const { verdict, plan } = judge(events, { process, activities, ...transcript("working") });
      if (process === GONE) expect(verdict).toMatchObject({ outcome: "lost", activity: null, exitCode: null });
      if (process === UNSEEN) expect(verdict).toMatchObject({ state: "unknown", activity: "unknown" });
      expect(plan.removeActivities ?? []).toEqual(activities.flatMap((answer, id) => (answer === GONE ? [id] : [])));
    }),
    { seed: 4 },
  );
});

test("a process that has reported nothing is unknown, never idle", () => {
  expect(activityAfter(["alive"])).toBe("unknown");
  expect(activityAfter(["prompt", "clear"])).toBe("unknown");
  expect(reconcile(record, { now: 1, process: ALIVE }).verdict.activity).toBe("unknown");
});

test("a long silence stays working, and shows since when", () => {
  expect(judge(["prompt", "tool-start"]).verdict).toMatchObject({
    activity: "working",
    activitySince: 1000,
    quietSince: 2000,
  });
  expect(judge(["prompt"], { lastWriteAt: 7000 }).verdict.quietSince).toBe(7000);
});

test("a live activity makes an idle or done session working, but does not hide a wait", () => {
  expect(activityAfter(["start"], { activities: [GONE, ALIVE] })).toBe("working");
  expect(activityAfter(["done"], { activities: [ALIVE] })).toBe("working");
  expect(activityAfter(["waiting"], { activities: [ALIVE] })).toBe("waiting");
  expect(activityAfter(["start"], { activities: [GONE] })).toBe("idle");
  expect(activityAfter(["start"], { activities: [UNSEEN] })).toBe("unknown");
});

test("a suspended agent is not working", () => {
  expect(judge(["prompt"], { process: PAUSED }).verdict).toMatchObject({ state: "paused", activity: "unknown" });
});

test("done stays until it is seen, and one that is reported after that is new", () => {
  expect(activityAfter(["prompt", "done"])).toBe("done");
  expect(activityAfter(["prompt", "done", "seen", "done"])).toBe("done");
  expect(activityAfter(["prompt", "done", "seen", "prompt", "done"])).toBe("done");
});

test("the agent's own files count only where they are newer than its hooks", () => {
  expect(activityAfter(["prompt"], transcript("interrupted"))).toBe("idle");
  expect(activityAfter(["prompt", "waiting"], transcript("working"))).toBe("working");
  expect(activityAfter(["prompt"], transcript("interrupted", 500))).toBe("working");
  expect(activityAfter(["start"], transcript("done"))).toBe("idle");
});

test("a turn that ends before its subagent shows the work outstanding", () => {
  const child = (type) => ({ type, childId: "a" });
  expect(judge(["prompt", child("child-start"), "done"]).verdict).toMatchObject({ activity: "done", outstanding: 1 });
  expect(judge(["prompt", child("child-start"), "done", child("child-end")]).verdict.outstanding).toBe(0);
  expect(activityAfter(["prompt", child("waiting")])).toBe("waiting");
});

test("a reported end is closed at its own time, with no code", () => {
  for (const process of [ALIVE, GONE]) {
    expect(judge(["start", "end"], { process }).verdict).toMatchObject({
      outcome: "closed",
      endedAt: 2000,
      exitCode: null,
    });
  }
});
