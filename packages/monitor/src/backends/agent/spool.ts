import { existsSync, readdirSync, readFileSync, renameSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { isSystemError } from "@lifesign/internal/system-error";
import { writeAtomically } from "@lifesign/internal/write-file";
import { StoreError } from "@lifesign/store";
import { isUnwritable, MonitorError } from "../../core/errors.js";
import type { Parts } from "../../core/parts.js";
import { recordReport } from "./record-report.js";
import { type AgentReport, reportSchema } from "./report.js";

const FORMAT_VERSION = 1;
const MAX_EVENTS = 10_000;
const DRAIN_WAIT_MS = 250;

const folderOf = ({ home }: Parts<"home">) => join(home, "spool");

export function spooledNames(parts: Parts<"home">): string[] {
  const folder = folderOf(parts);
  return existsSync(folder)
    ? readdirSync(folder)
        .filter((name) => name.endsWith(".json"))
        .sort()
    : [];
}

/** Keeps an event for the next reader, when the store cannot take it now. */
export function spool(parts: Parts<"home">, report: AgentReport): void {
  const folder = folderOf(parts);
  if (spooledNames(parts).length >= MAX_EVENTS) {
    throw new MonitorError("SPOOL_FULL", `${MAX_EVENTS} events already wait in ${folder}, so this one was dropped.`);
  }
  const name = `${String(Math.floor(report.event.at)).padStart(15, "0")}-${process.pid}-${process.hrtime.bigint()}`;
  writeAtomically(join(folder, `${name}.json`), JSON.stringify({ version: FORMAT_VERSION, ...report }));
}

/** Undefined if another reader has taken it. A file that is of no use is set aside, where `doctor` counts it. */
function readSpooled(path: string): AgentReport | undefined {
  try {
    const data = JSON.parse(readFileSync(path, "utf8"));
    if (data?.version > FORMAT_VERSION) return undefined;
    const parsed = reportSchema.safeParse(data);
    if (parsed.success) return parsed.data;
  } catch (error) {
    if (isSystemError(error) && error.code === "ENOENT") return undefined;
    if (!(error instanceof SyntaxError)) throw error;
  }
  renameSync(path, `${path}.rejected`);
  return undefined;
}

/** A warning, if any event has been set aside. */
export function describeRejected(parts: Parts<"home">): string | undefined {
  const folder = folderOf(parts);
  const { length } = existsSync(folder) ? readdirSync(folder).filter((name) => name.endsWith(".rejected")) : [];
  if (length === 0) return undefined;
  return `Events that could not be used: ${length}. They are kept as ${join(folder, "*.rejected")} until you delete them.`;
}

/** Stores the spooled events, oldest first and no more than `most`. Gives a warning if some must go on waiting. */
export function drainSpool(parts: Parts<"home" | "probe" | "store">, most = MAX_EVENTS): string | undefined {
  if (!statSync(folderOf(parts), { throwIfNoEntry: false })) return undefined;
  const paths = spooledNames(parts)
    .slice(0, most)
    .map((name) => join(folderOf(parts), name));
  if (paths.length === 0) return undefined;
  const storeOne = (path: string) => {
    const report = readSpooled(path);
    try {
      if (report) parts.store.transaction(() => recordReport(parts, report));
    } catch (error) {
      if (!(error instanceof StoreError && error.code.startsWith("INVALID_"))) throw error;
      renameSync(path, `${path}.rejected`);
    }
    return report !== undefined;
  };
  try {
    // Deleted only after the commit. A crash in between stores them again, which changes nothing.
    const stored = parts.store.transaction(() => paths.filter(storeOne), { busyTimeoutMs: DRAIN_WAIT_MS });
    for (const path of stored) rmSync(path, { force: true });
    return undefined;
  } catch (error) {
    if (!isUnwritable(error) && !isSystemError(error)) throw error;
    return `Agents' activity may be out of date: ${paths.length} of their events could not be stored yet. ${error.message}`;
  }
}
