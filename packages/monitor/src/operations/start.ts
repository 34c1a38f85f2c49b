import { type NewSession, type SessionRecord, StoreError } from "@lifesign/store";
import { type StartedJob, type StartOptions, SupervisorError } from "@lifesign/supervisor";
import { assess, assessOne } from "../assess.js";
import type { Context } from "../context.js";
import { isUnwritable, MonitorError } from "../errors.js";
import { policyOfLabels, recordOfJob } from "../job-records.js";
import { requireFreeKey } from "../keys.js";
import { dropPending, listPending, putOff } from "../policies/pending.js";
import { type Session, toSession } from "../session.js";
import { applyRetentionIfDue } from "./prune.js";

const MAX_QUEUED = 10_000;

export interface Admission {
  /** Gives the session that holds the name, in place of refusing. */
  ifNotRunning?: boolean;
  /** Runs in the transaction that records the job. If it throws, nothing starts. */
  alongside?: (id: string) => void;
  /** Starts it somewhere else, once `admit` has recorded it, and gives its id. */
  elsewhere?: (admit: (fields: NewSession) => SessionRecord) => Promise<string>;
}

class NameHeld extends MonitorError {
  constructor(readonly holder: SessionRecord) {
    super(
      "NAME_HELD",
      `Session ${holder.id} has the name "${holder.name}" and has not ended. Stop it, restart it, or use another name.`,
    );
  }
}

export function registerAsActivity({ store }: Context, { id, name, labels, process }: StartedJob): void {
  try {
    if (labels.for) store.activities.register({ sessionId: labels.for, process, label: `job ${name ?? id}` });
  } catch (error) {
    // The job has started, and the caller must hear that.
    if (!isUnwritable(error) && !(error instanceof StoreError && error.code === "SESSION_NOT_FOUND")) throw error;
  }
}

export function refuseHeldName({ store }: Context, name: string | null | undefined): void {
  const [holder] = name ? store.sessions.list({ live: true, name, limit: 1 }) : [];
  if (holder) throw new NameHeld(holder);
}

/** The record is made before the start is committed, so no process ever runs without one. */
async function startNow(
  context: Context,
  options: StartOptions,
  admit: (fields: NewSession) => SessionRecord,
): Promise<string> {
  let record: SessionRecord | undefined;
  try {
    const job = await context.supervisor.start({
      ...options,
      onIntent(job) {
        record = admit(recordOfJob(job));
      },
    });
    registerAsActivity(context, job);
    return job.id;
  } catch (error) {
    if (record && error instanceof SupervisorError && error.code === "START_NOT_RECORDED") withdraw(context, record);
    throw error;
  }
}

function withdraw({ store }: Context, { id, revision }: SessionRecord): void {
  try {
    store.sessions.remove(id, revision);
  } catch (error) {
    if (!isUnwritable(error)) throw error;
  }
}

function startLater(context: Context, options: StartOptions, admit: (fields: NewSession) => SessionRecord): string {
  const prepared = context.supervisor.prepare(options);
  // The files are quick to count, but those of jobs that were called off are among them.
  const waiting = () => context.store.sessions.list({ kind: "job", live: true }).filter(({ keeper }) => !keeper).length;
  if (listPending(context).length >= MAX_QUEUED && waiting() >= MAX_QUEUED) {
    throw new MonitorError("TOO_MANY_QUEUED", `Nothing was queued: ${MAX_QUEUED} jobs are waiting already.`);
  }
  try {
    return context.store.transaction(() => admit(putOff(context, prepared))).id;
  } catch (error) {
    dropPending(context, prepared.id);
    throw error;
  }
}

/** Starts a job, or queues it if its policy has it wait. */
export async function start(
  context: Context,
  options: StartOptions,
  { ifNotRunning, alongside, elsewhere }: Admission = {},
): Promise<Session> {
  context.requireWritable("start a job");
  const { store } = context;
  const admit = (fields: NewSession) =>
    store.transaction(() => {
      alongside?.(fields.id ?? "");
      refuseHeldName(context, fields.name);
      return store.sessions.create(fields);
    });
  try {
    // A holder that has ended unnoticed gives the name up here. The check in the transaction settles a race.
    if (options.name)
      await assess(context, store.sessions.list({ live: true, name: options.name }), { mustSave: true });
    if (!alongside) refuseHeldName(context, options.name);
    await requireFreeKey(context, options.labels?.key);
    const { queue, after } = policyOfLabels(options.labels ?? {}) ?? {};
    const here = queue || after ? startLater : startNow;
    const id = await (elsewhere?.(admit) ?? here(context, options, admit));
    const session = toSession(await assessOne(context, id));
    await applyRetentionIfDue(context);
    return session;
  } catch (error) {
    if (ifNotRunning && error instanceof NameHeld) return toSession(await assessOne(context, error.holder.id));
    throw error;
  }
}
