// Carries out what `planPolicies` decides. It decides nothing itself.
import {
  type CheckKind,
  isAwaited,
  mayRestartAfter,
  type PolicyJob,
  type PolicyPlan,
  planPolicies,
} from "@lifesign/reconcile";
import type { SessionRecord } from "@lifesign/store";
import { healthChecker } from "../backends/job/health.js";
import { launch } from "../backends/queued/launch.js";
import { assess } from "../core/assess.js";
import { forEachLimited } from "../core/concurrency.js";
import { MonitorError } from "../core/errors.js";
import { LiveSessions } from "../core/live-sessions.js";
import type { AssessParts, Parts, ResolveParts } from "../core/parts.js";
import { updateIfWritable } from "../core/update-session.js";
import { type StopReport, stop } from "../operations/stop.js";
import { Backlog } from "./backlog.js";
import { CheckRunner, type RunCheck } from "./check-runner.js";
import { Watchers } from "./files/watchers.js";
import { jobsWhoseOwnerEnded } from "./owner.js";
import { applyAfterReboot } from "./reboot.js";
import { begunJob, takeSnapshot } from "./snapshot.js";

/** Starting a keeper blocks this process, so with more at once the first job of a round would wait for the last. */
const STARTS_AT_ONCE = 2;

type Records = ReadonlyMap<string, SessionRecord>;

/** Gives a report on each stop that ends its job for good. */
async function applyStops(
  parts: ResolveParts & Parts<"supervisor" | "requireWritable">,
  stops: PolicyPlan["stop"],
  records: Records,
): Promise<StopReport[]> {
  const stopOne = async ({ id, cause }: PolicyPlan["stop"][number]) => {
    if (!mayRestartAfter(cause)) return stop(parts, id, {}, cause);
    // This ends one attempt, and must not go on to the next as a person's stop does.
    const record = records.get(id) as SessionRecord;
    const { knowledge } = await parts.backends.of(record).stop(record, {}, cause);
    const current = parts.store.sessions.get(id);
    await assess(parts, current ? [current] : [], knowledge);
    return [];
  };
  return (await Promise.all(stops.map(stopOne))).flat();
}

/** Gives what failed. Every start has settled by then, so none is under way when the next plan counts places. */
async function applyStarts(
  parts: AssessParts & Parts<"home" | "supervisor">,
  ids: readonly string[],
  records: Records,
): Promise<unknown[]> {
  const failures: unknown[] = [];
  await forEachLimited(ids, STARTS_AT_ONCE, (id) =>
    launch(parts, records.get(id) as SessionRecord).catch((error) => failures.push(error)),
  );
  return failures;
}

/** Plans for these jobs alone, and carries out only the stops: for facts that cannot wait for the next full round. */
function stopAsPlanned(
  parts: ResolveParts & Parts<"supervisor" | "requireWritable">,
  jobs: PolicyJob[],
  records: SessionRecord[],
): Promise<StopReport[]> {
  const plan = planPolicies({ jobs, queues: new Map() }, Date.now());
  return applyStops(parts, plan.stop, new Map(records.map((record) => [record.id, record])));
}

/** What the job's whole tree uses. Undefined if that cannot be measured, which stops nothing. */
function memoryInUse({ backends, probe }: Parts<"probe" | "backends">, record: SessionRecord): number | undefined {
  const tree = backends.of(record).processes(record);
  if (tree.verdict === "unknown") return undefined;
  const usage = probe.usage(tree.members.map(({ identity }) => identity));
  return usage.reduce((sum, process) => sum + (process?.memoryBytes ?? 0), 0);
}

function checksFor(
  parts: ResolveParts & Parts<"supervisor" | "until" | "requireWritable">,
): Record<CheckKind, () => RunCheck> {
  return {
    health() {
      const check = healthChecker(parts);
      let failedChecks = 0;
      return async (record) => {
        const [seen] = await assess(parts, [record]);
        const state = seen?.verdict.state;
        const result = seen && (state === "running" || state === "paused") && (await check(seen, parts.until()));
        const job = begunJob(seen?.record ?? record);
        // A paused job cannot answer, and nobody asked for it to be restarted.
        const counts = result && result.verdict === "failed" && state === "running" && !isAwaited(job, Date.now());
        failedChecks = counts ? failedChecks + 1 : 0;
        job.health &&= { ...job.health, failedChecks };
        if (counts) await stopAsPlanned(parts, [job], [record]);
      };
    },
    memory: () => async (record) => {
      const job = begunJob(record);
      job.memory &&= { ...job.memory, usedBytes: memoryInUse(parts, record) };
      await stopAsPlanned(parts, [job], [record]);
    },
  };
}

