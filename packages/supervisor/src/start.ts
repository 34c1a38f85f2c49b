import { rmSync } from "node:fs";
import type { Identity, Probe } from "@lifesign/probe";
import { describeErrno, isSystemError, SupervisorError } from "./errors.js";
import { draftIntent, type Job, type JobSettings } from "./files/intent.js";
import { type Launch, writeLaunch } from "./files/launch.js";
import { createJobFolder, jobFolder } from "./folders.js";
import { type KeeperProgram, remedyFor } from "./keepers.js";
import { type KeeperReport, type Observation, observeAll } from "./observe.js";
import { type ReadyKeeper, summonKeeper } from "./summon.js";

/** A job whose command is confirmed to have started. */
export interface StartedJob extends Job {
  process: Identity;
  startedAt: number;
}

export interface StartPlan {
  directory: string;
  keepers: KeeperProgram[];
  job: Omit<Job, "keeper" | "keeperKind">;
  launch: Launch;
  /** The last chance to refuse, by throwing. */
  beforeCommit(job: Job): void;
}

function notRecorded(directory: string, cause: string): SupervisorError {
  return new SupervisorError(
    "START_NOT_RECORDED",
    `Nothing was started: cannot record the job in ${directory}: ${cause}.`,
  );
}

/** Runs a step that writes a job's first files. */
export function recording<T>(directory: string, step: () => T): T {
  try {
    return step();
  } catch (error) {
    const failure = error instanceof Error && isSystemError(error.cause) ? error.cause : error;
    throw isSystemError(failure) ? notRecorded(directory, describeErrno(failure.errno)) : error;
  }
}

/** Tries each keeper in turn, in a fresh folder. `passedOver` says why the better ones were of no use. */
export async function firstUsableKeeper(
  { directory, keepers, launch }: Pick<StartPlan, "directory" | "keepers" | "launch">,
  job: JobSettings & { id: string },
): Promise<{ keeper: ReadyKeeper; kind: KeeperProgram["kind"]; passedOver: string[] }> {
  const passedOver: string[] = [];
  for (const program of keepers) {
    const folder = recording(directory, () => createJobFolder(directory, job.id));
    let ready = false;
    try {
      recording(directory, () => writeLaunch(folder, launch));
      const keeper = await summonKeeper(program, folder, job);
      ready = keeper.verdict === "ready";
      if (keeper.verdict === "ready") return { keeper, kind: program.kind, passedOver };
      if (keeper.verdict === "cannot-record") throw notRecorded(directory, keeper.detail);
      passedOver.push(
        `the ${program.kind} keeper (${program.args[0] ?? program.program}) does not run: ${keeper.detail}${remedyFor(program)}`,
      );
    } finally {
      if (!ready) rmSync(folder, { recursive: true, force: true });
    }
  }
  throw new SupervisorError("KEEPER_UNAVAILABLE", `Nothing was started: ${passedOver.join("; ")}.`);
}

export async function startJob(probe: Probe, plan: StartPlan): Promise<StartedJob> {
  const { directory } = plan;
  const folder = jobFolder(directory, plan.job.id);
  const { keeper, kind } = await firstUsableKeeper(plan, plan.job);
  const found = probe.identify(keeper.pid);
  const identity = found.verdict === "alive" ? found.identity : { ...probe.scope, pid: keeper.pid, start: null };
  const job: Job = { ...plan.job, keeper: identity, keeperKind: kind };
  let announced = false;
  try {
    // Drafted first, so that a full disk refuses the start before the caller has recorded it elsewhere.
    const commit = recording(directory, () => draftIntent(folder, job));
    plan.beforeCommit(job);
    announced = true;
    recording(directory, commit);
  } catch (error) {
    // Once the caller has a record, the folder is what proves that nothing ran. A sweep clears it later.
    if (!announced) rmSync(folder, { recursive: true, force: true });
    throw error;
  } finally {
    await keeper.release();
  }

  const { report } = observeAll(probe, directory, [job])[0] as Observation;
  if (report?.process && report.startedAt !== null)
    return { ...job, process: report.process, startedAt: report.startedAt };
  if (report?.startError) throw new SupervisorError("START_FAILED", explain(job, report.startError), { jobId: job.id });
  const message = `The keeper of job ${job.id} did not confirm that ${job.command[0]} started. It may be running.`;
  throw new SupervisorError("START_UNCONFIRMED", message, { jobId: job.id });
}

function explain({ command, cwd }: Job, { step, cause }: NonNullable<KeeperReport["startError"]>): string {
  if (step === "cwd") return `Cannot start ${command[0]} in the folder ${cwd}: ${cause}.`;
  return step === "exec"
    ? `Cannot start ${command[0]}: ${cause}.`
    : `Cannot record the start of ${command[0]}: ${cause}.`;
}
