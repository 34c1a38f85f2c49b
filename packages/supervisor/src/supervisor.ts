import type { ChildProcess } from "node:child_process";
import { setMaxListeners } from "node:events";
import { resolve } from "node:path";
import { type Log, openLog } from "@lifesign/logs";
import { createProbe, type Identity, type Probe, type ProcessEntry, type Tree } from "@lifesign/probe";
import { supervisorError } from "./errors.js";
import { clearUncommitted, jobFolder, newJobId, removeJobFolder, sweepFolders } from "./files/folders.js";
import { inputArgument, recordedInput } from "./files/input.js";
import { type Job, readIntent } from "./files/intent.js";
import { readMarks, type TerminalMark, type TerminalSize } from "./files/marks.js";
import { FILES } from "./files/names.js";
import { noTerminal } from "./input/keeper-link.js";
import { DEFAULT_SEND_TIMEOUT_MS, type SendOptions, sendInput, toInputBytes } from "./input/send.js";
import { type ConnectOptions, connectTerminal, resizeTerminal, type TerminalConnection } from "./input/terminal.js";
import { viewJobTree } from "./jobs/job-tree.js";
import { type JobHandle, type Observation, observeAll } from "./jobs/observe.js";
import { getEnvironment, getJob, type JobList, listJobs } from "./jobs/records.js";
import type { Scope } from "./jobs/scope.js";
import { type JobVerdict, judgeJob } from "./jobs/verdict.js";
import { waitForFolder } from "./jobs/watch-folder.js";
import {
  checkConditions,
  checkGrace,
  checkInputOptions,
  checkJobOptions,
  checkLaunch,
  DEFAULT_GRACE_MS,
  type JobOptions,
  type PreparedStart,
  type StartOptions,
  wholeNumber,
} from "./options.js";
import { type StopResult, stopTree } from "./processes/stop-tree.js";
import { viewTree } from "./processes/tree.js";
import { adoptChild, identifyChild } from "./start/adopt.js";
import { checkKeeper, type KeeperCheck } from "./start/check-keeper.js";
import { admissionClosed, StartGate } from "./start/gate.js";
import { type KeeperOptions, keeperPrograms } from "./start/keeper-programs.js";
import { type CheckExit, runCheck } from "./start/run-check.js";
import { refuseUnstartable, type StartedJob, startJob } from "./start/start-job.js";
import { OwnJobs } from "./stop/own-jobs.js";
import { stopJob } from "./stop/stop-job.js";
import { stopJobs, type Unstopped } from "./stop/stop-jobs.js";
import { refuseUnknown } from "./unknown-options.js";

export interface SupervisorOptions extends KeeperOptions {
  /** Holds one folder for each job. Any number of processes may use it at once. */
  directory: string;
  probe?: Probe;
  /** Closes the supervisor when it aborts. */
  signal?: AbortSignal;
}

export interface StopOptions {
  /** Overrides the job's own grace. */
  graceMs?: number;
  /** Refuses the stop unless the job has this owner. */
  owner?: string;
  /** Ends the waiting. A keeper that has been asked goes on with the stop. */
  signal?: AbortSignal;
}

const idOf = (job: string | JobHandle) => (typeof job === "object" ? job.id : job);

/** Starts, watches and stops jobs. They belong to their keepers, so they outlive it and the process that holds it. */
export class Supervisor {
  readonly directory: string;
  readonly #probe: Probe;
  readonly #options: SupervisorOptions;
  readonly #gate = new StartGate();
  readonly #closing = new AbortController();
  readonly #own = new OwnJobs((job) => this.observe(job).presence === "absent");

