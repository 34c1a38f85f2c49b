// A monitor that lists all day need not read a job's files again while the kernel says that they have not changed. It
// still asks about both of the job's processes each time, and reads all anew unless they simply run.
import { setImmediate as nextTurn } from "node:timers/promises";
import type { Identity } from "@lifesign/probe";
import type { JobHandle, Observation } from "@lifesign/supervisor";
import { logFacts } from "../../core/log-facts.js";
import type { Parts } from "../../core/parts.js";
import { simplyRuns } from "../../core/processes.js";
import { type JobFacts, readJobs } from "./read-jobs.js";
import { Watched } from "./watched.js";

const MOST_JOBS = 2_048;
/** Fewer jobs are read as quickly. */
const SMALLEST_BATCH = 10;
/** Windows reports a write to an open file only once its cache is flushed, and a keeper holds its log open. */
const HEARS_LOG_WRITES = process.platform !== "win32";

function isSteady({ tty }: JobHandle, { keeper, process, report }: Observation): boolean {
  return tty === false && simplyRuns(keeper) && simplyRuns(process) && report?.startedAt != null && !report.stop;
}

export class SteadyJobs {
  readonly #jobs = new Map<string, { files: Watched<Observation>; log?: Watched<JobFacts["log"]> }>();

  constructor(private readonly parts: Parts<"probe" | "supervisor" | "until">) {
    parts.until().addEventListener("abort", () => {
      for (const id of this.#jobs.keys()) this.#forget(id);
    });
  }

  /** As `readJobs`. */
  async read(jobs: readonly JobHandle[]): Promise<JobFacts[]> {
    if (jobs.length < SMALLEST_BATCH) return this.#readAnew(jobs, undefined);
    // After two turns the event loop has polled once, and so has delivered the events of all earlier changes.
    await nextTurn();
    await nextTurn();
    const now = performance.now();
    const steady = this.#stillSteady(jobs, now);
    const others = this.#readAnew(
      jobs.filter(({ id }) => !steady.has(id)),
      this.parts.until().aborted ? undefined : now,
    ).values();
    return jobs.map(({ id }) => {
      const observation = steady.get(id);
      return observation ? { observation, log: this.#logOf(id, now) } : (others.next().value as JobFacts);
    });
  }

  #stillSteady(jobs: readonly JobHandle[], now: number): Map<string, Observation> {
    const steady = new Map<string, Observation>();
    const processes: Identity[] = [];
    for (const { id, keeper } of jobs) {
      const observation = this.#jobs.get(id)?.files.get(now);
      if (!observation?.report?.process) continue;
      steady.set(id, observation);
      processes.push(keeper, observation.report.process);
    }
    const answers = this.parts.probe.checkAll(processes);
    for (const [index, id] of [...steady.keys()].entries())
      if (!simplyRuns(answers[2 * index]) || !simplyRuns(answers[2 * index + 1])) steady.delete(id);
    return steady;
  }

  #logOf(id: string, now: number): JobFacts["log"] {
    const watched = this.#jobs.get(id)?.log;
    const known = watched?.get(now);
    if (known) return known;
    const log = logFacts(this.parts.supervisor.log(id), false);
    watched?.keep(log, now);
    return log;
  }

  /** With `keepAt`, it keeps what it finds of steady jobs. */
  #readAnew(jobs: readonly JobHandle[], keepAt: number | undefined): JobFacts[] {
    const facts = readJobs(this.parts, jobs);
    for (const [index, job] of jobs.entries()) {
      const { observation, log } = facts[index] as JobFacts;
      if (!isSteady(job, observation)) this.#forget(job.id);
      else if (keepAt !== undefined && (this.#jobs.has(job.id) || this.#jobs.size < MOST_JOBS)) {
        const watched = this.#watchedOf(job.id);
        watched.files.keep(observation, keepAt);
        watched.log?.keep(log, keepAt);
      }
    }
    return facts;
  }

  #watchedOf(id: string) {
    const folder = `${this.parts.supervisor.directory}/${id}`;
    const watched = this.#jobs.get(id) ?? {
      files: new Watched<Observation>(folder, () => this.#forget(id)),
      log: HEARS_LOG_WRITES ? new Watched<JobFacts["log"]>(`${folder}/log`) : undefined,
    };
    this.#jobs.set(id, watched);
    return watched;
  }

  #forget(id: string): void {
    const { files, log } = this.#jobs.get(id) ?? {};
    files?.forget();
    log?.forget();
    this.#jobs.delete(id);
  }
}
