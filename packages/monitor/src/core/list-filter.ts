import { OUTCOMES } from "@lifesign/internal/outcomes";
import type { Outcome, State } from "@lifesign/reconcile";
import type { SessionKind } from "@lifesign/store";
import { MonitorError } from "./errors.js";
import type { Session } from "./session.js";

export interface ListFilter {
  /** Includes every ended session that is kept, not only the recent ones. */
  all?: boolean;
  /** Any of these. An outcome stands for the ended sessions that have it. */
  states?: readonly (State | Outcome)[];
  kind?: SessionKind;
  /** In place of the sessions here: all of lifesign's jobs that the cluster has, whoever submitted them. */
  on?: "nomad";
  project?: string;
  owner?: string;
}

export interface Listing {
  /** What needs a person comes first, longest first. Then the other live sessions and the ended ones, newest first. */
  sessions: Session[];
  warnings: string[];
}

const LIVE_STATES: (State | Outcome)[] = ["queued", "starting", "running", "paused", "stopping", "unknown"];
export const ENDED_STATES: (State | Outcome)[] = ["ended", ...OUTCOMES];

/** A mistyped word would match nothing, and an empty list says that nothing is there. */
export function checkFilter(filter: ListFilter): ListFilter {
  const { states = [], on } = filter;
  if (on && on !== "nomad") throw new MonitorError("INVALID_OPTION", 'The option on can only be "nomad".');
  const words = [...LIVE_STATES, ...ENDED_STATES];
  if (Array.isArray(states) && states.every((state) => words.includes(state))) return filter;
  throw new MonitorError("INVALID_OPTION", `The option states must be a list of ${words.join(", ")}.`);
}
