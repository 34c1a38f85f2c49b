import { setTimeout as sleep } from "node:timers/promises";
import { assessOne } from "../assess.js";
import type { Context } from "../context.js";
import { detail } from "../details.js";
import { MonitorError } from "../errors.js";
import { assessRef } from "../resolve.js";
import type { Session } from "../session.js";
import { lastLines } from "./last-lines.js";
import { waitFor } from "./wait-for.js";

const POLL_MS = 100;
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
  context: Context,
  ref: string,
  { signal }: { signal?: AbortSignal },
): Promise<Session> {
  let { record } = await assessRef(context, ref);
  while (record.keeper === null && record.startedAt === null && record.kind === "job" && !record.ending) {
    await sleep(POLL_MS, undefined, { signal: context.until(signal) });
    ({ record } = await assessOne(context, record.id));
  }
  const { timeoutMs = 60_000 } = detail(record, "policy")?.ready ?? {};
  const { verdict, sessions } = await waitFor(context, [record.id], { until: "ready", timeoutMs, signal });
  const session = sessions[0] as Session;
  if (verdict === "met") return session;
  const title = session.name ? `${session.name} (${session.id})` : `Job ${session.id}`;
  const why = detail(context.store.sessions.get(session.id) ?? record, "health")?.reason ?? session.reason;
  const next = session.restartedAs ? ` Its restart policy goes on with ${session.restartedAs}.` : "";
  const message =
    verdict === "failed"
      ? `${title} ended before it was ready. ${session.reason}${next}`
      : `${title} was not ready within ${timeoutMs / 1000}s, and was left running. ${why}`;
  throw new NotReadyError(message, session, await lastLines(context, session.id, LINES_SHOWN));
}
