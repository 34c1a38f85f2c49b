import type { Session, SessionEvent } from "@lifesign/client";

/** A stretch of time in one state, activity or health, or an ending. */
export interface Phase {
  key: number;
  word: string;
  from: number;
  /** The change was not observed, so `from` is only when it was noticed. */
  noticed: boolean;
  /** Why a job was unhealthy. */
  reason?: string;
}

/** The facts that change apart from each other. */
type Facts = Partial<Record<"state" | "activity" | "health" | "outcome", unknown>>;

/** Changes that are recorded this close together are one change, such as a pause and the activity that it ends. */
const TOGETHER_MS = 5;
const OPENING = ["queued", "starting", "running"];
/** After `stopping`, any other outcome shows that the job ended by itself, and only its keeper was still at work. */
const STOPPED = ["stopped", "timed-out", "closed", "lost"];

const timeOf = (value: unknown) => (typeof value === "string" ? Date.parse(value) : undefined);

function wordOf({ state, activity, health, outcome }: Facts): unknown {
  if (outcome || state !== "running") return outcome ?? state;
  if (health === "unhealthy") return health;
  if (activity && activity !== "unknown") return activity;
  return health === "unknown" ? "health unknown" : (health ?? state);
}

function factsOf({ type, data }: SessionEvent): Facts | undefined {
  if (type === "acknowledged") return { activity: "idle" };
  // An `ended` event follows the state `ended`, and says more.
  if (type === "created" || type === "state") return data.state === "ended" ? undefined : { state: data.state };
  if (type === "ended") return { outcome: data.outcome };
  return type === "activity" || type === "health" ? { [type]: data[type] } : undefined;
}

function replay(events: readonly SessionEvent[]): Phase[] {
  const phases: Phase[] = [];
  // The events may begin after the session's start.
  const facts: Facts = { state: "running" };
  let lastAt = 0;
  for (const event of events) {
    const changed = factsOf(event);
    if (!changed) continue;
    const { cursor: key, type, data } = event;
    const at = Date.parse(event.at);
    const word = wordOf(Object.assign(facts, changed));
    if (typeof word !== "string" || word === phases.at(-1)?.word) continue;
    if (type === "activity" && phases.length > 1 && phases.at(-1)?.word === "running" && at - lastAt <= TOGETHER_MS)
      phases.pop();
    lastAt = at;
    const seen = timeOf(type === "ended" ? data.endedAt : word === data.activity ? data.since : undefined);
    // An activity that is taken up again, as after a pause, still has the time at which it first began.
    const isResumed =
      type === "activity" && phases.some(({ word, from }) => !OPENING.includes(word) && from >= (seen ?? 0));
    const reason = word === "unhealthy" && typeof data.reason === "string" ? data.reason : undefined;
    phases.push({ key, word, from: isResumed ? at : (seen ?? at), noticed: type === "ended" && !seen, reason });
  }
  return phases;
}

/** The history as phases, oldest first. None begins after the next: a change may be recorded later than it happened. */
export function toPhases(events: readonly SessionEvent[], { outcome, startedAt }: Session): Phase[] {
  const endedByItself = outcome !== null && !STOPPED.includes(outcome);
  const phases = replay(events).filter(
    ({ word }, index, all) => !(endedByItself && word === "stopping" && index === all.length - 2),
  );
  // A job may start, and even end, between two looks at it.
  const start = phases.findLastIndex(({ word }) => word === "starting") + 1;
  if (start > 0 && startedAt !== null) {
    const running = { key: -1, word: "running", from: Date.parse(startedAt), noticed: false };
    phases.splice(start, phases[start]?.word === "running" ? 1 : 0, running);
  }
  let next = Infinity;
  for (const phase of phases.toReversed()) {
    next = Math.min(next, phase.from);
    phase.from = next;
  }
  return phases;
}
