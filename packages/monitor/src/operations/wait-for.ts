import { setTimeout as sleep } from "node:timers/promises";
import { types } from "node:util";
import { LogError } from "@lifesign/logs";
import { drainSpool } from "../agents/spool.js";
import { setAlarm } from "../alarm.js";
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

const WORDS: Condition[] = ["end", "ready", "waiting", "done"];
const POLL_MS = 100;
/** However short the timeout, the first look at each session may take this long. */
const FIRST_LOOK_MS = 5_000;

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
  return async ({ record }) => {
    try {
      return await printed(await logOf(context, record.id));
    } catch (error) {
      // What is merely tracked may make its log later.
      if (record.kind === "tracked" && error instanceof LogError && error.code === "LOG_NOT_FOUND") return false;
      throw error;
    }
  };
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
  if (!Array.isArray(refs) || refs.length === 0)
    throw new MonitorError("INVALID_OPTION", "Give a list of at least one session to wait for.");
  if (typeof until === "string" ? !WORDS.includes(until) : !types.isRegExp(until?.log))
    throw new MonitorError("INVALID_OPTION", `The option until must be ${WORDS.join(", ")} or { log: RegExp }.`);
  const ids: string[] = [];
  for (const ref of refs) ids.push((await assessRef(context, ref)).record.id);
  const cancelled = context.until(options.signal);
  const over = new AbortController();
  const begun = performance.now();
  const unseen = new Set(ids);
  let callOff: (() => void) | undefined;
  try {
    const outcome = await new Promise<Omit<WaitResult, "sessions">>((resolve, reject) => {
      const allow = (ms: number) => {
        callOff?.();
        if (!over.signal.aborted)
          callOff = setAlarm(begun + ms, () => resolve({ verdict: "timed-out", decidedBy: null }));
      };
      const looked = (id: string) => unseen.delete(id) && unseen.size === 0 && allow(timeoutMs);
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
      allow(Math.max(timeoutMs, FIRST_LOOK_MS));
    });
    const sessions: Session[] = [];
    for (const id of ids) sessions.push(toSession(await assessOne(context, id)));
    return { ...outcome, sessions };
  } finally {
    callOff?.();
    over.abort();
  }
}
