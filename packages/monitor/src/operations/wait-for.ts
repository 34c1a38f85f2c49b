import { setTimeout as sleep } from "node:timers/promises";
import { LogError } from "@lifesign/logs";
import { drainSpool } from "../agents/spool.js";
import { type Assessment, assessOne } from "../assess.js";
import type { Context } from "../context.js";
import { detail } from "../details.js";
import { MonitorError } from "../errors.js";
import { healthChecker } from "../policies/health.js";
import { searchLog } from "../policies/log-search.js";
import { assessRef } from "../resolve.js";
import { type Session, toSession } from "../session.js";
import { logOf } from "./logs.js";
import { type WaitOptions, wait } from "./wait.js";

export type Condition = "end" | "ready" | "waiting" | "done" | { log: RegExp };

export interface WaitForOptions extends WaitOptions {
  /** The default is "end". A job without readiness checks is ready once it runs. */
  until?: Condition;
  /** One session that meets it is enough. */
  any?: boolean;
}

export interface WaitResult {
  /** `failed`: a session ended without meeting the condition; with `any`, all did. */
  verdict: "met" | "failed" | "timed-out";
  /** The session that decided it. Null when all met the condition, or time ran out. */
  decidedBy: string | null;
  /** In the order asked. */
  sessions: Session[];
}

const POLL_MS = 100;
/** However short the timeout, the first look at each session may take this long. */
const FIRST_LOOK_MS = 5_000;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

function testFor(
  context: Context,
  until: Exclude<Condition, "end">,
  signal: AbortSignal,
): (seen: Assessment) => Promise<boolean> {
  if (until === "waiting" || until === "done") return async ({ verdict }) => verdict.activity === until;
  if (until === "ready") {
    const check = healthChecker(context);
    return async (seen) => {
      if (seen.verdict.state !== "running") return false;
      return !detail(seen.record, "policy")?.ready || (await check(seen, signal)).verdict === "passed";
    };
  }
  const printed = searchLog(until.log);
  return async ({ record }) => printed(await logOf(context, record.id));
}

/** Resolves with whether the session met the condition before it ended. */
async function meets(
  context: Context,
  id: string,
  until: Condition,
  signal: AbortSignal,
  notYet: () => void,
): Promise<boolean> {
  if (until === "end") {
    if ((await assessOne(context, id)).record.ending) return true;
    notYet();
    return Boolean(await wait(context, id, { signal }));
  }
  const test = testFor(context, until, signal);
  for (; ; await sleep(POLL_MS, undefined, { signal })) {
    drainSpool(context);
    const seen = await assessOne(context, id);
    if (await test(seen)) return true;
    if (seen.record.ending) return false;
    notYet();
  }
}

export async function waitFor(context: Context, refs: readonly string[], options: WaitForOptions): Promise<WaitResult> {
  const { until = "end", any = false, timeoutMs = Number.POSITIVE_INFINITY } = options;
  if (refs.length === 0) throw new MonitorError("INVALID_OPTION", "Name at least one session to wait for.");
  const ids: string[] = [];
  for (const ref of refs) ids.push((await assessRef(context, ref)).record.id);
  const cancelled = context.until(options.signal);
  const over = new AbortController();
  const begun = performance.now();
  const unseen = new Set(ids);
  let timer: NodeJS.Timeout | undefined;
  try {
    const outcome = await new Promise<Omit<WaitResult, "sessions">>((resolve, reject) => {
      const tick = () => {
        clearTimeout(timer);
        const left = begun + Math.max(timeoutMs, unseen.size > 0 ? FIRST_LOOK_MS : 0) - performance.now();
        if (left <= 0) resolve({ verdict: "timed-out", decidedBy: null });
        else if (!over.signal.aborted) timer = setTimeout(tick, Math.min(left, LONGEST_TIMER_MS));
      };
      const looked = (id: string) => unseen.delete(id) && unseen.size === 0 && tick();
      let open = unseen.size;
      const settle = (id: string, met: boolean) => {
        if (met === any) resolve({ verdict: met ? "met" : "failed", decidedBy: id });
        else if (--open === 0)
          resolve(met ? { verdict: "met", decidedBy: null } : { verdict: "failed", decidedBy: id });
        looked(id);
      };
      for (const id of new Set(ids))
        meets(context, id, until, AbortSignal.any([cancelled, over.signal]), () => looked(id)).then(
          (met) => settle(id, met),
          reject,
        );
      tick();
    });
    const sessions: Session[] = [];
    for (const id of ids) sessions.push(toSession(await assessOne(context, id)));
    return { ...outcome, sessions };
  } finally {
    clearTimeout(timer);
    over.abort();
  }
}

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

async function lastLines(context: Context, id: string): Promise<string[]> {
  const lines = new Map<number, string>();
  try {
    for await (const batch of (await logOf(context, id)).lines({ tail: 20 })) {
      for (const item of batch) if (item.type === "line") lines.set(item.id, item.text);
    }
  } catch (error) {
    if (!(error instanceof LogError)) throw error;
  }
  return [...lines.values()];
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
  const message =
    verdict === "failed"
      ? `${title} ended before it was ready. ${session.reason}`
      : `${title} was not ready within ${timeoutMs / 1000}s, and was left running. ${why}`;
  throw new NotReadyError(message, session, await lastLines(context, session.id));
}
