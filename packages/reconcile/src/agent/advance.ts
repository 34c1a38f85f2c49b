import { type AgentChild, type AgentEvent, type AgentStatus, NO_STATUS } from "./status.js";

/**
 * Most agents do not stamp their events, so one that was held up can be stamped after the end that it preceded.
 * Past this long it is new work: another tool's hook can make a finished turn go on.
 */
const STRAGGLER_MS = 3_000;
const KEPT = { turns: 16, children: 256 };

const REPORTS: Partial<Record<AgentEvent["type"], AgentStatus["reported"]>> = {
  prompt: "working",
  "tool-start": "working",
  progress: "working",
  waiting: "waiting",
  done: "done",
  failed: "done",
  interrupted: "idle",
  idle: "idle",
};

function advanceChild(status: AgentStatus, { type, at, question }: AgentEvent, id: string): AgentStatus {
  const known = status.children.find((child) => child.id === id);
  if (known?.state === "ended" && at - known.since < STRAGGLER_MS) return status;
  const reported = REPORTS[type] ?? (type === "child-start" ? "working" : "done");
  const state: AgentChild["state"] = reported === "working" || reported === "waiting" ? reported : "ended";
  if (known?.state === state && state !== "waiting") return status;
  const since = known?.state === state ? known.since : at;
  const changed: AgentChild = { id, state, since, ...(state === "waiting" && { request: { at, question } }) };
  const others = status.children.filter((child) => child !== known);
  return { ...status, children: [...others, changed].slice(-KEPT.children) };
}

/** An event of a turn that is over. */
function isStraggler({ turn, earlierTurns }: AgentStatus, { type, at, turnId }: AgentEvent): boolean {
  if (turnId === undefined) return false;
  if (turn?.id !== turnId) return earlierTurns.includes(turnId);
  return turn.endedAt !== null && (type === "prompt" || at - turn.endedAt < STRAGGLER_MS);
}

/** A report of the same status is a repeat, unless it ends another turn than the one that was last reported. */
function isNews(status: AgentStatus, { type, turnId }: AgentEvent, reported: AgentStatus["reported"]): boolean {
  if (reported !== status.reported) return true;
  if (reported !== "done") return false;
  const wasSeen = status.seenAt !== null && status.seenAt >= (status.since ?? 0);
  const isOtherTurn = turnId !== undefined && turnId !== status.turn?.id;
  return wasSeen || isOtherTurn || (type === "failed" && status.cause !== "failed");
}

function requestAfter({ request }: AgentStatus, { type, at, reminder, question }: AgentEvent): AgentStatus["request"] {
  if (type !== "waiting") return undefined;
  return reminder && request ? request : { at, question };
}

function advanceTurn(status: AgentStatus, event: AgentEvent, reported: AgentStatus["reported"]): AgentStatus {
  const { type, at, turnId = status.turn?.id, outstanding } = event;
  const over = reported === "done" || reported === "idle";
  const replaced = status.turn && status.turn.id !== turnId ? [status.turn.id] : [];
  // An interrupt ends the subagents with no word from them, and a count of none is the agent's own word.
  const noChildren = type === "interrupted" || outstanding === 0;
  return {
    ...status,
    ...(isNews(status, event, reported) && { reported, since: at, cause: type, detail: event.detail ?? null }),
    turn: turnId === undefined ? null : { id: turnId, endedAt: over ? at : null },
    earlierTurns: [...status.earlierTurns, ...replaced].slice(-KEPT.turns),
    children: noChildren ? [] : status.children,
    outstanding: outstanding ?? 0,
    request: requestAfter(status, event),
    ...(event.message !== undefined && { lastMessage: { text: event.message, at } }),
  };
}

function advanceStatus(status: AgentStatus, event: AgentEvent): AgentStatus {
  const { type, at, childId } = event;
  if (type === "alive") return status;
  if (childId !== undefined) return advanceChild(status, event, childId);
  if (type === "start") return { ...NO_STATUS, reported: "idle", since: at, cause: type };
  if (type === "clear") return { ...NO_STATUS, prompt: status.prompt };
  if (type === "end") return { ...status, closedAt: status.closedAt ?? at };
  const reported = REPORTS[type];
  if (!reported || isStraggler(status, event)) return status;
  if (event.reminder && type === "interrupted" && status.reported !== "working" && status.reported !== "waiting")
    return status;
  if (event.reminder && status.children.some(({ state }) => state === "waiting")) return status;
  const reopened = status.closedAt !== null && at - status.closedAt >= STRAGGLER_MS;
  return advanceTurn(reopened ? { ...status, closedAt: null } : status, event, reported);
}

/** The status after one more event. Events must come in the order in which they happened. */
export function advance(status: AgentStatus, event: AgentEvent): AgentStatus {
  if (event.type === "seen") return { ...status, seenAt: event.at };
  const superseded = event.turnId !== undefined && status.earlierTurns.includes(event.turnId);
  const next = advanceStatus(status, event);
  const prompt = event.prompt === undefined || superseded ? next.prompt : event.prompt;
  return { ...next, prompt, lastEventAt: event.at };
}
