import { type Plan, reconcile, type Verdict } from "@lifesign/reconcile";
import type { NewEvent, SessionChanges, SessionRecord } from "@lifesign/store";
import { offeredResume } from "./agents/conversations.js";
import type { Context } from "./context.js";
import { detail } from "./details.js";
import { isUnwritable, MonitorError } from "./errors.js";
import { type Gathered, gather } from "./gather.js";

/** A session as it is now. `record` includes what was just learnt, whether or not that could be stored. */
export interface Assessment {
  record: SessionRecord;
  evidence: Gathered;
  verdict: Verdict;
  /** The command that continues its conversation, if it was killed or lost. */
  resume?: string[] | null;
}

interface Draft extends Assessment {
  changes: SessionChanges | undefined;
  event: NewEvent | undefined;
  removeActivities: number[];
}

/** A reader's answer does not depend on saving what it saw, so it waits only briefly for the lock. */
const SAVE_WAIT_MS = 250;

function changesFor({ set }: Plan, { job, log }: Gathered): SessionChanges | undefined {
  if (Object.keys(set).length === 0) return undefined;
  if (!set.ending) return set;
  const { usage, oomKills } = job?.report ?? {};
  const details = { ...(usage && { usage }), ...(oomKills && { oomKills }) };
  return { ...set, stopRequest: null, logBytes: log?.diskBytes ?? 0, droppedBytes: log?.droppedBytes ?? null, details };
}

/** A change of activity enters the history once, whoever sees it first. */
function activityChange(
  stored: SessionRecord,
  { state, activity, activitySince, reason }: Verdict,
  { agent }: Gathered,
) {
  const lastActivity = `${activity} ${activitySince}`;
  const before = detail(stored, "lastActivity") ?? "unknown null";
  if (state === "ended" || state === "unknown" || lastActivity === before) return undefined;
  const details = { lastActivity, ...(agent?.lastWriteAt && { conversationSeen: true }) };
  return { details, event: { type: "activity", data: { activity, since: activitySince, reason } } };
}

function merged(first: SessionChanges, second: SessionChanges): SessionChanges {
  return { ...first, ...second, details: { ...first.details, ...second.details } };
}

/** The one place where a verdict is made. It touches no store. */
export function judge(stored: SessionRecord, evidence: Gathered): Draft {
  const { verdict, plan } = reconcile(stored, evidence);
  const { details, event } = activityChange(stored, verdict, evidence) ?? {};
  const parts = [evidence.learnt, changesFor(plan, evidence), details && { details }].filter(
    (part) => part !== undefined,
  );
  const changes = parts.length > 0 ? parts.reduce(merged) : undefined;
  const record = changes ? { ...stored, ...changes, details: { ...stored.details, ...changes.details } } : stored;
  return { record, evidence, verdict, changes, event, removeActivities: plan.removeActivities ?? [] };
}

/** Returns the drafts whose record another process has changed or removed meanwhile. */
function save(context: Context, drafts: Draft[], warnings: Set<string>): Draft[] {
  const pending = drafts.filter((draft) => draft.changes || draft.removeActivities.length > 0);
  if (pending.length === 0) return [];
  const { store } = context;
  const swap = ({ record, changes, event, removeActivities }: Draft) => {
    for (const id of removeActivities) store.activities.remove(id);
    return changes ? store.sessions.update(record.id, record.revision, changes, event) : record;
  };
  try {
    const saved = store.transaction(() => pending.map(swap), { busyTimeoutMs: SAVE_WAIT_MS });
    for (const [index, draft] of pending.entries()) draft.record = saved[index] ?? draft.record;
    return pending.filter((_, index) => !saved[index]);
  } catch (error) {
    if (!isUnwritable(error)) throw error;
    if (error.code !== "STORE_READ_ONLY") warnings.add(`What is shown is current, but was not saved. ${error.message}`);
    return pending.filter(({ record }) => store.sessions.get(record.id)?.revision !== record.revision);
  }
}

export interface AssessOptions {
  warnings?: Set<string>;
  /** Evidence that only the caller has. */
  add?: Partial<Gathered>;
}

const ATTEMPTS = 5;

/** Gathers, reconciles and applies. A session that was removed meanwhile is left out. */
export async function assess(
  context: Context,
  records: SessionRecord[],
  options: AssessOptions = {},
): Promise<Assessment[]> {
  const { warnings = new Set(), add } = options;
  const results = new Map<string, Assessment>();
  for (let todo = records, attempt = 0; todo.length > 0 && attempt < ATTEMPTS; attempt++) {
    const evidence = await gather(context, todo);
    const drafts = todo.map((record, index) => judge(record, { ...(evidence[index] as Gathered), ...add }));
    const stale = save(context, drafts, warnings);
    for (const draft of drafts) results.set(draft.record.id, draft);
    todo = stale.flatMap(({ record: { id } }) => {
      const current = context.store.sessions.get(id);
      if (!current) results.delete(id);
      return current ?? [];
    });
  }
  for (const assessment of results.values()) assessment.resume = await offeredResume(context, assessment.record);
  return [...results.values()];
}

/** Assesses the session with this id, as it is stored now. */
export async function assessOne(context: Context, id: string, options?: AssessOptions): Promise<Assessment> {
  const record = context.store.sessions.get(id);
  const [assessment] = await assess(context, record ? [record] : [], options);
  if (!assessment) throw new MonitorError("SESSION_NOT_FOUND", `Session ${id} has been removed.`);
  return assessment;
}
