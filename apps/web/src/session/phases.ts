import type { SessionEvent } from "@lifesign/client";

/** A stretch of time in one state or activity, or an ending. */
export interface Phase {
  key: number;
  word: string;
  from: number;
  /** The change was not observed, so `from` is only when it was noticed. */
  noticed: boolean;
}

const timeOf = (value: unknown) =>
  typeof value === "string" ? Date.parse(value) : typeof value === "number" ? value : undefined;

function toPhase({ cursor: key, at, type, data }: SessionEvent): Phase | undefined {
  const word = type === "ended" ? data.outcome : type === "activity" ? data.activity : data.state;
  // An `ended` event follows the state `ended`, and says more.
  if (typeof word !== "string" || word === "ended") return undefined;
  const seen = timeOf(type === "ended" ? data.endedAt : data.since);
  return { key, word, from: seen ?? Date.parse(at), noticed: type === "ended" && seen === undefined };
}

/** The history as phases, oldest first. None begins after the next: a change may be recorded later than it happened. */
export function toPhases(events: readonly SessionEvent[]): Phase[] {
  const phases = events
    .flatMap((event) => toPhase(event) ?? [])
    .filter(({ word }, index, all) => word !== all[index - 1]?.word);
  let next = Infinity;
  for (const phase of phases.toReversed()) {
    next = Math.min(next, phase.from);
    phase.from = next;
  }
  return phases;
}
