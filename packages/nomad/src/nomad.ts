import { Api } from "./api/api.js";
import { type Cluster, type Connection, connectionFrom } from "./api/connection.js";
import type { Job, JobOptions } from "./job/job.js";
import { seal } from "./job/seal.js";
import { signalAllocation } from "./job/signal.js";
import { type StopOptions, type StopResult, stop } from "./job/stop.js";
import { findJob, launchNow, prepare, type SubmitOptions, submit } from "./job/submit.js";
import { type CopyOptions, type CopyResult, copyLog } from "./log/copy.js";
import { type ListedJob, list } from "./look/list.js";
import type { Sighting } from "./look/sighting.js";
import { Tracker } from "./look/tracker.js";

export interface NomadOptions {
  /** The default is from NOMAD_ADDR, NOMAD_TOKEN and the like. */
  connection?: Connection;
  /** How long each request of a look may take before the answer is `unknown`. The default is 2,000. */
  lookTimeoutMs?: number;
  /** Closes it when it aborts. */
  signal?: AbortSignal;
}

/** lifesign's jobs in one namespace of one cluster. */
export interface Nomad {
  readonly cluster: Cluster;
  /** Checks the options without asking Nomad, and chooses the id under which the job can be submitted later. */
  prepare(options: JobOptions): { job: Job; submitter: string };
  /** Rejects unless Nomad answers, and lets these credentials list jobs. The default for the time is that of a look. */
  checkAccess(options?: { timeoutMs?: number }): Promise<void>;
  /** Resolves once Nomad has the job. After `START_UNCONFIRMED` it may have it, and after any other error it has not. */
  submit(options: SubmitOptions): Promise<Job>;
  /**
   * What Nomad says of each job. A failure to find out is the answer `unknown`. Jobs that were asked about lately are
   * followed by blocking queries, and answered from memory unless `fresh` is set.
   */
  look(jobs: readonly Job[], options?: { fresh?: boolean }): Promise<Sighting[]>;
  /** Resolves when the job has ended or is absent or, after `timeoutMs`, with how it is. It waits through `unknown`. */
  wait(job: Job, options?: { timeoutMs?: number; signal?: AbortSignal }): Promise<Sighting>;
  /** The jobs that Nomad has not yet collected, newest first: all, or those with these ids. */
  list(options?: { ids?: readonly string[]; signal?: AbortSignal }): Promise<ListedJob[]>;
  /**
   * Keeps a job that has started from running again on another allocation, as Nomad has it do if it fails while its
   * node is disconnected. Call it no later than when a look finds it so. After false or an error, try again later.
   * A job that Nomad restarts or schedules cannot be sealed.
   */
  seal(job: Job): Promise<boolean>;
  /** Has Nomad launch a job that has a schedule now, besides its times. */
  launchNow(job: Job): Promise<void>;
  /** Sends a signal, such as "SIGHUP", to the main process in the allocation that a sighting names. */
  signal(allocationId: string, name: string): Promise<void>;
  /** SIGTERM, a grace, SIGKILL and confirmation. It also ends the job's restarts and its schedule. */
  stop(job: Job, options?: StopOptions): Promise<StopResult>;
  /** Appends to a local log what the job has written since the last copy. */
  copyLog(job: Job, options: CopyOptions): Promise<CopyResult>;
  /** Ends all requests. Jobs go on running. */
  close(): void;
}

/** Nothing is sent until a method is called. */
export function openNomad({ connection = connectionFrom(), lookTimeoutMs = 2_000, signal }: NomadOptions = {}): Nomad {
  const api = new Api(connection);
  const tracker = new Tracker(api, lookTimeoutMs);
  // Logs have connections of their own, so that no look has to wait behind them.
  const logApi = new Api(connection);
  const close = () => {
    api.close();
    logApi.close();
  };
  if (signal?.aborted) close();
  signal?.addEventListener("abort", close, { signal: api.until() });
  return {
    cluster: api.cluster,
    prepare,
    checkAccess: async ({ timeoutMs = lookTimeoutMs } = {}) => void (await findJob(api, "0".repeat(12), { timeoutMs })),
    launchNow: (job) => launchNow(api, job),
    signal: (allocationId, name) => signalAllocation(api, allocationId, name, {}),
    submit: (options) => submit(api, options),
    look: (jobs, { fresh } = {}) => tracker.look(jobs, fresh),
    wait: (job, options = {}) =>
      tracker.until(job, ({ verdict }) => verdict === "ended" || verdict === "absent", options),
    list: ({ ids, signal } = {}) => list(api, ids, { signal }),
    seal: (job) => seal(api, job, { timeoutMs: lookTimeoutMs }),
    stop: (job, options = {}) => stop(api, tracker, job, options),
    copyLog: (job, options) => copyLog(logApi, job, options),
    close,
  };
}
