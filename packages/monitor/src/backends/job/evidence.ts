import { constants } from "node:os";
import type { SessionRecord } from "@lifesign/store";
import type { Observation } from "@lifesign/supervisor";
import { agentEvidence } from "../../core/agent-evidence.js";
import { attemptOf } from "../../core/attempts.js";
import { detailIfReadable } from "../../core/details.js";
import type { BackendEvidence } from "../../core/evidence.js";
import type { Parts } from "../../core/parts.js";
import { repeats } from "../../core/policy.js";
import { checkEach } from "../../core/processes.js";
import { marksOf } from "./marks.js";
import { promptLineOf } from "./prompt-line.js";
import { readJobs } from "./read-jobs.js";
import { handleOf } from "./records.js";
import { repetitionOf } from "./repetition.js";
import type { SteadyJobs } from "./steady-jobs.js";
import { areRestartsCancelled, readStopCause } from "./stop-cause.js";

/** A job that dies of a signal this long after we sent it one had survived ours, and got another from elsewhere. */
const SIGNAL_TAKES_EFFECT_MS = 600_000;

/** The signal, if lifesign had been asked to send it shortly before the command's exit. */
function ifSent(parts: Parts<"supervisor">, id: string, { report }: Observation, signal: string | null | undefined) {
  const sentAt = signal ? marksOf(parts, id).get(signal) : undefined;
  return signal && sentAt !== undefined && (report?.exit?.at ?? 0) - sentAt < SIGNAL_TAKES_EFFECT_MS
    ? signal
    : undefined;
}

/** The signal that ended the job or, as its exit code says, the command of its shell, if lifesign sent it. */
function signalsSent(parts: Parts<"supervisor">, record: SessionRecord, job: Observation) {
  const { signal, code } = job.report?.exit ?? {};
  const own = ifSent(parts, record.id, job, signal);
  const byCode =
    code && code > 128 && detailIfReadable(record, "shell")
      ? Object.entries(constants.signals).find(([, number]) => code === 128 + number)?.[0]
      : undefined;
  return { signalsSent: own ? [own] : [], signalSentToCommand: ifSent(parts, record.id, job, byCode) };
}

/** The policies that may give the job another attempt if it ends now. */
function whatMayFollow(parts: Parts<"supervisor">, record: SessionRecord): BackendEvidence {
  const policy = detailIfReadable(record, "policy");
  if (!policy || !(policy.restart || repeats(policy)) || attemptOf(record).next.type !== "none") return {};
  if (record.keeper && areRestartsCancelled(parts, record.id)) return {};
  return { restart: policy.restart, repetition: repetitionOf(record, policy) };
}

/** What the keepers' files and the probe show of these jobs. A job that has no keeper yet has only its policy. */
export async function jobEvidence(
  parts: Parts<"probe" | "supervisor">,
  records: readonly SessionRecord[],
  steady: SteadyJobs | undefined,
): Promise<BackendEvidence[]> {
  const { supervisor, probe } = parts;
  const handles = records.flatMap((record) => handleOf(record) ?? []);
  const facts = (steady ? await steady.read(handles) : readJobs(parts, handles)).values();
  const agents = checkEach(
    probe,
    records.map((record) => detailIfReadable(record, "agent")?.process),
  );
  const all = records.map((record, index) => {
    const evidence = agentEvidence(probe, record, agents[index]);
    const { observation: job, log } = (record.keeper && facts.next().value) || {};
    // After the observation: a stop cancels the restarts before it ends the job.
    Object.assign(evidence, whatMayFollow(parts, record));
    if (!job) return evidence;
    const noted = {
      shell: detailIfReadable(record, "shell"),
      confined: detailIfReadable(record, "confined"),
      acknowledgedOffset: detailIfReadable(record, "acknowledgedOffset"),
      ...signalsSent(parts, record, job),
      stopCause: job.report?.stop || job.stopRequested ? readStopCause(parts, record) : undefined,
    };
    evidence.job = Object.assign(noted, job);
    evidence.log = log;
    return evidence;
  });
  for (const [index, evidence] of all.entries()) {
    if (!evidence.job?.waiting || evidence.question) continue;
    const text = await promptLineOf(supervisor.log((records[index] as SessionRecord).id));
    if (text) evidence.question = { text };
  }
  return all;
}
