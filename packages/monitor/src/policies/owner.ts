import type { SessionRecord } from "@lifesign/store";
import { assess } from "../assess.js";
import type { Context } from "../context.js";
import { detail } from "../details.js";
import { OWNER_ENDED, setMark } from "../job-marks.js";
import { type StopReport, stop } from "../operations/stop.js";

/** Only proof ends a job: an owner that is `unknown`, or was merely forgotten, keeps its jobs. */
export async function ownerHasEnded(context: Context, job: SessionRecord): Promise<boolean> {
  const tie = detail(job, "stopWithOwner");
  if (!tie) return false;
  const stored = context.store.sessions.get(tie.id);
  const [owner] = await assess(context, stored ? [stored] : []);
  if (owner) return owner.verdict.state === "ended";
  return tie.process !== null && context.probe.check(tie.process).verdict === "gone";
}

/** Stops each job that was started with `stopWithOwner` and whose owner has ended. */
export async function applyStopWithOwner(context: Context): Promise<StopReport[]> {
  const jobs = context.store.sessions.list({ kind: "job", live: true });
  const due: SessionRecord[] = [];
  for (const job of jobs) if (await ownerHasEnded(context, job)) due.push(job);
  for (const { id, keeper } of due) {
    // A stop that is already under way has another cause.
    if (keeper && !context.readOnly && !context.supervisor.observe({ id, keeper }).report?.stop)
      setMark(context, id, OWNER_ENDED);
  }
  return Promise.all(due.map(({ id }) => stop(context, id, {})));
}
