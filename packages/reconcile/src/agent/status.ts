/** In the order that they take within one millisecond. */
export const EVENT_TYPES = [
  "start",
  "clear",
  "alive",
  "prompt",
  "child-start",
  "tool-start",
  "waiting",
  "progress",
  "child-end",
  "idle",
  "interrupted",
  "failed",
  "done",
  "seen",
  "end",
] as const;

/** What a waiting agent asks: leave to run a command, to edit a file or to use a tool, or the answer to a question. */
export interface Question {
  kind: "command" | "edit" | "tool" | "question";
  text: string;
}

/** A wait that has been reported. `at` tells it from an earlier one with the same question. */
export interface OpenRequest {
  at: number;
  question?: Question;
}

/** Something that an agent reported, or that a person did: `seen` acknowledges a finished turn. */
export interface AgentEvent {
  type: (typeof EVENT_TYPES)[number];
  /** When it happened, not when it arrived, in epoch milliseconds. */
  at: number;
  turnId?: string;
  /** Set when a subagent is the actor. */
  childId?: string;
  /** A delayed notice of a wait, which does not say whose wait it is. */
  reminder?: boolean;
  /** Text sets the last prompt, null clears it, and leaving it out keeps it. */
  prompt?: string | null;
  detail?: string;
  /** With `waiting`: what it asks. */
  question?: Question;
  /** Its answer at the end of a turn. */
  message?: string;
  /** With `done`: how much background work is still in flight. */
  outstanding?: number;
}

export interface AgentChild {
  id: string;
  state: "working" | "waiting" | "ended";
  since: number;
  request?: OpenRequest;
}

/** What an agent's events add up to. */
export interface AgentStatus {
  reported: "working" | "waiting" | "done" | "idle" | null;
  /** When `reported` began. Repeating it does not move this. */
  since: number | null;
  /** The event that `reported` rests on, and what it said. */
  cause: AgentEvent["type"] | null;
  detail: string | null;
  lastEventAt: number | null;
  seenAt: number | null;
  closedAt: number | null;
  prompt: string | null;
  turn: { id: string; endedAt: number | null } | null;
  earlierTurns: string[];
  children: AgentChild[];
  outstanding: number;
  /** While `reported` is `waiting`. */
  request?: OpenRequest;
  /** The latest answer that it reported. */
  lastMessage?: { text: string; at: number };
}

export const NO_STATUS: Readonly<AgentStatus> = Object.freeze({
  reported: null,
  since: null,
  cause: null,
  detail: null,
  lastEventAt: null,
  seenAt: null,
  closedAt: null,
  prompt: null,
  turn: null,
  earlierTurns: [],
  children: [],
  outstanding: 0,
});
