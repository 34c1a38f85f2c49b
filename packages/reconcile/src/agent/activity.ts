import type { AgentEvidence, Evidence, JobEvidence } from "../evidence.js";
import type { Activity, State, TurnOutcome } from "../record.js";
import type { AgentStatus } from "./status.js";

export interface Doing {
  activity: Activity;
  since: number | null;
  /** A clause. Null when there is nothing to say, as for a job that reports nothing. */
  reason: string | null;
  turnOutcome?: TurnOutcome;
}

const OUTCOMES: Partial<Record<string, TurnOutcome>> = {
  done: "finished",
  failed: "failed",
  interrupted: "interrupted",
};

const SAID: Partial<Record<NonNullable<AgentStatus["cause"]>, string>> = {
  start: "It has started, and has had no prompt",
  idle: "It reported that it is idle",
  waiting: "It reported that it waits for a person",
  done: "It reported a finished turn",
  failed: "It reported that its turn failed",
  interrupted: "It reported that its turn was interrupted",
};

const SEEN = {
  working: ["working", "shows that it went on working"],
  waiting: ["waiting", "shows that it waits for a person"],
  done: ["done", "shows that its turn is over"],
  interrupted: ["idle", "shows that its turn was interrupted"],
  idle: ["idle", "shows that it has had no prompt"],
} as const;

function byOwnReport({ reported, since, cause, detail, children = [] }: AgentStatus): Doing {
  const waitingChild = children.find(({ state }) => state === "waiting");
  if (waitingChild && reported !== "waiting") {
    return { activity: "waiting", since: waitingChild.since, reason: "One of its subagents waits for a person" };
  }
  if (!reported) return { activity: "unknown", since: null, reason: "It has reported no status" };
  if (reported === "working") {
    const reason = cause === "progress" && detail ? detail : "It reported that it is working";
    return { activity: reported, since, reason };
  }
  const reason = `${cause && SAID[cause]}${detail ? ` (${detail})` : ""}`;
  return { activity: reported, since, reason, turnOutcome: OUTCOMES[cause ?? ""] };
}

/** No hook fires on an interrupt or a granted permission, so the agent's own files count where they are newer. */
function byOwnAccount({ status, observed, turnEndedAt, failure }: AgentEvidence): Doing {
  const own = byOwnReport(status);
  if (!observed) return own;
  const [activity, clause] = SEEN[observed.type];
  const seen: Doing = {
    activity,
    since: Math.max(turnEndedAt ?? observed.at, status.lastEventAt ?? 0),
    reason: `Its ${observed.source} ${failure ? "shows that its turn failed" : clause}`,
    turnOutcome: failure ? "failed" : OUTCOMES[observed.type],
  };
  // Some agents report a turn that failed as they do any other.
  if (failure && own.turnOutcome === "finished") return { ...seen, since: own.since };
  if (observed.at <= (status.lastEventAt ?? 0)) return own;
  const atRest = own.activity === "done" || own.activity === "idle";
  return activity !== own.activity && (!atRest || activity === "working" || activity === "waiting") ? seen : own;
}

/** How the last turn of an agent that has ended went, by its own report. */
export const lastTurnOutcome = ({ status }: AgentEvidence) => byOwnReport(status).turnOutcome;

function ofAgent(agent: AgentEvidence | undefined): Doing {
  if (!agent) return { activity: "unknown", since: null, reason: null };
  // Within a job, an agent can end while the job goes on.
  const verdict = agent.status.closedAt === null ? (agent.process?.verdict ?? "alive") : "gone";
  if (verdict !== "alive") {
    const reason = verdict === "gone" ? "The agent in it has ended" : "The agent in it cannot be seen";
    return { activity: "unknown", since: null, reason };
  }
  const doing = byOwnAccount(agent);
  const { seenAt } = agent.status;
  const seen = doing.activity === "done" && seenAt !== null && seenAt >= (doing.since ?? 0);
  if (!seen) return doing;
  const { turnOutcome } = doing;
  return { activity: "idle", since: seenAt, reason: `Its ${turnOutcome} turn has been seen`, turnOutcome };
}

/** A shell or a REPL at rest reads its terminal too, so an acknowledgement lasts until the job writes again. */
function ofTerminal({ waiting, acknowledgedOffset }: JobEvidence): Doing | undefined {
  if (!waiting) return undefined;
  const { since, offset } = waiting;
  return offset === acknowledgedOffset
    ? { activity: "idle", since, reason: "It is at a prompt that has been acknowledged" }
    : { activity: "waiting", since, reason: "It is blocked reading its terminal" };
}

/** What a session that has not ended is doing. That it lives proves no work, and silence proves no idleness. */
export function activityOf(state: State, { agent, source, job, activities = [] }: Evidence): Doing {
  if (state === "unknown") return { activity: "unknown", since: null, reason: null };
  const told = source?.verdict === "present" ? source.activity : undefined;
  const said = told && !agent ? { activity: told, since: null, reason: `Its tool says "${told}"` } : ofAgent(agent);
  // An agent may read its terminal all the time, so its own account comes first.
  const own = (said.activity === "unknown" && state === "running" && job && ofTerminal(job)) || said;
  const suspended = state === "paused" || (agent?.process?.verdict === "alive" && agent.process.paused);
  if (own.activity === "waiting" || (own.activity === "working" && !suspended)) return own;

  const busy = activities.find(({ process }) => process.verdict === "alive" && !process.paused);
  if (busy) {
    const reason = `A process works on its behalf${busy.label ? ` (${busy.label})` : ""}`;
    return { activity: "working", since: busy.startedAt, reason };
  }
  if (own.activity === "working")
    return { activity: "unknown", since: null, reason: "It was working when it was suspended" };
  if (own.activity === "idle" && activities.some(({ process }) => process.verdict === "unknown")) {
    return { activity: "unknown", since: null, reason: "A process that may work on its behalf cannot be seen" };
  }
  return own;
}

/** Subagents and background tasks that have not been reported as finished. */
export function outstandingOf({ children, outstanding }: AgentStatus): number {
  return Math.max(outstanding, children.filter(({ state }) => state !== "ended").length);
}