/** Makes the function that applies the policies once, and says how soon to call it again if nothing changes. */
export function policyApplier(
  parts: ResolveParts & Parts<"home" | "supervisor" | "policyLock" | "until" | "requireWritable">,
): () => Promise<{ againInMs: number }> {
  const backlog = new Backlog(parts);
  const checks = new CheckRunner(checksFor(parts));
  /** What failed with no caller to hear of it. The next round throws it. */
  const unheard = new Set<unknown>();
  const keepFailure = (error: unknown) => unheard.size === 0 && unheard.add(error);
  const watchers = new Watchers(parts, () => void apply().catch(keepFailure));
  const stopping = new Set<string>();
  let previous: Promise<unknown> = Promise.resolve();

  /** A running job may take its whole grace to stop, which must not make another job's run late. */
  function stopInBackground(planned: PolicyPlan["stop"][number], records: Records): void {
    if (stopping.has(planned.id)) return;
    stopping.add(planned.id);
    void applyStops(parts, [planned], records)
      .catch(keepFailure)
      .finally(() => stopping.delete(planned.id));
  }

  async function applyOnce(): Promise<{ againInMs: number }> {
    parts.requireWritable("apply policies");
    parts.until().throwIfAborted();
    if (!parts.policyLock.take())
      throw new MonitorError("NOT_PERMITTED", `Another process applies the policies of ${parts.home}.`);
    const snapshot = await takeSnapshot(parts, backlog, checks, watchers);
    const plan = planPolicies(snapshot, Date.now());
    const { records, failures } = snapshot;

    checks.keepOnly(records);
    for (const { id, kind, againInMs } of plan.check) checks.begin(records.get(id) as SessionRecord, kind, againInMs);
    for (const id of plan.seenDue) updateIfWritable(parts, id, () => ({ details: { seenDue: true } }));
    const hasBegun = ({ id }: { id: string }) => Boolean(records.get(id)?.keeper);
    for (const planned of plan.stop.filter(hasBegun)) stopInBackground(planned, records);
    const cancellations = plan.stop.filter((planned) => !hasBegun(planned));
    await applyStops(parts, cancellations, records).catch((error) => failures.push(error));
    failures.push(...(await applyStarts(parts, plan.start, records)), ...checks.takeFailures(), ...unheard);
    unheard.clear();
    applyAfterReboot(parts, plan, records);
    if (failures.length > 0) throw failures[0];
    // A cancelled run may have a successor that is due already.
    const againInMs =
      cancellations.length > 0 ? 0 : Math.min(plan.wakeAt - Date.now(), watchers.againInMs(), backlog.againInMs());
    return { againInMs: Math.max(0, Math.ceil(againInMs)) };
  }

  /** One round at a time, however many callers there are. */
  function apply(): Promise<{ againInMs: number }> {
    const result = previous.then(applyOnce, applyOnce);
    previous = result;
    return result;
  }
  return apply;
}

/** Makes the function that stops each job that has `stopWithOwner` and whose owner has ended. It needs no lock. */
export function ownerPolicyApplier(
  parts: ResolveParts & Parts<"supervisor" | "requireWritable">,
): () => Promise<StopReport[]> {
  const live = new LiveSessions(parts);
  return async () => {
    live.catchUp();
    const owned: SessionRecord[] = [];
    for (const record of live.read().records) {
      if (record.kind === "job" && record.details.stopWithOwner) owned.push(record);
      else if (record.state === "queued") live.setAside(record.id);
    }
    const orphans = await jobsWhoseOwnerEnded(parts, owned);
    const jobs = owned.map((record) => Object.assign(begunJob(record), { ownerEnded: orphans.has(record.id) }));
    return stopAsPlanned(parts, jobs, owned);
  };
}
