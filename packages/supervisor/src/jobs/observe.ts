import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Identity, Liveness, Probe, Tree } from "@lifesign/probe";
import { describeErrno } from "../errors.js";
import type { TerminalWait } from "../files/inspection.js";
import { isLifelineHeld } from "../files/lifeline.js";
import { readMembers } from "../files/members.js";
import { FILES } from "../files/names.js";
import { type ReportFile, readReport } from "../files/report.js";
import { readStopRequest } from "../files/request.js";
import { signalName } from "../platform/signal-name.js";
import { jobQuery, viewTree } from "../processes/tree.js";
import { findWaits } from "./waiting.js";

/** What the keeper saw. Times are in epoch milliseconds. */
export interface KeeperReport {
  process: Identity | null;
  /** Set once the command is confirmed to have started. */
  startedAt: number | null;
  startError: { step: "record" | "cwd" | "exec"; cause: string } | null;
  /** Why the keeper began to stop the tree. `leftovers`: the command had exited, and left processes behind. */
  stop: { cause: "request" | "timeout" | "leftovers" | "keeper-signal"; at: number } | null;
  /** How the command itself ended. Exactly one of `code` and `signal` is set. */
  exit: { code: number | null; signal: string | null; at: number } | null;
  /** Set once the whole tree is gone and the log is complete. */
  endedAt: number | null;
  /** How often the kernel killed for lack of memory, anywhere in the job's cgroup, while the command ran. */
  oomKills: number | null;
  /** A process outside the tree still held the job's output open at the end. */
  outputHeldOpen: boolean;
  /** CPU time of all the processes, and the peak memory of the largest one. From the native keeper only. */
  usage: { peakMemoryBytes: number; cpuMs: number } | null;
  /** The conditions that the command could not be given, such as `nice` or `limit.nofile`. Absent if there are none. */
  unrestored?: string[];
  /** With `keepChildren`: a signal ended a process that the command had left. From the native keeper only. */
  leftoverKilled?: { signal: string; at: number };
}

/** The facts about a job at one moment. `verdict` judges them. */
export interface Observation {
  /** `absent` only on proof that every process of the job is gone. */
  presence: "present" | "absent" | "unknown";
  report: KeeperReport | null;
  /** Why there is no report: none was written yet, the folder is gone, or the file is of no use. */
  noReport: { cause: "not-written" | "folder-missing" | "damaged" | "unreadable"; detail: string } | null;
  keeper: Liveness;
  /** The command's own process. Null when none is known, or its exit is already in the report. */
  process: Liveness | null;
  /** `tree` and `stopRequested` are looked up only for a job whose keeper died. */
  tree: Tree | null;
  stopRequested: boolean;
  /** Present while the kernel shows the job blocked reading its terminal. Its absence proves nothing. */
  waiting?: TerminalWait;
}

/** The same as `Observation`, under a name that no other package uses. */
export type JobObservation = Observation;

/** A job with the identities that its caller has kept, which serve even when the job's files are gone. */
export interface JobHandle {
  id: string;
  keeper: Identity;
  process?: Identity | null;
  startedAt?: number | null;
  /** False if the job is known to have no terminal, which saves looking for one. */
  tty?: boolean;
}

function toReport(file: ReportFile, keeper: Identity): KeeperReport {
  const { process, startError, exit, leftoverKilled, ...rest } = file;
  return {
    ...rest,
    ...(leftoverKilled && { leftoverKilled: { ...leftoverKilled, signal: signalName(leftoverKilled.signal) } }),
    process: process && { ...keeper, ...process },
    startError: startError && { step: startError.step, cause: describeErrno(startError.errno) },
    exit: exit && { ...exit, signal: exit.signal === null ? null : signalName(exit.signal) },
  };
}

function readFiles(folder: string, keeper: Identity): Pick<Observation, "report" | "noReport"> {
  const reading = readReport(folder);
  if (reading.verdict === "read") return { report: toReport(reading.value, keeper), noReport: null };
  if (reading.verdict !== "missing")
    return { report: null, noReport: { cause: reading.verdict, detail: reading.detail } };
  // The request file is made before any job is recorded, so a folder without it has been emptied.
  return existsSync(join(folder, FILES.request))
    ? { report: null, noReport: { cause: "not-written", detail: "its keeper has reported nothing" } }
    : { report: null, noReport: { cause: "folder-missing", detail: `its files in ${folder} are missing` } };
}

function presenceOf({
  report,
  noReport,
  keeper,
  process,
  tree,
}: Omit<Observation, "presence">): Observation["presence"] {
  if (report?.endedAt != null) return "absent";
  if (keeper.verdict === "alive" || process?.verdict === "alive") return "present";
  if (tree?.verdict !== "listed") return "unknown";
  if (tree.members.length > 0) return "present";
  // A report that others can read may name processes that we do not know to look for.
  if (noReport?.cause === "unreadable") return "unknown";
  return tree.doubtful.length === 0 && process?.verdict !== "unknown" ? "absent" : "unknown";
}

export function observeAll(probe: Probe, directory: string, jobs: readonly JobHandle[]): Observation[] {
  // Keepers first: one that is gone by now has written all that it ever will, so no exit record can be missed.
  const keepers = probe.checkAll(jobs.map((job) => job.keeper));
  const drafts = jobs.map((job, index) => {
    const folder = `${directory}/${job.id}`;
    const probed = keepers[index] as Liveness;
    const held = probed.verdict === "unknown" && isLifelineHeld(folder);
    const keeper: Liveness = held ? { verdict: "alive", paused: false, verified: true } : probed;
    const files = readFiles(folder, job.keeper);
    return { job, folder, keeper, held, files, command: files.report?.process ?? job.process ?? null };
  });

  const commands = drafts.flatMap(({ files, command }) => (command && !files.report?.exit ? [command] : []));
  const liveness = new Map(probe.checkAll(commands).map((answer, index) => [commands[index], answer]));

  const waits = findWaits(
    drafts.flatMap(({ job, folder, keeper, held, files }) =>
      job.tty !== false && keeper.verdict === "alive" && files.report?.startedAt && !files.report.endedAt
        ? [{ folder, sharesPids: !held, keeperPaused: keeper.paused }]
        : [],
    ),
  );

  return drafts.map(({ job, folder, keeper, files, command }) => {
    // If the keeper died between its probe and the command's, it would wrongly seem to have outlived the command.
    const outlived = keeper.verdict === "alive" && command && liveness.get(command)?.verdict === "gone";
    if (outlived && probe.check(job.keeper).verdict === "gone")
      return observeAll(probe, directory, [job])[0] as Observation;
    const orphaned = keeper.verdict === "gone" && files.report?.endedAt == null;
    const facts = {
      report: files.report,
      noReport: files.noReport,
      keeper,
      process: (command && liveness.get(command)) ?? null,
      tree: orphaned ? viewTree(probe, jobQuery(probe, job.id, command, readMembers(folder, job.keeper))).list() : null,
      stopRequested: orphaned && readStopRequest(folder) !== undefined,
    };
    const waiting = waits.get(folder);
    const observation: Observation = { presence: presenceOf(facts), ...facts };
    if (waiting) observation.waiting = waiting;
    return observation;
  });
}
