import { OUTCOMES } from "@lifesign/internal/outcomes";
import type { Activity, Outcome, State } from "@lifesign/reconcile";
import type { SessionKind } from "@lifesign/store";
import { MonitorError } from "./errors.js";
import type { Session } from "./session.js";

export interface ListFilter {
  /** Includes every ended session that is kept, not only the recent ones. */
  all?: boolean;
  /** Any of these. An outcome stands for the ended sessions that have it, and "open-failure" for the open failures. */
  states?: readonly (State | Outcome | "open-failure")[];
  /** Any of these. */
  activities?: readonly Activity[];
  /** As in a session's `repository`. */
  repository?: string;
  kind?: SessionKind;
  /** In place of the sessions here: all of lifesign's jobs that the cluster has, whoever submitted them. */
  on?: "nomad";
  project?: string;
  owner?: string;
  queue?: string;
  /** A further test. Like the other filters, it applies before the cap on ended sessions. */
  where?: (session: Session) => boolean;
  /** Called if the cap leaves out ended sessions. The listing then has no warning about that. */
  onCapped?: () => void;
}

export interface Listing {
  /**
   * What needs a person comes first: waiting and finished agents, longest first, and then open failures and
   * unhealthy jobs. The other live sessions and the other ended ones follow, newest first.
   */
  sessions: Session[];
  warnings: string[];
}

const LIVE_STATES: (State | Outcome)[] = ["queued", "starting", "running", "paused", "stopping", "unknown"];
const ENDED_STATES: (State | Outcome)[] = ["ended", ...OUTCOMES];
const ACTIVITIES: Activity[] = ["working", "waiting", "done", "idle", "unknown"];

/** A mistyped word would match nothing, and an empty list says that nothing is there. */
export function checkFilter(filter: ListFilter): ListFilter {
  const { states = [], activities = [], on } = filter;
  if (!Array.isArray(activities) || !activities.every((activity) => ACTIVITIES.includes(activity)))
    throw new MonitorError("INVALID_OPTION", `The option activities must be a list of ${ACTIVITIES.join(", ")}.`);
  if (on && on !== "nomad") throw new MonitorError("INVALID_OPTION", 'The option on can only be "nomad".');
  const words = [...LIVE_STATES, ...ENDED_STATES, "open-failure"];
  if (Array.isArray(states) && states.every((state) => words.includes(state))) return filter;
  throw new MonitorError("INVALID_OPTION", `The option states must be a list of ${words.join(", ")}.`);
}

export function matchesFilter(session: Session, filter: ListFilter): boolean {
  const { states, activities, repository, kind, project, owner, queue, where } = filter;
  const hasState = (word: string) =>
    word === session.state || word === session.outcome || (word === "open-failure" && session.openFailure);
  return (
    (states?.some(hasState) ?? true) &&
    (activities?.some((activity) => activity === session.activity) ?? true) &&
    (repository ?? session.repository) === session.repository &&
    (kind ?? session.kind) === session.kind &&
    (project ?? session.project) === session.project &&
    (owner ?? session.owner) === session.owner &&
    (queue ?? session.queue) === session.queue &&
    (where?.(session) ?? true)
  );
}
