// A reader that cannot store the spooled events still counts them, by laying them over the records that it has read.
import type { SessionRecord } from "@lifesign/store";
import { bindingDetail, sameProcess, withEvent } from "../../core/agent-binding.js";
import { detailIfReadable } from "../../core/details.js";
import type { AgentReport } from "./report.js";

export function isReportOn(record: SessionRecord, { conversationId, reporter }: AgentReport): boolean {
  if (record.ending || record.alias !== conversationId) return false;
  return sameProcess(detailIfReadable(record, "agent")?.process, reporter.process);
}

/** The record as it would be with those of these reports that are about it. */
export function withReports(record: SessionRecord, reports: readonly AgentReport[]): SessionRecord {
  const own = reports.filter((report) => isReportOn(record, report));
  const binding = own.length > 0 && detailIfReadable(record, "agent");
  if (!binding) return record;
  const history = own.reduce((earlier, { event }) => withEvent(earlier, event), binding.history);
  return { ...record, details: { ...record.details, ...bindingDetail({ ...binding, history }) } };
}
