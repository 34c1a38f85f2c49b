import type { Outcome, State } from "@lifesign/reconcile";
import type { SessionKind, SessionRecord } from "@lifesign/store";
import { drainSpool } from "../agents/spool.js";
import { type Assessment, assess } from "../assess.js";
import type { Context } from "../context.js";
import { detail } from "../details.js";
import { MonitorError } from "../errors.js";
import { networkWarning } from "../home.js";
import { OUTCOMES } from "../outcomes.js";
import { awaitsStart } from "../policies/chain.js";
import { isAttended } from "../policies/evidence.js";
import { needsDaemon } from "../policies/policy.js";
import { type Session, toSession } from "../session.js";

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

/** Counted from when the end was first noticed, so that what ended while nobody looked is still shown. */
export const RECENT = { ms: 86_400_000, count: 50 };

const LIVE_STATES: (State | Outcome)[] = ["queued", "starting", "running", "paused", "stopping", "unknown"];
const ENDED_STATES: (State | Outcome)[] = ["ended", ...OUTCOMES];

/** A mistyped word would match nothing, and an empty list says that nothing is there. */
export function checkFilter(filter: ListFilter): ListFilter {
  const { states = [] } = filter;
  const words = [...LIVE_STATES, ...ENDED_STATES];
  if (Array.isArray(states) && states.every((state) => words.includes(state))) return filter;
  throw new MonitorError("INVALID_OPTION", `The option states must be a list of ${words.join(", ")}.`);
}

const endOf = ({ ending }: SessionRecord) => ending?.endedAt ?? ending?.noticedAt ?? 0;

function reliesOnPolicies(record: SessionRecord): boolean {
  const { queue: _, after: __, ...lasting } = detail(record, "policy") ?? {};
  return (
    awaitsStart(record) || needsDaemon({ ...lasting, stopWithOwner: detail(record, "stopWithOwner") !== undefined })
  );
}

function byNeed({ verdict: a }: Assessment, { verdict: b }: Assessment): number {
  const rank = ({ activity }: typeof a) => (activity === "waiting" ? 0 : activity === "done" ? 1 : 2);
  return rank(a) - rank(b) || (rank(a) < 2 ? (a.activitySince ?? 0) - (b.activitySince ?? 0) : 0);
}

export async function list(context: Context, { all, states, kind, project, owner }: ListFilter): Promise<Listing> {
  const warnings = new Set([networkWarning(context.home) ?? [], drainSpool(context) ?? []].flat());
  const wanted = (state: State | Outcome) => !states || states.includes(state);
  const recent = { endedSince: Date.now() - RECENT.ms, endedLimit: RECENT.count + 1 };
  const wantsEnded = !states || states.some((state) => ENDED_STATES.includes(state));
  const range = wantsEnded ? !all && recent : { live: true };
  const records = context.store.sessions.list({ kind, project, owner, ...range });
  const looked = await assess(
    context,
    records.filter(({ ending }) => !ending),
    { warnings },
  );
  const live = looked.filter(({ verdict }) => verdict.state !== "ended" && wanted(verdict.state)).sort(byNeed);
  if (looked.some(({ record }) => record.details.nomad && !record.ending) && !isAttended(context))
    warnings.add(
      "The daemon is not running, so Nomad may collect results unseen. `lifesign daemon start` prevents that.",
    );
  const reliant = looked.some(({ record }) => !record.ending && reliesOnPolicies(record));
  if (reliant && !isAttended(context)) {
    warnings.add(
      "The daemon is not running, so queues, restarts, health checks and limits are paused. `lifesign daemon start` resumes them.",
    );
  }

  const ended = [...looked.map(({ record }) => record), ...records].filter(({ ending }) => ending && wantsEnded);
  ended.sort((a, b) => endOf(b) - endOf(a));
  if (!all && ended.length > RECENT.count) {
    ended.length = RECENT.count;
    warnings.add(
      `More than ${RECENT.count} sessions ended in the last day. To see the rest, list all, as with \`ls --all\`.`,
    );
  }
  const past = (await assess(context, ended)).filter(
    ({ verdict }) => wanted("ended") || (verdict.outcome && wanted(verdict.outcome)),
  );
  return { sessions: [...live, ...past].map(toSession), warnings: [...warnings] };
}
