import { statSync } from "node:fs";
import { LogError } from "@lifesign/logs";
import type { Identity } from "@lifesign/probe";
import type { Liveness } from "@lifesign/reconcile";
import type { Assessment } from "./assess.js";
import type { Context } from "./context.js";
import { detail } from "./details.js";
import { isSystemError } from "./errors.js";
import { describePlacement, placementOf } from "./nomad/placement.js";
import { isoTime } from "./session.js";
import { explainWatch } from "./sources/explain.js";

/** One thing that was found, and when it held. */
export interface EvidenceItem {
  source: string;
  finding: string;
  at: string;
}

function describeLiveness({ pid }: Identity, answer: Liveness): string {
  if (answer.verdict === "gone") return `PID ${pid} is gone (${answer.proof})`;
  if (answer.verdict === "unknown") return `PID ${pid} could not be checked: ${answer.detail}`;
  return `PID ${pid} is ${answer.paused ? "suspended" : "alive"}, identity ${answer.verified ? "verified" : "unverified"}`;
}

function describeLog({ supervisor }: Context, id: string): string {
  try {
    const { writtenBytes, droppedByCap, droppedByFailure } = supervisor.log(id).stats();
    const parts = [
      `${writtenBytes} bytes written`,
      droppedByCap && `${droppedByCap} dropped to stay under the cap`,
      droppedByFailure && `${droppedByFailure} dropped because the disk refused them`,
    ];
    return parts.filter(Boolean).join(", ");
  } catch (error) {
    if (error instanceof LogError) return error.message;
    throw error;
  }
}

function isMissing(folder: string): boolean {
  try {
    return !statSync(folder, { throwIfNoEntry: false });
  } catch (error) {
    if (isSystemError(error)) return false;
    throw error;
  }
}

/** What stands behind a verdict, for a person to read. */
export function explain(context: Context, { record, evidence, verdict }: Assessment): EvidenceItem[] {
  const items: EvidenceItem[] = [];
  const add = (source: string, finding: string, at = evidence.now) => items.push({ source, finding, at: isoTime(at) });
  const { job } = evidence;
  const process = job?.process ?? evidence.process;

  if (record.ending) {
    const { exitCode, signal, endedAt, noticedAt } = record.ending;
    const result = signal ? `signal ${signal}` : exitCode === null ? "no exit result" : `exit code ${exitCode}`;
    add("record", `ended with ${result}`, endedAt ?? noticedAt);
  } else {
    if (record.process && process) add("process", describeLiveness(record.process, process));
    if (record.keeper && job) add("keeper", describeLiveness(record.keeper, job.keeper));
    if (job?.report?.exit) {
      const { code, signal, at } = job.report.exit;
      add("keeper", `the command ended with ${signal ? `signal ${signal}` : `exit code ${code}`}`, at);
    }
    if (job?.report?.stop) add("keeper", `began to stop the tree (${job.report.stop.cause})`, job.report.stop.at);
    if (job?.noReport) add("keeper", job.noReport.detail);
    if (job?.tree?.verdict === "listed")
      add("tree", `live processes: ${job.tree.members.map((m) => m.identity.pid).join(", ") || "none"}`);
    if (record.stopRequest) add("stop", `requested by PID ${record.stopRequest.by.pid}`, record.stopRequest.at);
  }
  for (const [source, finding] of explainWatch(record, evidence)) add(source, finding);
  const placement = placementOf(record);
  for (const [source, finding] of placement ? describePlacement(placement) : []) add(source, finding);
  const { agent, binding } = evidence;
  if (agent?.status.lastEventAt)
    add("agent", `last reported: ${agent.status.reported ?? "no status"}`, agent.status.lastEventAt);
  if (agent?.observed) add("agent", `its ${agent.observed.source} shows: ${agent.observed.type}`, agent.observed.at);
  if (job && binding?.process && agent?.process) add("agent", describeLiveness(binding.process, agent.process));
  if (binding?.detached) add("agent", "its process is a server that other sessions share");
  for (const { label, process } of evidence.activities ?? [])
    add("activity", `${label ?? "a process"}: ${process.verdict}`);
  const oomKills = detail(record, "oomKills");
  if (oomKills) add("cgroup", `OOM kills in its cgroup while it ran: ${oomKills}`, verdict.endedAt ?? evidence.now);
  if (record.keeper) add("log", describeLog(context, record.id));
  if (record.cwd && !placement && isMissing(record.cwd)) add("folder", `its working folder ${record.cwd} is missing`);
  return items;
}
