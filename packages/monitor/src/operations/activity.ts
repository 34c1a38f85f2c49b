import type { AgentEvent } from "@lifesign/reconcile";
import { bindingDetail, withEvent } from "../backends/agent/record-report.js";
import { assessOne } from "../core/assess.js";
import { detail } from "../core/details.js";
import { MonitorError } from "../core/errors.js";
import type { Parts, ResolveParts } from "../core/parts.js";
import { identifyLive } from "../core/processes.js";
import { assessRef } from "../core/resolve.js";
import type { Session } from "../core/session.js";
import { toSession } from "../core/session-view.js";
import { updateSession } from "../core/update-session.js";

/** Marks a finished turn as seen, so that `done` becomes `idle`. Any other activity stays as it is. */
export async function acknowledge(parts: ResolveParts & Parts<"requireWritable">, ref: string): Promise<Session> {
  parts.requireWritable("acknowledge a session");
  const assessment = await assessRef(parts, ref);
  const { record, verdict } = assessment;
  if (verdict.activity !== "done") return toSession(assessment);
  // Stamped at the turn's own end, so that a turn which ends meanwhile is not taken as seen.
  const seen: AgentEvent = { type: "seen", at: verdict.activitySince ?? Date.now() };
  updateSession(parts, record.id, (current) => {
    const binding = detail(current, "agent");
    return binding ? { details: bindingDetail({ ...binding, history: withEvent(binding.history, seen) }) } : {};
  });
  return toSession(await assessOne(parts, record.id));
}

/** The session counts as working for as long as the process lives. Returns a function that ends that sooner. */
export async function registerActivity(
  parts: ResolveParts & Parts<"requireWritable">,
  ref: string,
  { pid, label }: { pid: number; label?: string },
) {
  parts.requireWritable("register an activity");
  const { record } = await assessRef(parts, ref);
  if (record.ending) throw new MonitorError("NOT_RUNNING", `Session ${record.id} has ended.`);
  const { id } = parts.store.activities.register({
    sessionId: record.id,
    process: identifyLive(parts, pid),
    label,
  });
  return () => void parts.store.activities.remove(id);
}
