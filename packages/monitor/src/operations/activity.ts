import type { AgentEvent } from "@lifesign/reconcile";
import { bindingDetail, merged } from "../agents/deliver.js";
import { amend } from "../amend.js";
import { assessOne } from "../assess.js";
import type { Context } from "../context.js";
import { detail } from "../details.js";
import { MonitorError } from "../errors.js";
import { assessRef } from "../resolve.js";
import { type Session, toSession } from "../session.js";
import { identifyLive } from "./track.js";

/** Marks a finished turn as seen, so that `done` becomes `idle`. Any other activity stays as it is. */
export async function acknowledge(context: Context, ref: string): Promise<Session> {
  context.requireWritable("acknowledge a session");
  const assessment = await assessRef(context, ref);
  const { record, verdict } = assessment;
  if (verdict.activity !== "done") return toSession(assessment);
  // Stamped at the turn's own end, so that a turn which ends meanwhile is not taken as seen.
  const seen: AgentEvent = { type: "seen", at: verdict.activitySince ?? Date.now() };
  amend(context, record.id, (current) => {
    const binding = detail(current, "agent");
    return binding ? { details: bindingDetail({ ...binding, history: merged(binding.history, seen) }) } : {};
  });
  return toSession(await assessOne(context, record.id));
}

/** The session counts as working for as long as the process lives. Returns a function that ends that sooner. */
export async function registerActivity(context: Context, ref: string, { pid, label }: { pid: number; label?: string }) {
  context.requireWritable("register an activity");
  const { record } = await assessRef(context, ref);
  if (record.ending) throw new MonitorError("NOT_RUNNING", `Session ${record.id} has ended.`);
  const { id } = context.store.activities.register({
    sessionId: record.id,
    process: identifyLive(context, pid),
    label,
  });
  return () => void context.store.activities.remove(id);
}
