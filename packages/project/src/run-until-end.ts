import { setTimeout as sleep } from "node:timers/promises";
import type { Monitor, Session } from "@lifesign/monitor";
import { type ApplyOptions, applyPlan } from "./apply.js";
import { hasCode } from "./errors.js";
import { isLive, membersOf } from "./members.js";
import type { Plan } from "./plan.js";
import { planDown } from "./plan-down.js";
import { isStep, type Project } from "./project.js";
import type { Progress, Report, Result } from "./result.js";

/** Why the services were stopped. `session` is null if the service's sessions have been removed. */
export type EndCause =
  | { type: "aborted" }
  | { type: "not-started"; result: Result }
  | { type: "ended"; service: string; session: Session | null };

export interface RunUntilEndOptions extends ApplyOptions {
  project: Project;
  /** Aborting stops the services. */
  signal?: AbortSignal;
  /** Called before the first stop. */
  onEnd?: (cause: EndCause) => void;
}

const POLL_MS = 300;
/** A restart by hand stops a service a moment before its next attempt exists. */
const RESTART_GAP_MS = 2_000;

/** Waits until one of these services has ended with no attempt to follow. The set may grow meanwhile. */
async function firstEnd(monitor: Monitor, file: string, services: Set<string>, signal: AbortSignal): Promise<EndCause> {
  const goneSince = new Map<string, number>();
  for (; ; await sleep(POLL_MS, undefined, { signal })) {
    const watched = [...services];
    const members = await membersOf(monitor, file);
    for (const service of watched) {
      const latest = members.find((member) => member.service === service);
      if (latest && isLive(latest)) {
        goneSince.delete(service);
        continue;
      }
      const session = latest?.session ?? null;
      const since = goneSince.get(service) ?? performance.now();
      goneSince.set(service, since);
      const mayGoOn = !session || session.outcome === "stopped" || session.restartedAs !== null;
      if (!mayGoOn || performance.now() - since >= RESTART_GAP_MS) return { type: "ended", service, session };
    }
  }
}

async function stopServices(monitor: Monitor, plan: Plan, onProgress: ApplyOptions["onProgress"]): Promise<Report> {
  const names = plan.changes.map(({ service }) => service);
  const { changes } = await planDown(monitor, plan.file).catch((error: unknown) => {
    // The file has been deleted, and no session of it is left.
    if (hasCode(error, "NO_PROJECT_FILE")) return { changes: [] };
    throw error;
  });
  const own = changes.filter(({ service }) => names.includes(service));
  return applyPlan(monitor, { file: plan.file, changes: own }, { onProgress });
}

/**
 * Applies a plan of `planUp`, and waits until a service fails to come up, one ends for good, or the signal aborts.
 * Then it stops the plan's services in reverse order. It also stops them before it throws.
 */
export async function runUntilEnd(
  monitor: Monitor,
  plan: Plan,
  options: RunUntilEndOptions,
): Promise<{ cause: EndCause; stops: Report }> {
  const over = new AbortController();
  const signal = AbortSignal.any([over.signal, ...(options.signal ? [options.signal] : [])]);
  const up = new Set<string>();
  let cause: EndCause | undefined;
  const end = (first: EndCause) => {
    if (!signal.aborted) cause = first;
    over.abort();
  };
  function onProgress(progress: Progress): void {
    options.onProgress?.(progress);
    if (progress.type !== "finished") return;
    const { result } = progress;
    if (result.failure) end({ type: "not-started", result });
    else if (result.action !== "stop" && !isStep(options.project, result.service)) up.add(result.service);
  }
  /** A plan of nothing but steps is over once they are. */
  function endIfOnlySteps({ results }: Report): void {
    const last = results.at(-1);
    if (up.size === 0 && last) end({ type: "ended", service: last.service, session: last.session });
  }

  const failures: unknown[] = [];
  const fail = (error: unknown) => {
    if (!signal.aborted) failures.push(error);
    over.abort();
  };
  await Promise.all([
    applyPlan(monitor, plan, { ...options, onProgress, signal }).then(endIfOnlySteps, fail),
    firstEnd(monitor, plan.file, up, signal).then(end, fail),
  ]);
  cause ??= { type: "aborted" };
  options.onEnd?.(cause);
  const stops = await stopServices(monitor, plan, options.onProgress);
  if (failures.length > 0) throw failures[0];
  return { cause, stops };
}
