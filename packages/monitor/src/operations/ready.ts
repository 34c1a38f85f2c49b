import { formatDuration } from "@lifesign/format";
import { assessOne } from "../core/assess.js";
import { detail, detailIfReadable } from "../core/details.js";
import { MonitorError } from "../core/errors.js";
import { SlowPatternError } from "../core/log-search.js";
import type { Parts, ResolveParts } from "../core/parts.js";
import { assessRef } from "../core/resolve.js";
import type { Session } from "../core/session.js";
import { toSession } from "../core/session-view.js";
import { nextPoll } from "../core/wait.js";
import { lastLines } from "./last-lines.js";
import { visibleHolder } from "./port-holder.js";
import { waitFor } from "./wait-for.js";

const LINES_SHOWN = 20;

/** A job that ended, or ran out of time, before it was ready. One that ran out of time is left running. */
export class NotReadyError extends MonitorError {
  constructor(
    message: string,
    readonly session: Session,
    readonly lastLines: string[],
  ) {
    super("NOT_READY", message);
  }
}

/** The time allowed counts from the start, so a wait in a queue uses none of it. */
export async function awaitReady(
  parts: ResolveParts & Parts<"supervisor" | "until">,
  ref: string,
  { signal }: { signal?: AbortSignal },
): Promise<Session> {
  let { record, backend } = await assessRef(parts, ref, "read");
  while (record.keeper === null && record.startedAt === null && backend.runs?.(record) && !record.ending) {
    await nextPoll(parts.until(signal));
    ({ record, backend } = await assessOne(parts, record.id));
  }
  const { timeoutMs = 60_000 } = detail(record, "policy")?.ready ?? {};
  const { verdict, sessions } = await waitFor(parts, [record.id], { until: "ready", timeoutMs, signal }).catch(
    async (error: unknown) => {
      if (!(error instanceof SlowPatternError)) throw error;
      return { verdict: "given-up", sessions: [toSession(await assessOne(parts, record.id))] } as const;
    },
  );
  const session = sessions[0] as Session;
  if (verdict === "met") return session;
  const title = session.name ? `${session.name} (${session.id})` : `Job ${session.id}`;
  const why = detailIfReadable(parts.store.sessions.get(session.id) ?? record, "health")?.reason ?? session.reason;
  const next = session.restartedAs ? ` Its restart policy goes on with ${session.restartedAs}.` : "";
  const unready =
    verdict === "given-up"
      ? "cannot become ready"
      : `was not ready within ${timeoutMs > 60_000 ? formatDuration(timeoutMs) : `${timeoutMs / 1000}s`}`;
  const message =
    verdict === "failed"
      ? `${title} ended before it was ready. ${session.reason}${next}`
      : `${title} ${unready}, and was left running. ${why}`;
  const holder = session.port === null ? undefined : visibleHolder(parts, session.port);
  const held = holder && holder.sessionId !== session.id ? ` ${holder.message}` : "";
  throw new NotReadyError(message + held, session, await lastLines(parts, session.id, LINES_SHOWN));
}

export function hasReadinessChecks({ store }: Parts<"store">, id: string): boolean {
  const record = store.sessions.get(id);
  return record !== undefined && detailIfReadable(record, "policy")?.ready !== undefined;
}
