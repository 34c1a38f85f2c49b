import { join } from "node:path";
import type { LineOptions, Log } from "@lifesign/logs";
import { mayRestartAfter, type StopCause } from "@lifesign/reconcile";
import type { SessionRecord } from "@lifesign/store";
import type { StopOptions, StopResult } from "@lifesign/supervisor";
import type { JobBackend, TerminalBackend } from "../../core/backend.js";
import { lastConversationIds } from "../../core/conversations.js";
import { wasQueued } from "../../core/dependencies.js";
import { detailIfReadable, type PrintedConversation, readDetail } from "../../core/details.js";
import type { BackendEvidence } from "../../core/evidence.js";
import type { Parts } from "../../core/parts.js";
import { needsDaemon, repeats } from "../../core/policy.js";
import { membersToSignal } from "../../core/processes.js";
import { nextPoll } from "../../core/wait.js";
import { jobEvidence } from "./evidence.js";
import { explainJob } from "./explain.js";
import { clearMark, marksOf, setMark } from "./marks.js";
import { queueNextAttempt } from "./next-attempt.js";
import { removePending } from "./pending.js";
import { findLostJobs } from "./rebuild.js";
import { committedJob, handleOf } from "./records.js";
import { shellRecipients } from "./shell-recipients.js";
import { startJob } from "./start.js";
import { SteadyJobs } from "./steady-jobs.js";
import { cancelRestarts, recordStopCause } from "./stop-cause.js";
import { jobTerminal } from "./terminal.js";

async function stopJob(
  parts: Parts<"supervisor">,
  record: SessionRecord,
  options: StopOptions,
  cause: StopCause | undefined,
): Promise<StopResult> {
  const { supervisor } = parts;
  const handle = handleOf(record);
  if (handle && cause && !record.ending) {
    // A stop that is under way keeps its own cause and grace. One that a person asked for must not become a restart.
    if (!supervisor.observe(handle).report?.stop) recordStopCause(parts, record.id, cause);
    else if (mayRestartAfter(cause)) return { verdict: "unknown", detail: "another stop of it is under way" };
  }
  // Even for an end that has been seen: if that could not be stored, a later reader would queue the next attempt.
  const policy = readDetail(record, "policy");
  const mayHavePolicy =
    policy.verdict === "read" ? policy.value.restart || repeats(policy.value) : policy.verdict === "unreadable";
  if (handle && mayHavePolicy && !mayRestartAfter(cause)) cancelRestarts(parts, record.id);
  if (record.ending) return { verdict: "stopped" };
  return handle ? supervisor.stop(handle, options) : { verdict: "unknown", detail: "no process is known for it" };
}

/** Following it ends when no more can come, even if the keeper was killed and never closed it. */
function jobLog(parts: Parts<"supervisor" | "until">, record: SessionRecord): Log {
  const handle = handleOf(record) ?? record.id;
  const log = parts.supervisor.log(record.id);
  const finished = () => record.ending !== null || parts.supervisor.observe(handle).keeper.verdict === "gone";
  const bound = (options: LineOptions = {}) => ({ finished, ...options, signal: parts.until(options.signal) });
  return {
    stats: () => log.stats(),
    read: (options) => log.read(bound(options)),
    lines: (options) => log.lines(bound(options)),
    text: (options) => log.text(bound(options)),
  };
}

async function conversationsInLog({ supervisor }: Parts<"supervisor">, id: string): Promise<PrintedConversation[]> {
  const found = await lastConversationIds(supervisor.log(id));
  const env = found.length > 0 ? supervisor.environment(id) : {};
  return found.map(({ agent, id }) => ({ kind: agent.kind, id, home: agent.home(env) }));
}

export const POLICIES_PAUSED =
  "The daemon is not running, so queues, schedules, restarts, health checks and limits are paused. `lifesign daemon start` resumes them.";

/** Whether a job that has started still has a policy to apply. Its queue, its dependencies and its time have done their part. */
function hasLastingPolicy(record: SessionRecord): boolean {
  if (readDetail(record, "stopWithOwner").verdict !== "absent") return true;
  const policy = detailIfReadable(record, "policy");
  return policy !== undefined && needsDaemon({ ...policy, queue: undefined, after: undefined, at: undefined });
}

/** A job that a keeper runs, or ran, on this machine. */
export interface LocalJobBackend extends JobBackend {
  gather(records: readonly SessionRecord[]): Promise<BackendEvidence[]>;
  log(record: SessionRecord): Log;
  readonly terminal: TerminalBackend;
}

export function jobBackend(
  parts: Parts<"home" | "probe" | "supervisor" | "store" | "until" | "watchesJobs">,
): LocalJobBackend {
  const { supervisor } = parts;
  const steady = parts.watchesJobs ? new SteadyJobs(parts) : undefined;
  return {
    owns: ({ kind }) => kind === "job",
    start: (job, recordJob) => startJob(parts, job, recordJob),
    runs: () => true,
    gather: (records) => jobEvidence(parts, records, steady),
    queueNextAttempt: (ended, next) => queueNextAttempt(parts, ended, next),
    explain: (record, evidence) => explainJob(parts, record, evidence),
    storedLog: ({ id }) => parts.supervisor.log(id),
    refusal: () => undefined,
    stop: async (record, options, cause) => ({ result: await stopJob(parts, record, options, cause) }),
    processes(record) {
      const handle = handleOf(record);
      return handle ? supervisor.processes(handle) : { verdict: "listed", members: [], doubtful: [] };
    },
    recipients(record, wholeTree, signal) {
      const { command, process: main } = record;
      const handle = handleOf(record);
      if (wholeTree || !handle || !command || !main || !detailIfReadable(record, "shell")) return undefined;
      const members = () => membersToSignal(supervisor.processes(handle));
      return shellRecipients(parts.probe, { command, process: main, members }, signal);
    },
    noteSignal({ id }, signal) {
      const wasSentBefore = marksOf(parts, id).has(signal);
      setMark(parts, id, signal);
      return () => wasSentBefore || clearMark(parts, id, signal);
    },
    log: (record) => jobLog(parts, record),
    terminal: jobTerminal(parts),
    waitForChange(record, { job }, signal) {
      const handle = job?.presence === "absent" ? null : handleOf(record);
      return handle ? supervisor.wait(handle, { signal }) : nextPoll(signal);
    },
    erase(record) {
      // A job that was queued may have no keeper in its record, and yet the files of a start that was interrupted.
      const handle = handleOf(record) ?? (wasQueued(record) && committedJob(supervisor, record.id));
      if (handle) supervisor.remove(handle, { force: true });
      if (wasQueued(record)) removePending(parts, record.id);
    },
    findConversations: ({ id, keeper }) => (keeper ? conversationsInLog(parts, id) : undefined),
    eventFolder: ({ id, keeper }) => (keeper ? join(supervisor.directory, id) : undefined),
    warningWithoutDaemon: (record) => (hasLastingPolicy(record) ? POLICIES_PAUSED : undefined),
    findLost: (store) => findLostJobs(parts, store),
  };
}
