import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { EVENT_TYPES, mergeEvent, statusOf, withoutFuture } from "../src/index.js";

const historyOf = (events) => events.reduce(mergeEvent, undefined);
const after = (...events) => statusOf(historyOf(events));

const anyEvent = fc.record(
  {
    type: fc.constantFrom(...EVENT_TYPES),
    at: fc.integer({ min: 1, max: 20 }).map((second) => second * 1000),
    turnId: fc.constantFrom("t1", "t2"),
    childId: fc.constantFrom("a", "b"),
    reminder: fc.boolean(),
    prompt: fc.constantFrom("one", "two", null),
    outstanding: fc.nat(2),
  },
  { requiredKeys: ["type", "at"] },
);

describe("merging", () => {
  test("late, duplicate and reordered events give the same status", () => {
    const deliveries = fc.array(anyEvent, { minLength: 1, maxLength: 30 }).chain((events) => {
      const twice = [...events, ...events];
      return fc.tuple(fc.constant(events), fc.shuffledSubarray(twice, { minLength: twice.length }));
    });
    fc.assert(
      fc.property(deliveries, ([events, shuffled]) => {
        expect(after(...shuffled)).toEqual(after(...events));
      }),
      { seed: 4, numRuns: 150 },
    );
  });

  test("a turn ends as done in whatever order its unstamped events arrive", () => {
    const turn = ["prompt", "tool-start", "waiting", "progress", "done"];
    fc.assert(
      fc.property(fc.shuffledSubarray(turn, { minLength: turn.length }), (types) => {
        const events = types.map((type, index) => ({ type, at: 1000 + index * 100, turnId: "t1" }));
        expect(after(...events).reported).toBe("done");
      }),
      { seed: 4 },
    );
  });

  test("the late end of an earlier turn does not end this one", () => {
    const status = after(
      { type: "prompt", at: 1, turnId: "t1", prompt: "first" },
      { type: "prompt", at: 2, turnId: "t2", prompt: "second" },
      { type: "done", at: 3, turnId: "t1" },
      { type: "prompt", at: 4, turnId: "t1", prompt: "first" },
    );
    expect(status).toMatchObject({ reported: "working", prompt: "second" });
  });

  test("a turn that goes on well after its reported end is working again", () => {
    const status = after({ type: "done", at: 1000, turnId: "t1" }, { type: "tool-start", at: 9000, turnId: "t1" });
    expect(status).toMatchObject({ reported: "working", since: 9000 });
  });

  test("a repeated status keeps its start, however long the history grows", () => {
    const history = historyOf(Array.from({ length: 500 }, (_, index) => ({ type: "progress", at: 10 + index })));
    expect(statusOf(history)).toMatchObject({ reported: "working", since: 10, lastEventAt: 509 });
    expect(history.recent).toHaveLength(32);
    expect(mergeEvent(history, { type: "done", at: 5 })).toEqual(history);
  });

  test("a fresh registration drops the status and the prompt, and means idle", () => {
    const status = after(
      { type: "prompt", at: 1, prompt: "old" },
      { type: "child-start", at: 2, childId: "a" },
      { type: "start", at: 3 },
    );
    expect(status).toMatchObject({ reported: "idle", prompt: null, children: [] });
  });

  test("the prompt is kept, set or cleared, as one line of 500 characters", () => {
    const set = { type: "prompt", at: 1, prompt: "  two\n\tlines " };
    expect(after(set, { type: "done", at: 2 }).prompt).toBe("two lines");
    expect(after(set, { type: "clear", at: 2 })).toMatchObject({ reported: null, prompt: "two lines" });
    expect(after(set, { type: "done", at: 2, prompt: null }).prompt).toBeNull();
    expect(after({ ...set, prompt: "🙂".repeat(600) }).prompt).toBe(`${"🙂".repeat(499)}…`);
  });

  test("after the clock is set back, new events outrank the old ones", () => {
    const before = historyOf([{ type: "prompt", at: 10_000_000 }]);
    const status = statusOf(mergeEvent(withoutFuture(before, 5_000_000), { type: "done", at: 5_000_000 }));
    expect(status.reported).toBe("done");
  });
});

describe("subagents", () => {
  const working = [
    { type: "prompt", at: 1000 },
    { type: "child-start", at: 2000, childId: "a" },
  ];

  test("a subagent's end is not its parent's", () => {
    expect(after(...working, { type: "child-end", at: 3000, childId: "a" }).reported).toBe("working");
    expect(after(...working, { type: "done", at: 3000, childId: "a" }).reported).toBe("working");
  });

  test("a subagent's work does not end its parent's wait", () => {
    expect(
      after(...working, { type: "waiting", at: 3000 }, { type: "progress", at: 4000, childId: "a" }).reported,
    ).toBe("waiting");
  });

  test("a reminder of a subagent's wait ends with that wait", () => {
    const status = after(
      ...working,
      { type: "waiting", at: 3000, childId: "a" },
      { type: "waiting", at: 9000, reminder: true },
      { type: "progress", at: 10_000, childId: "a" },
    );
    expect(status).toMatchObject({ reported: "working", children: [{ id: "a", state: "working" }] });
  });
});
