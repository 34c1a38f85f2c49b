import { types } from "node:util";
import { LogError } from "@lifesign/logs";
import { healthChecker } from "../backends/job/health.js";
import { assessOne } from "../core/assess.js";
import { setDeadline } from "../core/deadline.js";
import { detail } from "../core/details.js";
import { MonitorError } from "../core/errors.js";
import type { Assessment } from "../core/judge.js";
import { searchLog } from "../core/log-search.js";
import type { Parts, ResolveParts } from "../core/parts.js";
import { assessRef } from "../core/resolve.js";
import type { Session } from "../core/session.js";
import { toSession } from "../core/session-view.js";
import { nextPoll } from "../core/wait.js";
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
  /** `failed`: a session ended without meeting the condition, or its turn failed; with `any`, all did. */
  verdict: "met" | "failed" | "timed-out";
  /** The session that decided it. Null when all met the condition, or time ran out. */
  decidedBy: string | null;
  /** In the order asked. */
  sessions: Session[];
}

const WORDS: Condition[] = ["end", "ready", "waiting", "done"];
/** However short the timeout, the first look at each session may take this long. */
const FIRST_LOOK_MS = 5_000;

function testFor(
  parts: ResolveParts & Parts<"supervisor">,
  until: Exclude<Condition, "end">,
  signal: AbortSignal,
): (seen: Assessment) => Promise<boolean> {
  if (until === "waiting" || until === "done") return async ({ verdict }) => verdict.activity === until;
  if (until === "ready") {
    const check = healthChecker(parts);
    return async (seen) => {
      if (seen.verdict.state !== "running") return false;
      if (!detail(seen.record, "policy")?.ready) return true;
      const { verdict, refusal } = await check(seen, signal);
      if (refusal) throw refusal;
      return verdict === "passed";
    };
  }
  const printed = searchLog(until.log);
  return async ({ record, backend }) => {
    try {
      return await printed(await logOf(parts, record.id));
    } catch (error) {
      if (backend.logMayComeLater && error instanceof LogError && error.code === "LOG_NOT_FOUND") return false;
      throw error;
    }
  };
}

/** Resolves with whether the session met the condition before it ended. */
async function meets(
  parts: ResolveParts & Parts<"supervisor" | "until">,
  id: string,
  until: Condition,
  signal: AbortSignal,
  notYet: () => void,
): Promise<boolean> {
  if (until === "end") {
    if ((await assessOne(parts, id)).record.ending) return true;
    notYet();
    return Boolean(await wait(parts, id, { signal }));
  }
  const test = testFor(parts, until, signal);
  for (; ; await nextPoll(signal)) {
    const seen = await assessOne(parts, id);
    if (await test(seen)) return until !== "done" || seen.verdict.turnOutcome !== "failed";
    if (seen.record.ending) return false;
    notYet();
  }
}

export async function waitFor(
  parts: ResolveParts & Parts<"supervisor" | "until">,
  refs: readonly string[],
  options: WaitForOptions,
): Promise<WaitResult> {
  const { until = "end", any = false, timeoutMs = Number.POSITIVE_INFINITY } = options;
  if (!Array.isArray(refs) || refs.length === 0)
    throw new MonitorError("INVALID_OPTION", "Give a list of at least one session to wait for.");
  if (typeof until === "string" ? !WORDS.includes(until) : !types.isRegExp(until?.log))
    throw new MonitorError("INVALID_OPTION", `The option until must be ${WORDS.join(", ")} or { log: RegExp }.`);
  const ids: string[] = [];
  for (const ref of refs) ids.push((await assessRef(parts, ref, "read")).record.id);
  const cancelled = parts.until(options.signal);
  const over = new AbortController();
  const begun = performance.now();
  const unseen = new Set(ids);
  let clearDeadline: (() => void) | undefined;
  try {
    const outcome = await new Promise<Omit<WaitResult, "sessions">>((resolve, reject) => {
      const allow = (ms: number) => {
        clearDeadline?.();
        if (!over.signal.aborted)
          clearDeadline = setDeadline(begun + ms, () => resolve({ verdict: "timed-out", decidedBy: null }));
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
        meets(parts, id, until, AbortSignal.any([cancelled, over.signal]), () => looked(id)).then(
          (met) => settle(id, met),
          reject,
        );
      allow(Math.max(timeoutMs, FIRST_LOOK_MS));
    });
    const sessions: Session[] = [];
    for (const id of ids) sessions.push(toSession(await assessOne(parts, id)));
    return { ...outcome, sessions };
  } finally {
    clearDeadline?.();
    over.abort();
  }
}
