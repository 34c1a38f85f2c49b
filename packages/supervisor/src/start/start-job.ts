import { readOwnConditions } from "@lifesign/internal/process-conditions";
import { isSystemError } from "@lifesign/internal/system-error";
import type { Identity, Probe } from "@lifesign/probe";
import { describeErrno, errnoName, nothingStarted, type SupervisorError, supervisorError } from "../errors.js";
import { conditionsToArguments, conditionsToChange } from "../files/conditions.js";
import { createJobFolder, deleteFolder, jobFolder } from "../files/folders.js";
import { type InputOptions, inputArgument, type JobInput, locateInput, writeInput } from "../files/input.js";
import { draftIntent, type Job, type JobSettings } from "../files/intent.js";
import { type Launch, writeLaunch } from "../files/launch.js";
import { type ReportFile, readReport } from "../files/report.js";
import { stopArguments } from "../files/stop-settings.js";
import { type KeeperProgram, repairHint } from "./keeper-programs.js";
import { predictStartError, reserveSpace } from "./secure-start.js";
import { type ReadyKeeper, spawnKeeper } from "./spawn-keeper.js";

/** A job whose command is confirmed to have started. */
export interface StartedJob extends Job {
  process: Identity;
  startedAt: number;
}

export interface StartRequest {
  directory: string;
  keepers: KeeperProgram[];
  job: Omit<Job, "keeper" | "keeperKind">;
  launch: Launch;
  /** As `prepare` gave it, with any bytes that are to be kept in the job's folder. */
  input?: JobInput;
  beforeStart?: (releaseSpace: () => void) => Promise<void>;
  /** The last chance to refuse, by throwing. */
  beforeCommit(job: Job): void;
}

function notRecorded(directory: string, cause: string): SupervisorError {
  return nothingStarted("START_NOT_RECORDED", `cannot record the job in ${directory}: ${cause}`);
}

/** Runs a step that writes a job's first files, and turns a system error in it into START_NOT_RECORDED. */
export function withRecordErrors<T>(directory: string, step: () => T): T {
  try {
    return step();
  } catch (error) {
    const failure = error instanceof Error && isSystemError(error.cause) ? error.cause : error;
    throw isSystemError(failure) ? notRecorded(directory, describeErrno(failure.errno)) : error;
  }
}

/** Tries each keeper in turn, in a fresh folder. `passedOver` says why the better ones were of no use. */
export async function spawnFirstUsableKeeper(
  { directory, keepers, launch, input }: Pick<StartRequest, "directory" | "keepers" | "launch" | "input">,
  job: JobSettings & InputOptions & Pick<Job, "id" | "conditions">,
): Promise<{ keeper: ReadyKeeper; kind: KeeperProgram["kind"]; passedOver: string[] }> {
  const passedOver: string[] = [];
  const optional = job.conditions ? conditionsToArguments(conditionsToChange(job.conditions, readOwnConditions())) : [];
  const forInput = inputArgument(job);
  if (forInput) optional.push(forInput);
  optional.push(...stopArguments(job));
  for (const program of keepers) {
    if (job.tty && program.kind === "portable") {
      passedOver.push("the portable keeper cannot give a job a terminal, which needs the native one");
      continue;
    }
    const folder = withRecordErrors(directory, () => createJobFolder(directory, job.id));
    let ready = false;
    try {
      withRecordErrors(directory, () => writeLaunch(folder, launch));
      withRecordErrors(directory, () => writeInput(folder, input));
      const keeper = await spawnKeeper(program, folder, job, optional);
      ready = keeper.verdict === "ready";
      if (keeper.verdict === "ready") return { keeper, kind: program.kind, passedOver };
      if (keeper.verdict === "cannot-record") throw notRecorded(directory, keeper.detail);
      passedOver.push(
        `the ${program.kind} keeper (${program.args[0] ?? program.program}) does not run: ${keeper.detail}${repairHint(program)}`,
      );
    } finally {
      if (!ready) deleteFolder(folder);
    }
  }
  throw nothingStarted("KEEPER_UNAVAILABLE", passedOver.join("; "));
}

export async function startJob(probe: Probe, request: StartRequest): Promise<StartedJob> {
  const { directory } = request;
  const folder = jobFolder(directory, request.job.id);
  const { keeper, kind } = await spawnFirstUsableKeeper(request, request.job);
  const found = probe.identify(keeper.pid);
  const identity = found.verdict === "alive" ? found.identity : { ...probe.scope, pid: keeper.pid, start: null };
  const job: Job = { ...request.job, keeper: identity, keeperKind: kind, ...(keeper.confined && { confined: true }) };
  let recordedByCaller = false;
  try {
    // Drafted first, so that a full disk refuses the start before the caller has recorded it elsewhere.
    const commit = withRecordErrors(directory, () => draftIntent(folder, job));
    if (request.beforeStart) {
      const releaseSpace = withRecordErrors(directory, () => reserveSpace(folder));
      await request.beforeStart(releaseSpace);
      releaseSpace();
    }
    request.beforeCommit(job);
    recordedByCaller = true;
    withRecordErrors(directory, commit);
  } finally {
    await keeper.release();
    // Once the caller has a record, the folder is what proves that nothing ran. A sweep clears it later.
    if (!recordedByCaller) deleteFolder(folder);
  }

  const reading = readReport(folder);
  const report = reading.verdict === "read" ? reading.value : undefined;
  if (report?.process && report.startedAt !== null)
    return { ...locateInput(folder, job), process: { ...identity, ...report.process }, startedAt: report.startedAt };
  if (report?.startError) throw startFailed(job, report.startError, job.id);
  const detail = `the keeper of job ${job.id} did not confirm that ${job.command[0]} started`;
  throw supervisorError("START_UNCONFIRMED", detail, { jobId: job.id, advice: "It may be running." });
}

/** Throws the START_FAILED that this launch would end in, as far as that shows without running it. */
export function refuseUnstartable(launch: Launch): void {
  const predicted = predictStartError(launch);
  if (predicted) throw startFailed(launch, predicted);
}

function startFailed(
  { command, cwd }: Pick<Job, "command" | "cwd">,
  { step, errno }: NonNullable<ReportFile["startError"]>,
  jobId?: string,
) {
  const failure = {
    cwd: `cannot start ${command[0]} in the folder ${cwd}`,
    exec: `cannot start ${command[0]}`,
    record: `cannot record the start of ${command[0]}`,
  }[step];
  const startError = { step, code: errnoName(errno) };
  return supervisorError("START_FAILED", `${failure}: ${describeErrno(errno)}`, { jobId, startError });
}
