import type { Outcome } from "@lifesign/reconcile";
import type { EventRecord } from "@lifesign/store";
import * as z from "zod/mini";
import { readStopCause } from "../backends/job/stop-cause.js";
import { assessOne } from "../core/assess.js";
import { mayHaveQuit } from "../core/conversations.js";
import { MonitorError } from "../core/errors.js";
import type { Assessment } from "../core/judge.js";
import type { AssessParts, Parts } from "../core/parts.js";
import type { Session } from "../core/session.js";
import { toSession } from "../core/session-view.js";
import { isoTime } from "../core/time.js";

/** Something that a person may want to be told. */
export interface NotifiableEvent {
  /** Derived from the event alone, so that reading the history twice gives the same id. */
  id: string;
  event: Outcome | "waiting" | "done";
  /** When it happened or, if nobody saw that, when it was noticed. */
  at: string;
  durationMs: number | null;
  session: Session;
  /** It was stopped for its memory use. No person asked for that, so it is reported as a kill is. */
  overMemory?: boolean;
}

const need = z.object({ activity: z.enum(["waiting", "done"]), since: z.nullable(z.number()) });
const ending = z.object({ endedAt: z.nullable(z.number()) });

/** Undefined if it has been removed. */
async function currentAssessment(parts: AssessParts, id: string): Promise<Assessment | undefined> {
  try {
    return await assessOne(parts, id);
  } catch (error) {
    if (error instanceof MonitorError && error.code === "SESSION_NOT_FOUND") return undefined;
    throw error;
  }
}

/** A prompt that comes this soon after input is seen by whoever typed. A shell shows one after every key. */
const TYPIST_WATCHES_MS = 5_000;

function followsTyping({ evidence: { job, agent } }: Assessment): boolean {
  const { since = 0, typedAt } = job?.waiting ?? {};
  return !agent && typedAt != null && since - typedAt < TYPIST_WATCHES_MS;
}

/** A session that cannot be seen at present is not known to have stopped waiting. */
const stillNeeds = ({ state, activity, activitySince }: Session, wanted: string, since: string | null) =>
  state === "unknown" || (activity === wanted && activitySince === since);

/** What an event of the history has to tell, unless it happened before `notBefore` or is over. */
export async function notifiableEventOf(
  parts: AssessParts & Parts<"supervisor">,
  event: EventRecord,
  notBefore: number,
): Promise<NotifiableEvent | undefined> {
  const ended = event.type === "ended" ? ending.safeParse(event.data).data : undefined;
  const needs = event.type === "activity" ? need.safeParse(event.data).data : undefined;
  const at = ended?.endedAt ?? needs?.since ?? event.at;
  if (!(ended || needs) || at < notBefore) return undefined;
  const assessment = await currentAssessment(parts, event.sessionId);
  if (!assessment || (needs && followsTyping(assessment))) return undefined;
  const session = toSession(assessment);
  const { id, outcome, startedAt, endedAt } = session;
  const lasted = (until: number) => (startedAt === null ? null : Math.max(until - Date.parse(startedAt), 0));

  if (!needs) {
    const durationMs = endedAt === null ? null : lasted(at);
    if (!outcome) return undefined;
    const stored = parts.store.sessions.get(id);
    const record = outcome === "stopped" && stored;
    if (stored && mayHaveQuit(stored)) return undefined;
    const forced = Boolean(record && readStopCause(parts, record)?.type === "over-memory");
    return { id: `${id}-ended`, event: outcome, at: isoTime(at), durationMs, session, overMemory: forced };
  }
  const { activity, since } = needs;
  if (!stillNeeds(session, activity, isoTime(since))) return undefined;
  return {
    id: `${id}-${activity}-${at}`,
    event: activity,
    at: isoTime(at),
    durationMs: lasted(at),
    session: { ...session, activitySince: isoTime(since) },
  };
}

const queuedNeed = z.object({
  event: need.shape.activity,
  session: z.object({ id: z.string(), activitySince: z.nullable(z.string()) }),
});

/** An ending stays true. A wait may have been answered while its notification was queued. */
export async function isStillTrue(parts: AssessParts, data: unknown): Promise<boolean> {
  const queued = queuedNeed.safeParse(data).data;
  if (!queued) return true;
  const assessment = await currentAssessment(parts, queued.session.id);
  return assessment !== undefined && stillNeeds(toSession(assessment), queued.event, queued.session.activitySince);
}
