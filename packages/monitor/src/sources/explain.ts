import type { SessionRecord } from "@lifesign/store";
import type { WatchEvidence } from "./evidence.js";
import { watchOf } from "./watch.js";

/** What a source and a log file showed, as pairs of where and what. */
export function explainWatch(record: SessionRecord, { source, logEnd }: WatchEvidence): [string, string][] {
  const { target, log } = watchOf(record) ?? {};
  const items: [string, string][] = [];
  if (target && source) items.push([target.source, `${source.verdict}: ${source.detail}`]);
  if (source?.status)
    items.push(["status", `"${source.status.word}", exit code ${source.status.exitCode ?? "missing"}`]);
  if (source?.oomKilled) items.push(["memory", "one of its processes ran out of memory"]);
  if (logEnd?.verdict === "unknown") items.push(["log", logEnd.detail]);
  if (logEnd?.verdict === "none") items.push(["log", `${log} does not end in an exit footer of this run`]);
  if (logEnd?.verdict === "found") items.push(["log", `its footer has the exit code ${logEnd.exitCode ?? "missing"}`]);
  return items;
}
