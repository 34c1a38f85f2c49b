import { type Plan, reconcile, type Verdict } from "@lifesign/reconcile";
import type { NewEvent, SessionChanges, SessionRecord } from "@lifesign/store";
import { attemptDetails } from "./attempts.js";
import type { Backend } from "./backend.js";
import { detailIfReadable } from "./details.js";
import type { Gathered } from "./evidence.js";
import { gather } from "./gather.js";
import type { AssessParts, Parts } from "./parts.js";
import type { Leftover } from "./session.js";

/** A session as it is now. `record` includes what was just learnt, whether or not that could be stored. */
export interface Assessment {
  record: SessionRecord;
  backend: Backend;
  evidence: Gathered;
  verdict: Verdict;
  plan: Plan;
  /** The command that continues its conversation, if it was killed or lost. */
  resume?: string[] | null;
  /** What it has left running, if it has ended. */
  leftovers?: Leftover[];
}

/** An assessment with what is to be saved of it. */
export interface UnsavedAssessment extends Assessment {
  changes: SessionChanges | undefined;
  event: NewEvent | undefined;
}

function changesFor({ set, giveUp }: Plan, { job, log, restart }: Gathered): SessionChanges | undefined {
  if (Object.keys(set).length === 0) return undefined;
  // A job is queued again after a start that was interrupted, and that start's dead keeper is forgotten.
  if (!set.ending) return set.state === "queued" ? { ...set, keeper: null } : set;
  const { usage, oomKills, unrestored } = job?.report ?? {};
  const gaveUp = giveUp && `it was in a crash loop, and its limit of ${restart?.max} restarts is reached`;
  const details = {
    ...(usage && { usage }),
    ...(oomKills && { oomKills }),
    ...(unrestored && { unrestored }),
    ...attemptDetails({ gaveUp }),
  };
  return { ...set, stopRequest: null, logBytes: log?.diskBytes ?? 0, droppedBytes: log?.droppedBytes ?? null, details };
}

/** A change of activity enters the history once, whichever process sees it first. */
function activityChange(
  stored: SessionRecord,
  { state, activity, activitySince, reason }: Verdict,
  { agent }: Gathered,
) {
  const lastActivity = `${activity} ${activitySince}`;
  const before = detailIfReadable(stored, "lastActivity") ?? "unknown null";
  if (state === "ended" || state === "unknown" || lastActivity === before) return undefined;
  const details = { lastActivity, ...(agent?.lastWriteAt && { conversationSeen: true }) };
  return { details, event: { type: "activity", data: { activity, since: activitySince, reason } } };
}

function combined(first: SessionChanges, second: SessionChanges): SessionChanges {
  return { ...first, ...second, details: { ...first.details, ...second.details } };
}

/** The one place where a verdict is made. It touches no store. */
export function judge({ backends }: Parts<"backends">, stored: SessionRecord, evidence: Gathered): UnsavedAssessment {
  const { verdict, plan } = reconcile(stored, evidence);
  const { details, event } = activityChange(stored, verdict, evidence) ?? {};
  const all = [evidence.learnt, changesFor(plan, evidence), details && { details }].filter((one) => one !== undefined);
  const changes = all.length > 0 ? all.reduce(combined) : undefined;
  const record = changes ? { ...stored, ...changes, details: { ...stored.details, ...changes.details } } : stored;
  // A record that cannot be read in full is left to a release that can: storing its end could drop its restart.
  const toSave = evidence.unreadable ? undefined : changes;
  return { record, backend: backends.of(record), evidence, verdict, plan, changes: toSave, event };
}

/** Gathers and judges without the database, and saves nothing: for records that it lacks, or when it is damaged. */
export async function judgeUnstored(parts: AssessParts, records: SessionRecord[]): Promise<Assessment[]> {
  const evidence = await gather(parts, records, { useStore: false });
  return records.map((record, index) => judge(parts, record, evidence[index] as Gathered));
}
