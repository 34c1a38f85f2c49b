import { describeUnconfirmed, type Monitor } from "@lifesign/monitor";
import { ensureKey } from "./digest.js";
import { hasCode } from "./errors.js";
import { launch } from "./launch.js";
import { liveMembersOf, memberOf } from "./members.js";
import type { Change, Plan } from "./plan.js";
import { describeTakenPort } from "./ports.js";
import { isStep, type Project, type Service } from "./project.js";
import type { Environment } from "./read/variables.js";
import { failed, type Outcome, type Progress, type Report, type Result } from "./result.js";
import { settle } from "./settle.js";
import { forgetSucceededStep, noteSucceededStep } from "./succeeded-steps.js";
import { requireKnown } from "./suggest.js";

export interface ApplyOptions {
  /** The definitions to start services from. A plan that only stops does without. */
  project?: Project;
  /** The environment that each service's own variables are added to. The default is this process's. */
  env?: Environment;
  onProgress?: (progress: Progress) => void;
  /** Aborting starts and stops nothing more, and undoes nothing. */
  signal?: AbortSignal;
}

/** A failure that was foreseen belongs to one service, and must not keep the others from being reported. */
async function attempt(work: () => Promise<Outcome>, signal?: AbortSignal): Promise<Outcome> {
  try {
    signal?.throwIfAborted();
    return await work();
  } catch (error) {
    if (signal?.aborted || !hasCode(error)) throw error;
    return failed(error.code, error.message, null);
  }
}

/** Begins each change as soon as the earlier ones that it waits for are over. */
async function together(
  changes: Change[],
  waitsFor: (change: Change, earlier: Change) => boolean,
  work: (change: Change) => Promise<void>,
) {
  const begun = new Map<Change, Promise<void>>();
  for (const change of changes) {
    const before = [...begun].filter(([earlier]) => waitsFor(change, earlier)).map(([, over]) => over);
    begun.set(
      change,
      Promise.all(before).then(() => work(change)),
    );
  }
  for (const over of await Promise.allSettled(begun.values())) if (over.status === "rejected") throw over.reason;
}

/** Stops what is to go or be replaced, in reverse order, then starts what is to run, each once its needs are met. */
export async function applyPlan(monitor: Monitor, plan: Plan, options: ApplyOptions = {}): Promise<Report> {
  const { project: defined = { file: plan.file, services: [] }, env = process.env, onProgress, signal } = options;
  const project = (plan.ports && defined.withPorts?.(plan.ports)) ?? defined;
  const wanted = plan.changes.filter(({ action }) => action !== "stop");
  const services = new Map(project.services.map((service) => [service.name, service]));
  requireKnown(
    plan.file,
    wanted.map(({ service }) => service),
    [...services.keys()],
  );
  // Also when nothing is to start: the daemon may have died under services that count on it.
  await monitor.ensureDaemonFor(wanted.map(({ service }) => (services.get(service) as Service).options));
  const key = wanted.length > 0 ? ensureKey(monitor.home) : Buffer.alloc(0);

  const results = new Map<Change, Result>();
  function finish(change: Change, outcome: Outcome, reason = change.reason): void {
    const result = { service: change.service, action: change.action, reason, ...outcome };
    results.set(change, result);
    onProgress?.({ type: "finished", change, result });
  }

  async function stop(change: Change): Promise<Outcome> {
    onProgress?.({ type: "stopping", change });
    const report = await monitor.stop(change.sessionId ?? "", { signal });
    if (report.verdict === "stopped") return { status: "stopped", session: report.session, failure: null };
    return failed(
      report.verdict === "unknown" ? "CANNOT_TELL" : "STILL_LIVE",
      `${describeUnconfirmed(report)}.`,
      report.session,
    );
  }

  async function start(change: Change): Promise<Outcome> {
    const service = services.get(change.service) as Service;
    const goal =
      service.options.ready || service.options.port ? "ready" : isStep(project, service.name) ? "end" : "alive";
    const kept = change.action === "keep";
    if (kept && change.sessionId === null) return { status: "succeeded", session: null, failure: null };
    if (!kept) forgetSucceededStep(monitor.home, project.file, service.name);
    if (!kept) onProgress?.({ type: "starting", change });
    const session = await (kept
      ? monitor.get(change.sessionId ?? "")
      : launch({ monitor, project, key, env }, service));
    if (goal !== "alive") onProgress?.({ type: "waiting", change, until: goal, session });
    const outcome = await settle(monitor, session, goal, signal);
    const taken = outcome.failure && (await describeTakenPort(monitor, project.file, service, outcome.session));
    if (outcome.failure && taken) outcome.failure.message += ` ${taken}`;
    const step = goal === "end" && outcome.status === "succeeded" && memberOf(session);
    if (step) noteSucceededStep(monitor.home, step);
    return outcome;
  }

  const going = [
    ...plan.changes.filter(({ action }) => action === "stop"),
    ...wanted.filter(({ action }) => action === "restart").reverse(),
  ];
  await together(
    going,
    (change, earlier) => earlier.needs.includes(change.service),
    async (change) => {
      const outcome = await attempt(() => stop(change), signal);
      if (change.action === "stop" || outcome.failure) finish(change, outcome);
      else onProgress?.({ type: "stopped", change });
    },
  );

  await together(
    wanted.filter((change) => !results.has(change)),
    (change, earlier) => change.needs.includes(earlier.service),
    async (change) => {
      const unmet = [...results.values()].find(
        ({ service, status }) => change.needs.includes(service) && (status === "failed" || status === "skipped"),
      );
      if (!unmet || change.action === "keep") finish(change, await attempt(() => start(change), signal));
      else finish(change, { status: "skipped", session: null, failure: null }, `it needs ${unmet.service}`);
    },
  );

  const ordered = plan.changes.flatMap((change) => results.get(change) ?? []);
  const files = [plan.file, ...(plan.otherFiles ?? [])];
  const running = (await Promise.all(files.map((file) => liveMembersOf(monitor, file))))
    .flat()
    .map(({ session }) => session);
  return { file: plan.file, ok: ordered.every(({ failure }) => !failure), results: ordered, running };
}
