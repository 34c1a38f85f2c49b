import { advance } from "./advance.js";
import { type AgentEvent, type AgentStatus, EVENT_TYPES, NO_STATUS } from "./status.js";
import { boundedMessage, boundedQuestion, oneLine } from "./text.js";

/** The latest events of one conversation in one process, and what the older ones added up to. Plain JSON. */
export interface AgentHistory {
  settled: AgentStatus;
  recent: AgentEvent[];
}

const WINDOW = 32;
const CLOCK_SLACK_MS = 60_000;
const PROMPT_CHARACTERS = 500;
const DETAIL_CHARACTERS = 200;

/** Bounded in size, and with its keys in one order, so that equal events have equal JSON. */
function normalise(event: AgentEvent): AgentEvent {
  const { type, at, turnId, childId, reminder, prompt, detail, outstanding, question, message } = event;
  const fields = {
    type,
    at,
    turnId: turnId?.slice(0, 200),
    childId: childId?.slice(0, 200),
    reminder,
    outstanding,
    prompt: typeof prompt === "string" ? oneLine(prompt, PROMPT_CHARACTERS) || null : prompt,
    detail: detail && oneLine(detail, DETAIL_CHARACTERS),
    question: question && boundedQuestion(question),
    message: message && boundedMessage(message),
  };
  return JSON.parse(JSON.stringify(fields));
}

function byOccurrence(a: AgentEvent, b: AgentEvent): number {
  const rank = ({ type }: AgentEvent) => EVENT_TYPES.indexOf(type);
  return a.at - b.at || rank(a) - rank(b) || (JSON.stringify(a) < JSON.stringify(b) ? -1 : 1);
}

/**
 * Adds an event to a history. Events are replayed in the order in which they happened, so late, duplicate and
 * reordered ones give the same result. One that is older than the latest 32 is dropped.
 */
export function mergeEvent(history: AgentHistory | undefined, given: AgentEvent): AgentHistory {
  const { settled, recent } = history ?? { settled: NO_STATUS, recent: [] };
  const event = normalise(given);
  const known = recent.some(
    (other) => other.at === event.at && JSON.stringify(normalise(other)) === JSON.stringify(event),
  );
  const tooOld = recent.length >= WINDOW && recent.every((other) => byOccurrence(event, other) < 0);
  if (known || tooOld) return { settled, recent };
  const events = [...recent, event].sort(byOccurrence);
  return { settled: events.slice(0, -WINDOW).reduce(advance, settled), recent: events.slice(-WINDOW) };
}

/**
 * Moves whatever is stamped after `now` back to just before it. Call it before merging an event: after the clock
 * has been set back, the old events would otherwise outrank every new one.
 */
export function withoutFuture(history: AgentHistory, now: number): AgentHistory {
  const ahead = (history.recent.at(-1)?.at ?? 0) - now;
  if (ahead <= CLOCK_SLACK_MS) return history;
  const back = (time: number | null) => time && time - ahead - CLOCK_SLACK_MS;
  const { settled: s } = history;
  return {
    recent: history.recent.map((event) => ({ ...event, at: event.at - ahead - CLOCK_SLACK_MS })),
    settled: {
      ...s,
      since: back(s.since),
      lastEventAt: back(s.lastEventAt),
      seenAt: back(s.seenAt),
      closedAt: back(s.closedAt),
      lastMessage: s.lastMessage && { ...s.lastMessage, at: s.lastMessage.at - ahead - CLOCK_SLACK_MS },
      turn: s.turn && { ...s.turn, endedAt: back(s.turn.endedAt) },
      children: s.children.map((child) => ({ ...child, since: child.since - ahead - CLOCK_SLACK_MS })),
    },
  };
}

export function statusOf({ settled, recent }: AgentHistory): AgentStatus {
  return recent.reduce(advance, settled);
}
