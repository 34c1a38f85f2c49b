import { existsSync, readdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { tryParseJson } from "@lifesign/internal/parse-json";
import { isSystemError, unlessSystemError } from "@lifesign/internal/system-error";
import { writeAtomically } from "@lifesign/internal/write-file";
import { type SessionRecord, StoreError } from "@lifesign/store";
import { LIVE_AND_BEGUN } from "../../core/dependencies.js";
import { isUnwritable, MonitorError } from "../../core/errors.js";
import type { Parts } from "../../core/parts.js";
import { recordDescendants } from "./descendants.js";
import { recordReport } from "./record-report.js";
import { reportOfCall } from "./recorded-call.js";
import { type AgentReport, reportSchema } from "./report.js";
import { isReportOn } from "./unstored-reports.js";

const FORMAT_VERSION = 1;
/** The native hook recorder's files. The others hold a whole report. */
const CALL_SUFFIX = ".call";
const MAX_EVENTS = 10_000;
const DRAIN_WAIT_MS = 250;

const folderOf = ({ home }: Parts<"home">) => join(home, "spool");

function spooledNames(parts: Parts<"home">): string[] {
  const folder = folderOf(parts);
  return existsSync(folder)
    ? readdirSync(folder)
        .filter((name) => name.endsWith(".json") || name.endsWith(CALL_SUFFIX))
        .sort()
    : [];
}

/** Whether an event waits that may be more than a tool call. */
export const hasSpooledReports = (parts: Parts<"home">) => spooledNames(parts).some((name) => name.endsWith(".json"));

/** Keeps an event for the next reader, when the store cannot take it now. */
export function spool(parts: Parts<"home">, report: AgentReport): void {
  const folder = folderOf(parts);
  if (spooledNames(parts).length >= MAX_EVENTS) {
    throw new MonitorError("SPOOL_FULL", `${MAX_EVENTS} events already wait in ${folder}, so this one was dropped.`);
  }
  const name = `${String(Math.floor(report.event.at)).padStart(15, "0")}-${process.pid}-${process.hrtime.bigint()}`;
  writeAtomically(join(folder, `${name}.json`), JSON.stringify({ version: FORMAT_VERSION, ...report }));
}

/** Undefined if another reader has taken it, or a newer release wrote it. */
function readSpooled(path: string): AgentReport | "unusable" | undefined {
  const text = unlessSystemError(() => readFileSync(path, "utf8"), "ENOENT");
  if (text === undefined) return undefined;
  const data = tryParseJson(text);
  const { version } = Object(data);
  if (typeof version === "number" && version > FORMAT_VERSION) return undefined;
  return (path.endsWith(CALL_SUFFIX) ? reportOfCall(data) : reportSchema.safeParse(data).data) ?? "unusable";
}

/** `doctor` counts the files that are set aside. */
const setAside = (path: string) => renameSync(path, `${path}.rejected`);

/** A warning, if any event has been set aside. */
export function describeRejected(parts: Parts<"home">): string | undefined {
  const folder = folderOf(parts);
  const { length } = existsSync(folder) ? readdirSync(folder).filter((name) => name.endsWith(".rejected")) : [];
  if (length === 0) return undefined;
  return `Events that could not be used: ${length}. They are kept as ${join(folder, "*.rejected")} until you delete them.`;
}

/** Gives the paths of those that it stored. Call it in a transaction. */
function storeSpooled(parts: Parts<"home" | "probe" | "store">, paths: string[]): string[] {
  const latest = new Map<string, { record: SessionRecord; children: AgentReport["children"] }>();
  const storeOne = (path: string) => {
    const report = readSpooled(path);
    if (report === "unusable") setAside(path);
    if (typeof report !== "object") return false;
    try {
      const record = parts.store.transaction(() => recordReport(parts, report));
      if (record) latest.set(record.id, { record, children: report.children ?? latest.get(record.id)?.children });
    } catch (error) {
      if (!(error instanceof StoreError && error.code.startsWith("INVALID_"))) throw error;
      setAside(path);
    }
    return true;
  };
  const stored = paths.filter(storeOne);
  for (const { record, children } of latest.values()) if (children) recordDescendants(parts, record, { children });
  return stored;
}

/** The events that must go on waiting, because the store cannot take them now. */
export interface Undrained {
  reports: AgentReport[];
  /** Set if a reader cannot make up for that, as when an event is the first of its session. */
  warning?: string;
}

function undrained({ store }: Parts<"store">, paths: string[], cause: Error): Undrained {
  const readings = paths.map((path) => unlessSystemError(() => readSpooled(path)) ?? (existsSync(path) && "unusable"));
  const reports = readings.filter((reading) => typeof reading === "object");
  const live = store.sessions.list(LIVE_AND_BEGUN);
  const unplaced = reports.filter((report) => !live.some((record) => isReportOn(record, report)));
  const missed = unplaced.length + readings.filter((reading) => reading === "unusable").length;
  if (missed === 0) return { reports };
  const warning = `Agents' activity may be out of date: ${missed} of their events could not be stored yet. ${cause.message}`;
  return { reports, warning };
}

/** Stores the spooled events, oldest first and no more than `most`. */
export function drainSpool(parts: Parts<"home" | "probe" | "store">, most = MAX_EVENTS): Undrained | undefined {
  const paths = spooledNames(parts)
    .slice(0, most)
    .map((name) => join(folderOf(parts), name));
  if (paths.length === 0) return undefined;
  try {
    // Deleted only after the commit. A crash in between stores them again, which changes nothing.
    const stored = parts.store.transaction(() => storeSpooled(parts, paths), { busyTimeoutMs: DRAIN_WAIT_MS });
    for (const path of stored) rmSync(path, { force: true });
    return undefined;
  } catch (error) {
    if (!isUnwritable(error) && !isSystemError(error)) throw error;
    return undrained(parts, paths, error);
  }
}