  constructor(options: SupervisorOptions) {
    refuseUnknown("openSupervisor", options, ["directory", "probe", "signal", "keeper", "keeperDirectory"]);
    this.directory = resolve(options.directory);
    this.#probe = options.probe ?? createProbe();
    this.#options = options;
    setMaxListeners(0, this.#closing.signal); // Each pending wait listens.
    if (options.signal?.aborted) this.close();
    options.signal?.addEventListener("abort", () => this.close(), { signal: this.#closing.signal });
  }

  /** Checks a start and gives it its id, without starting anything: for a start that is to be made later. */
  prepare(options: StartOptions): PreparedStart {
    const launch = checkLaunch(options);
    return {
      id: options.id ?? newJobId(),
      ...launch,
      ...checkJobOptions(options),
      ...checkInputOptions(options, launch.cwd),
      conditions: checkConditions(options),
    };
  }

  /** Throws what `start` would for options that are wrong, a folder that is gone, or a program that cannot be found. */
  checkStart(options: StartOptions): void {
    refuseUnstartable(this.prepare(options));
  }

  /** Resolves once the command runs, or rejects with the cause. */
  async start(options: StartOptions): Promise<StartedJob> {
    const { env, ...prepared } = this.prepare(options);
    const launch = { cwd: prepared.cwd, command: prepared.command, env };
    const job = { ...prepared, ...recordedInput(prepared), createdAt: Date.now() };
    if (options.id !== undefined) clearUncommitted(this.directory, options.id);
    const keepers = keeperPrograms(this.#options);
    return this.#gate.admit(job, async (confirm) => {
      const beforeCommit = (intent: Job) => {
        confirm();
        options.onIntent?.(intent);
        this.#own.add(intent);
      };
      const { beforeStart } = options;
      const request = {
        directory: this.directory,
        keepers,
        job,
        launch,
        input: prepared.input,
        beforeStart,
        beforeCommit,
      };
      const started = await startJob(this.#probe, request);
      this.#own.add(started);
      return started;
    });
  }

  /**
   * Takes in a child that the app spawned itself, with this process as its keeper. Call it in the tick of the spawn
   * to capture all output. A child that cannot be taken in is stopped before the promise rejects, so it cannot leak.
   */
  async adopt(child: ChildProcess, options: JobOptions = {}): Promise<StartedJob> {
    const identified = identifyChild(this.#probe, child);
    try {
      if (inputArgument(options as StartOptions) || (options as StartOptions).input)
        throw supervisorError("INVALID_OPTION", "an adopted child keeps the input that it was spawned with");
      const cwd = this.#probe.describe(identified.identity)?.cwd ?? process.cwd();
      const draft = {
        id: newJobId(),
        ...checkJobOptions(options),
        command: child.spawnargs,
        cwd,
        createdAt: Date.now(),
      };
      if (!this.#gate.isOpen(draft)) throw admissionClosed();
      const job = adoptChild(this.#probe, this.directory, identified, draft);
      this.#own.add(job);
      return job;
    } catch (error) {
      await stopTree(this.#probe, identified.tree, DEFAULT_GRACE_MS);
      throw error;
    }
  }

  /** What was asked for when the job was started. */
  get(id: string): Job {
    return getJob(this.directory, id);
  }

  /** The jobs in the directory, newest first, whoever started them; and those whose record cannot be read. */
  list(scope: Scope = {}): JobList {
    refuseUnknown("list", scope, ["project", "owner"]);
    return listJobs(this.directory, scope);
  }

  observe(job: string | JobHandle): Observation {
    return this.observeAll([job])[0] as Observation;
  }

  observeAll(jobs: readonly (string | JobHandle)[]): Observation[] {
    const handles = jobs.map((job) => this.#handle(job));
    return observeAll(this.#probe, this.directory, handles);
  }

  /** Whether the job runs or how it ended, and why. It has succeeded only if `outcome` is `succeeded`. */
  verdict(job: string | JobHandle): JobVerdict {
    const handle = this.#handle(job);
    return judgeJob(handle, this.observe(handle));
  }

  /** The job's processes that are alive now. */
  processes(job: string | JobHandle): Tree {
    const handle = this.#handle(job);
    const seen = this.observe(handle);
    if (seen.presence === "absent") return { verdict: "listed", members: [], doubtful: [] };
    return viewJobTree(this.#probe, this.directory, handle, seen).list();
  }

  /** Resolves once the job is proved gone. `verdict` then says how it ended. */
  async wait(job: string | JobHandle, options: { signal?: AbortSignal } = {}): Promise<Observation> {
    refuseUnknown("wait", options, ["signal"]);
    const handle = this.#handle(job);
    const ended = () => [this.observe(handle)].find(({ presence }) => presence === "absent");
    return waitForFolder(jobFolder(this.directory, handle.id), ended, this.#orClosed(options.signal));
  }

  log(job: string | JobHandle): Log {
    return openLog(`${jobFolder(this.directory, idOf(job))}/${FILES.log}`);
  }

  /** Types exact bytes into a job's terminal or open input, and resolves once that has taken them all. */
  async send(job: string | JobHandle, data: string | Uint8Array, options: SendOptions = {}): Promise<void> {
    refuseUnknown("send", options, ["eof", "timeoutMs", "signal"]);
    const timeoutMs = wholeNumber("timeoutMs", options.timeoutMs ?? DEFAULT_SEND_TIMEOUT_MS, 0, 2 ** 31 - 1);
    const bytes = toInputBytes(data);
    const { id, tty, stdin } = this.get(idOf(job));
    if (!tty && !stdin) throw supervisorError("NO_INPUT", `job ${id} has no terminal and no open input`, { jobId: id });
    const signal = this.#orClosed(options.signal);
    return sendInput(jobFolder(this.directory, id), bytes, { eof: Boolean(options.eof), timeoutMs, signal });
  }

  async resize(job: string | JobHandle, size: TerminalSize): Promise<void> {
    return resizeTerminal(this.#terminalFolder(job), size, this.#closing.signal);
  }

  /** Follows a live terminal, and types into it. Any number of viewers up to 32 can, and none can hold the job up. */
  async connect(job: string | JobHandle, options: ConnectOptions): Promise<TerminalConnection> {
    refuseUnknown("connect", options, ["onEvent", "readOnly", "signal"]);
    const { onEvent, readOnly = false } = options;
    if (typeof onEvent !== "function") throw supervisorError("INVALID_OPTION", "a connection needs onEvent");
    return connectTerminal(this.#terminalFolder(job), { onEvent, readOnly, signal: this.#orClosed(options.signal) });
  }

  /** The places in a terminal job's log from which its screen can be rebuilt, oldest first. They outlast the job. */
  terminalMarks(job: string | JobHandle): TerminalMark[] {
    return readMarks(jobFolder(this.directory, idOf(job)));
  }

  /** The environment that the job was started with, for starting it again. It may hold secrets. */
  environment(id: string): Record<string, string> {
    return getEnvironment(this.directory, id);
  }

  /**
   * Runs a shell line beside a job, such as a health check, with the job's folder, environment and conditions. What the
   * line started is killed when it exits, when `signal` aborts, and when this process dies. Its output is dropped.
   */
  async runCheck(id: string, line: string, options: { signal?: AbortSignal } = {}): Promise<CheckExit> {
    refuseUnknown("runCheck", options, ["signal"]);
    const signal = options.signal ?? this.#closing.signal;
    return runCheck(this.#probe, this.get(id), this.environment(id), line, signal, this.#options);
  }

  /** TERM, a grace, KILL and confirmation, for the job's whole tree. Stopping a job that has ended changes nothing. */
  async stop(job: string | JobHandle, options: StopOptions = {}): Promise<StopResult> {
    refuseUnknown("stop", options, ["graceMs", "owner", "signal"]);
    const handle = this.#handle(job);
    if (options.owner !== undefined && this.get(handle.id).owner !== options.owner) {
      throw supervisorError("WRONG_OWNER", `job ${handle.id} does not belong to ${options.owner}`, {
        jobId: handle.id,
      });
    }
    const intent = readIntent(jobFolder(this.directory, handle.id));
    const graceMs = checkGrace(
      options.graceMs ?? (intent.verdict === "read" ? intent.value.graceMs : DEFAULT_GRACE_MS),
    );
    return stopJob(this.#probe, this.directory, handle, graceMs, this.#orClosed(options.signal));
  }

  /** Stops a process that is not a job, with its descendants, in the same way. */
  async stopProcess(
    identity: Identity,
    options: Omit<StopOptions, "owner"> & {
      /** Picks out descendants to leave running, with all beneath them. */
      spare?: (entry: ProcessEntry) => boolean;
    } = {},
  ): Promise<StopResult> {
    refuseUnknown("stopProcess", options, ["graceMs", "signal", "spare"]);
    const graceMs = checkGrace(options.graceMs ?? DEFAULT_GRACE_MS);
    const view = viewTree(this.#probe, { roots: [identity] }, { isForeign: options.spare });
    return stopTree(this.#probe, view, graceMs, this.#orClosed(options.signal));
  }

  /** Refuses starts in a scope, including those under way, until the function that it returns is called. */
  closeAdmission(scope: Scope = {}): () => void {
    return this.#gate.close(scope);
  }

  /** Stops every job in a scope, with admission closed meanwhile. A job whose record is unreadable may be in it. */
  async stopAll(scope: Scope, options: Omit<StopOptions, "owner"> = {}): Promise<Unstopped[]> {
    refuseUnknown("stopAll", options, ["graceMs", "signal"]);
    const { graceMs, signal: limit } = options;
    if (graceMs !== undefined) checkGrace(graceMs);
    const reopen = this.#gate.close(scope);
    try {
      await this.#gate.settled(scope);
      const { jobs, unreadable } = this.list(scope);
      const unknown = unreadable.map(({ id, detail }): Unstopped => ({ id, verdict: "unknown", detail }));
      const signal = this.#orClosed(limit);
      return [...(await stopJobs(this.#probe, this.directory, jobs, { graceMs, limit, signal })), ...unknown];
    } finally {
      reopen();
    }
  }

  /** Stops the jobs that this instance started or adopted, and closes it. Returns what had not stopped in time. */
  async shutdown({ timeoutMs = 10_000, graceMs }: { timeoutMs?: number; graceMs?: number } = {}): Promise<Unstopped[]> {
    if (graceMs !== undefined) checkGrace(graceMs);
    // Not tied to `close`: an app whose signal has aborted still has its jobs to stop.
    const signal = AbortSignal.timeout(wholeNumber("timeoutMs", timeoutMs, 0, 2 ** 31 - 1));
    setMaxListeners(0, signal);
    this.#gate.close({});
    try {
      return await stopJobs(this.#probe, this.directory, this.#own.list(), { graceMs, limit: signal, signal });
    } finally {
      this.close();
    }
  }

  /** Deletes a job's files. Refused unless the job is proved gone, or `force` is set and it is not known to run. */
  remove(job: string | JobHandle, { force = false } = {}): void {
    const handle = this.#handle(job);
    const { presence } = this.observe(handle);
    if (presence === "present" || (presence === "unknown" && !force)) {
      throw supervisorError("JOB_STILL_LIVE", `job ${handle.id} is not proved to have ended`, { jobId: handle.id });
    }
    removeJobFolder(jobFolder(this.directory, handle.id));
    this.#own.delete(handle.id);
  }

  /** Deletes what crashes have left: half-removed folders, and starts that were never committed. */
  sweep(): void {
    sweepFolders(this.directory);
  }

  /** Which keeper a start would use, found by running it. `passedOver` says why a better one cannot be. */
  async checkKeeper(): Promise<KeeperCheck> {
    return checkKeeper(keeperPrograms(this.#options));
  }

  /** Refuses further starts and rejects pending waits. Jobs go on running. */
  close(): void {
    this.#gate.close({});
    this.#closing.abort();
  }

  #handle(job: string | JobHandle): JobHandle {
    if (typeof job === "string") return this.get(job);
    jobFolder(this.directory, job.id);
    return job;
  }

  #terminalFolder(job: string | JobHandle): string {
    const { id, tty } = this.get(idOf(job));
    if (!tty) throw noTerminal(id);
    return jobFolder(this.directory, id);
  }

  #orClosed(signal: AbortSignal | undefined): AbortSignal {
    if (!signal) return this.#closing.signal;
    const either = AbortSignal.any([signal, this.#closing.signal]);
    setMaxListeners(0, either);
    return either;
  }
}

/** Opens a directory of jobs. Nothing is written until the first start. */
export function openSupervisor(options: SupervisorOptions): Supervisor {
  return new Supervisor(options);
}
