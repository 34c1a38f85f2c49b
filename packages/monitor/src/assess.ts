import { type Plan, reconcile, type Verdict } from "@lifesign/reconcile";
import type { NewEvent, SessionChanges, SessionRecord } from "@lifesign/store";
import { offeredResume } from "./agents/conversations.js";
import type { Context } from "./context.js";
import { detail } from "./details.js";
import { isSystemError, isUnwritable, MonitorError } from "./errors.js";
import { type Gathered, gather } from "./gather.js";
import { awaitedBy } from "./policies/chain.js";
import { PolicyEvidence } from "./policies/evidence.js";
import { queueRetry } from "./policies/retry.js";

/** A session as it is now. `record` includes what was just learnt, whether or not that could be stored. */
export interface Assessment {
  record: SessionRecord;
  evidence: Gathered;
  verdict: Verdict;
  plan: Plan;
  /** The command that continues its conversation, if it was killed or lost. */
  resume?: string[] | null;
}

interface Draft extends Assessment {
  changes: SessionChanges | undefined;
  event: NewEvent | undefined;
}

/** A reader's answer does not depend on saving what it saw, so it waits only briefly for the lock. */
const SAVE_WAIT_MS = 250;

function changesFor({ set, giveUp }: Plan, { job, log, restart }: Gathered): SessionChanges | undefined {
  if (Object.keys(set).length === 0) return undefined;
  // A start that was interrupted leaves a dead keeper, which has nothing more to say.
  if (!set.ending) return set.state === "queued" ? { ...set, keeper: null } : set;
  const { usage, oomKills } = job?.report ?? {};
  const details = {
    ...(usage && { usage }),
    ...(oomKills && { oomKills }),
    ...(giveUp && { gaveUp: `it was in a crash loop, and its limit of ${restart?.max} restarts is reached` }),
  };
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
  return { record, evidence, verdict, plan, changes, event };
}

/** Gives the records that need another look: those that changed meanwhile, and attempts that were just queued. */
function save(context: Context, drafts: Draft[], { warnings, mustSave }: AssessOptions): string[] {
  const pending = drafts.filter((draft) => draft.changes || draft.plan.removeActivities);
  if (pending.length === 0) return [];
  const { store } = context;
  const swap = ({ record, changes, event, plan }: Draft): SessionRecord[] => {
    for (const id of plan.removeActivities ?? []) store.activities.remove(id);
    const saved = changes ? store.sessions.update(record.id, record.revision, changes, event) : record;
    if (!saved) return [];
    return plan.restart ? queueRetry(context, saved, plan.restart) : [saved];
  };
  try {
    const results = store.transaction(() => pending.map(swap), mustSave ? {} : { busyTimeoutMs: SAVE_WAIT_MS });
    return pending.flatMap((draft, index) => {
      const [saved, ...added] = results[index] ?? [];
      draft.record = saved ?? draft.record;
      return saved ? added.map(({ id }) => id) : [draft.record.id];
    });
  } catch (error) {
    if (mustSave || !(isUnwritable(error) || isSystemError(error))) throw error;
    if (error.code !== "STORE_READ_ONLY")
      warnings?.add(`What is shown is current, but was not saved. ${error.message}`);
    return pending
      .map(({ record }) => record)
      .filter(({ id, revision }) => store.sessions.get(id)?.revision !== revision)
      .map(({ id }) => id);
  }
}

export interface AssessOptions {
  warnings?: Set<string>;
  /** Evidence that only the caller has. */
  add?: Partial<Gathered>;
  /** Why a queued job can never start. */
  startFailure?: string;
  /** Waits for the store, and fails if it cannot take what was found: for a caller that acts on it. */
  mustSave?: boolean;
}

/** What a queued job waits on is looked at too, and first. The caller's own evidence is only for what it `asked` about. */
async function draft(
  context: Context,
  records: SessionRecord[],
  asked: Set<string>,
  options: AssessOptions,
): Promise<Draft[]> {
  const awaited = awaitedBy(context, records);
  const all = new Map([...awaited].filter(([, record]) => !record.ending));
  for (const record of records) all.set(record.id, record);
  const ordered = [...all.values()].sort((a, b) => a.createdAt - b.createdAt);
  const gathered = await gather(context, ordered);
  const policies = new PolicyEvidence(context, awaited.values());
  return ordered.map((record, index) => {
    const evidence = Object.assign(gathered[index] as Gathered, policies.of(record));
    if (asked.has(record.id)) Object.assign(evidence, options.add);
    if (asked.has(record.id) && evidence.queue) evidence.queue.failure = options.startFailure;
    const result = judge(record, evidence);
    policies.learn(result.record, result.plan.restart !== undefined);
    return result;
  });
}

const ATTEMPTS = 5;

/**
 * Gathers, reconciles and applies. The answers are in the order asked, without any session that was removed
 * meanwhile, and followed by any attempt that a restart policy has just queued for one of them.
 */
export async function assess(
  context: Context,
  records: SessionRecord[],
  options: AssessOptions = {},
): Promise<Assessment[]> {
  const asked = new Set(records.map(({ id }) => id));
  const results = new Map<string, Assessment>();
  for (let todo = records, attempt = 0; todo.length > 0 && attempt < ATTEMPTS; attempt++) {
    const drafts = await draft(context, todo, asked, options);
    const again = save(context, drafts, options);
    for (const result of drafts) results.set(result.record.id, result);
    todo = again.flatMap((id) => {
      const current = context.store.sessions.get(id);
      if (!current) results.delete(id);
      return current ?? [];
    });
  }
  const retries = records.flatMap(({ id, ending }) => {
    const { record } = results.get(id) ?? {};
    return !ending && record && detail(record, "retried") ? (detail(record, "restartedAs") ?? []) : [];
  });
  const answers = [...new Set([...asked, ...retries])].flatMap((id) => results.get(id) ?? []);
  for (const answer of answers) answer.resume = await offeredResume(context, answer.record);
  return answers;
}

/** Assesses the session with this id, as it is stored now. */
export async function assessOne(context: Context, id: string, options?: AssessOptions): Promise<Assessment> {
  const record = context.store.sessions.get(id);
  const [assessment] = await assess(context, record ? [record] : [], options);
  if (assessment?.record.id !== id) throw new MonitorError("SESSION_NOT_FOUND", `Session ${id} has been removed.`);
  return assessment;
}
