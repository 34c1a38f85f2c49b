import { exitCodeText } from "@lifesign/format";
import { LogError } from "@lifesign/logs";
import type { SessionRecord } from "@lifesign/store";
import { detailIfReadable } from "../../core/details.js";
import type { Fact, Gathered } from "../../core/evidence.js";
import { describeLiveness, explainActivity, explainFolder, explainProcess } from "../../core/explain.js";
import type { Parts } from "../../core/parts.js";

function explainKeeper({ keeper }: SessionRecord, { job }: Gathered): Fact[] {
  if (!job) return [];
  const facts: Fact[] = [];
  const add = (finding: string, at?: number) => facts.push({ source: "keeper", finding, at });
  const { exit, stop } = job.report ?? {};
  if (keeper) add(describeLiveness(keeper, job.keeper));
  if (exit)
    add(
      `the command ended with ${exit.code === null ? `signal ${exit.signal}` : `exit code ${exitCodeText(exit.code)}`}`,
      exit.at,
    );
  if (stop) add(`began to stop the tree (${stop.cause})`, stop.at);
  if (job.noReport) add(job.noReport.detail);
  if (job.tree?.verdict === "listed") {
    const pids = job.tree.members.map(({ identity }) => identity.pid).join(", ");
    facts.push({ source: "tree", finding: `live processes: ${pids || "none"}` });
  }
  return facts;
}

function explainOomKills(record: SessionRecord): Fact[] {
  const kills = detailIfReadable(record, "oomKills");
  const at = record.ending?.endedAt ?? undefined;
  return kills ? [{ source: "cgroup", finding: `OOM kills in its cgroup while it ran: ${kills}`, at }] : [];
}

function describeLog({ supervisor }: Parts<"supervisor">, id: string): string {
  try {
    const { writtenBytes, droppedByCap, droppedByFailure } = supervisor.log(id).stats();
    const counts = [
      `${writtenBytes} bytes written`,
      droppedByCap && `${droppedByCap} dropped to stay under the cap`,
      droppedByFailure && `${droppedByFailure} dropped because the disk refused them`,
    ];
    return counts.filter(Boolean).join(", ");
  } catch (error) {
    if (error instanceof LogError) return error.message;
    throw error;
  }
}

export function explainJob(parts: Parts<"supervisor">, record: SessionRecord, evidence: Gathered): Fact[] {
  return [
    ...(record.ending ? [] : [...explainProcess(record, evidence.job?.process), ...explainKeeper(record, evidence)]),
    ...explainActivity(evidence),
    ...explainOomKills(record),
    ...(record.keeper ? [{ source: "log", finding: describeLog(parts, record.id) }] : []),
    ...explainFolder(record),
  ];
}
