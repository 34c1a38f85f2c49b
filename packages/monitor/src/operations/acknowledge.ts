import type { AgentEvent } from "@lifesign/reconcile";
import type { SessionRecord } from "@lifesign/store";
import type { Scope } from "@lifesign/supervisor";
import { bindingDetail, withEvent } from "../core/agent-binding.js";
import { assess, assessOne, currentSessions } from "../core/assess.js";
import { walkAttempts } from "../core/attempts.js";
import { detail } from "../core/details.js";
import type { Assessment } from "../core/judge.js";
import { isOpenFailure, OPEN_FAILURES } from "../core/open-failure.js";
import type { AssessParts, Parts, ResolveParts } from "../core/parts.js";
import { isInScope, projectScope } from "../core/project-scope.js";
import { assessRef } from "../core/resolve.js";
import type { Session } from "../core/session.js";
import { toSession } from "../core/session-view.js";
import { updateSession } from "../core/update-session.js";

/** The event gives the time of the acknowledgement, which the `idle` that follows does not carry. */
const WITH_EVENT = { event: { type: "acknowledged" } };

function closeFailure(parts: Parts<"store">, id: string): SessionRecord | undefined {
  return updateSession(parts, id, () => ({ details: { acknowledgedAt: Date.now() } }), WITH_EVENT);
}

function markTurnSeen(parts: Parts<"store">, { record, verdict, evidence }: Assessment): void {
  // Stamped at the last thing that was seen, so that a turn which ends meanwhile is not taken as seen.
  const at = Math.max(verdict.activitySince ?? Date.now(), evidence.agent?.status.lastEventAt ?? 0);
  const seen: AgentEvent = { type: "seen", at };
  updateSession(
    parts,
    record.id,
    (current) => {
      const binding = detail(current, "agent");
      return binding ? { details: bindingDetail({ ...binding, history: withEvent(binding.history, seen) }) } : {};
    },
    WITH_EVENT,
  );
}

/** The open failure that a ref means: an attempt of the job from this one on or, for a name, an earlier job of that name. */
function openFailureFor(parts: Parts<"store">, ref: string, record: SessionRecord): SessionRecord | undefined {
  // The failed run of a schedule or a watch is open while the next run waits.
  const failed = walkAttempts(
    record.id,
    (id) => (id === record.id ? record : parts.store.sessions.get(id)),
    "all",
  ).findLast((step) => step.record && isOpenFailure(step.record));
  if (failed) return failed.record;
  if (record.name === null || record.id.startsWith(ref)) return undefined;
  const sameName = parts.store.sessions.list({ ...OPEN_FAILURES, name: record.name });
  return sameName.find(({ project }) => project === record.project);
}

/** Makes an agent's finished turn or a job's prompt `idle`, or closes a job's open failure. */
export async function acknowledge(parts: ResolveParts & Parts<"requireWritable">, ref: string): Promise<Session> {
  parts.requireWritable("acknowledge a session");
  const assessment = await assessRef(parts, ref);
  if (assessment.verdict.activity === "done") {
    markTurnSeen(parts, assessment);
    return toSession(await assessOne(parts, assessment.record.id));
  }
  const prompt = assessment.verdict.activity === "waiting" ? assessment.evidence.job?.waiting : undefined;
  if (prompt) {
    updateSession(parts, assessment.record.id, () => ({ details: { acknowledgedOffset: prompt.offset } }), WITH_EVENT);
    return toSession(await assessOne(parts, assessment.record.id));
  }
  const failure = openFailureFor(parts, ref, assessment.record);
  if (!failure) return toSession(assessment);
  // The end must be stored before it is acknowledged, since its restart policy may yet make another attempt.
  const { record } = await assessOne(parts, failure.id, { mustSave: true });
  if (isOpenFailure(record)) closeFailure(parts, record.id);
  return toSession(await assessOne(parts, record.id));
}

/** Closes every open failure in a scope, however old. */
export async function acknowledgeFailures(
  parts: AssessParts & Parts<"requireWritable" | "caller">,
  { project: given, owner }: Scope,
): Promise<Session[]> {
  parts.requireWritable("acknowledge failures");
  const sessions = currentSessions(parts);
  const scope = projectScope(parts, given, "change");
  const { project } = scope;
  await assess(parts, sessions.list({ kind: "job", live: true, project, owner }), { mustSave: true });
  const closed = parts.store.transaction(() =>
    sessions
      .list({ ...OPEN_FAILURES, project, owner })
      .filter((record) => isInScope(scope, record))
      .flatMap(({ id }) => closeFailure(parts, id) ?? []),
  );
  return (await assess(parts, closed)).map(toSession);
}
