import type { SessionRecord } from "@lifesign/store";
import { type Job, SupervisorError } from "@lifesign/supervisor";
import { amend } from "../amend.js";
import { type AssessOptions, assess } from "../assess.js";
import type { Context } from "../context.js";
import { detail } from "../details.js";
import { isSystemError, isUnwritable, MonitorError } from "../errors.js";
import { committedJob } from "../job-records.js";
import { registerAsActivity } from "../operations/start.js";
import { awaitsStart } from "./chain.js";
import { ownerHasEnded } from "./owner.js";
import { dropPending, readPending } from "./pending.js";
import { readQueues } from "./queues.js";

class Overtaken extends Error {}

/** The record takes its keeper in the same moment as the start is committed, unless it was stopped or paused first. */
function claim(context: Context, { id, keeper }: Job): void {
  const claimed = amend(context, id, (record) => {
    const queue = detail(record, "policy")?.queue;
    if (!awaitsStart(record) || record.keeper || (queue && readQueues(context).get(queue)?.paused))
      throw new Overtaken();
    return { keeper, state: "starting" };
  });
  if (!claimed) throw new Overtaken();
}

/** A power cut can take the database's last changes and leave the job's own files, which then say that it ran. */
function reclaim(context: Context, id: string): boolean {
  const job = committedJob(context.supervisor, id);
  if (!job || !context.supervisor.observe(job).report) return false;
  amend(context, id, (record) => (awaitsStart(record) ? { keeper: job.keeper, state: "starting" } : {}));
  return true;
}

/** Whoever looks at the job should see why it waits, and not only whoever reads the daemon's log. */
function noteSetback(context: Context, record: SessionRecord, message: string): void {
  const setback = message.replace(/^Nothing was started: /, "");
  try {
    if (detail(record, "setback") !== setback) amend(context, record.id, () => ({ details: { setback } }));
  } catch (error) {
    if (!isUnwritable(error)) throw error;
  }
}

/** Gives what only the attempt knows, for the verdict. */
async function attempt(context: Context, record: SessionRecord): Promise<AssessOptions> {
  const { id } = record;
  if (reclaim(context, id)) return {};
  if (await ownerHasEnded(context, record)) return { add: { stop: "confirmed" } };
  try {
    const start = readPending(context, id);
    registerAsActivity(context, await context.supervisor.start({ ...start, onIntent: (job) => claim(context, job) }));
    dropPending(context, id);
  } catch (error) {
    const code = error instanceof SupervisorError || error instanceof MonitorError ? error.code : undefined;
    if (code === "RECIPE_LOST" || code === "INVALID_OPTION") return { startFailure: (error as Error).message };
    // A start that failed or was not confirmed has files that say so. After any other fault the job stays queued.
    if (error instanceof Overtaken || code === "START_FAILED" || code === "START_UNCONFIRMED") return {};
    if (code || isSystemError(error)) noteSetback(context, record, (error as Error).message);
    throw error;
  }
  return {};
}

/** Starts one queued job whose turn has come, or ends it with the reason why it never can start. */
export async function launch(context: Context, record: SessionRecord): Promise<void> {
  const known = await attempt(context, record);
  const current = context.store.sessions.get(record.id);
  await assess(context, current ? [current] : [], known);
}
