import { type Plan, reconcile, type Verdict } from "@lifesign/reconcile";
import { type SessionChanges, type SessionRecord, StoreError } from "@lifesign/store";
import type { Context } from "./context.js";
import { MonitorError } from "./errors.js";
import { type Gathered, gather } from "./gather.js";

/** A session as it is now. `record` includes what was just learnt, whether or not that could be stored. */
export interface Assessment {
  record: SessionRecord;
  evidence: Gathered;
  verdict: Verdict;
}

interface Draft extends Assessment {
  changes: SessionChanges | undefined;
}

/** A reader's answer does not depend on saving what it saw, so it waits only briefly for the lock. */
const SAVE_WAIT_MS = 250;
const UNWRITABLE = ["STORE_LOCKED", "STORE_READ_ONLY", "STORE_FULL"];

export function isUnwritable(error: unknown): error is StoreError {
  return error instanceof StoreError && UNWRITABLE.includes(error.code);
}

function changesFor({ set }: Plan, { job, log }: Gathered): SessionChanges | undefined {
  if (Object.keys(set).length === 0) return undefined;
  if (!set.ending) return set;
  const { usage, oomKills } = job?.report ?? {};
  const details = { ...(usage && { usage }), ...(oomKills && { oomKills }) };
  return { ...set, stopRequest: null, logBytes: log?.diskBytes ?? 0, droppedBytes: log?.droppedBytes ?? null, details };
}

/** The one place where a verdict is made. It touches no store. */
export function judge(stored: SessionRecord, evidence: Gathered): Draft {
  const { verdict, plan } = reconcile(stored, evidence);
  const changes = changesFor(plan, evidence);
  const record = changes ? { ...stored, ...changes, details: { ...stored.details, ...changes.details } } : stored;
  return { record, evidence, verdict, changes };
}

/** Returns the drafts whose record another process has changed or removed meanwhile. */
function save(context: Context, drafts: Draft[], warnings: Set<string>): Draft[] {
  const pending = drafts.filter((draft) => draft.changes);
  if (pending.length === 0) return [];
  const { store } = context;
  const swap = ({ record, changes }: Draft) => store.sessions.update(record.id, record.revision, changes ?? {});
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
  return [...results.values()];
}

/** Assesses the session with this id, as it is stored now. */
export async function assessOne(context: Context, id: string, options?: AssessOptions): Promise<Assessment> {
  const record = context.store.sessions.get(id);
  const [assessment] = await assess(context, record ? [record] : [], options);
  if (!assessment) throw new MonitorError("SESSION_NOT_FOUND", `Session ${id} has been removed.`);
  return assessment;
}

/** Changes a record as it is stored now, under the write lock. Undefined if it is gone. */
export function amend(context: Context, id: string, change: (record: SessionRecord) => SessionChanges) {
  const { store } = context;
  return store.transaction(() => {
    const record = store.sessions.get(id);
    return record && store.sessions.update(id, record.revision, change(record));
  });
}
