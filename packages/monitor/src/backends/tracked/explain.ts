import type { SessionRecord } from "@lifesign/store";
import type { Fact, Gathered } from "../../core/evidence.js";
import { explainActivity, explainFolder, explainProcess, explainStopRequest } from "../../core/explain.js";
import { trackingOf } from "./tracking.js";

/** What the session's source and its log file showed. */
function explainSource(record: SessionRecord, { source, logEnd }: Gathered): Fact[] {
  const { target, log } = trackingOf(record) ?? {};
  const facts: Fact[] = [];
  const add = (source: string, finding: string) => facts.push({ source, finding });
  if (target && source) add(target.source, `${source.verdict}: ${source.detail}`);
  if (source?.status) add("status", `"${source.status.word}", exit code ${source.status.exitCode ?? "missing"}`);
  if (source?.oomKilled) add("memory", "one of its processes ran out of memory");
  if (logEnd?.verdict === "unknown") add("log", logEnd.detail);
  if (logEnd?.verdict === "none") add("log", `${log} does not end in an exit footer of this run`);
  if (logEnd?.verdict === "found") add("log", `its footer has the exit code ${logEnd.exitCode ?? "missing"}`);
  return facts;
}

export function explainTracked(record: SessionRecord, evidence: Gathered): Fact[] {
  return [
    ...(record.ending ? [] : [...explainProcess(record, evidence.process), ...explainStopRequest(record)]),
    ...explainSource(record, evidence),
    ...explainActivity(evidence),
    ...explainFolder(record),
  ];
}
