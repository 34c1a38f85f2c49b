import { readFileSync, statSync } from "node:fs";
import { unlessSystemError } from "@lifesign/internal/system-error";
import type { Sleeper } from "../platform/platform.js";
import { FILES } from "./names.js";

/** The job is blocked reading its terminal. */
export interface TerminalWait {
  /** When the keeper first saw that, in epoch milliseconds. Any output or input begins a new wait. */
  since: number;
  /** The end of the log at that time. The prompt is the line before it. */
  offset: number;
  /** When someone last typed into the job, if anyone has. */
  typedAt: number | null;
}

/** What the keeper last found when it asked the kernel about the terminal's foreground processes. */
export interface Inspection {
  serial: string;
  waiting: TerminalWait | undefined;
  /** The finding holds for as long as all of these sleep on. With none, it held only at its moment. */
  sleepers: Sleeper[];
}

const LINE = /^(\d+) (\d{1,15}) (\d{1,15}) (\d{1,15})((?: \d{1,9}:\d+)*)\n/;

/** Undefined for a job without a terminal, and if the file cannot be read. */
export function readInspection(folder: string): Inspection | undefined {
  const path = `${folder}/${FILES.inspection}`;
  // Most jobs have no terminal, and a stat that returns nothing is much faster than a read that throws.
  const text = unlessSystemError(() => statSync(path, { throwIfNoEntry: false }) && readFileSync(path, "latin1"));
  const [, serial, since, offset, typedAt, threads = ""] = LINE.exec(text ?? "") ?? [];
  if (serial === undefined) return undefined;
  return {
    serial,
    waiting:
      since === "0" ? undefined : { since: Number(since), offset: Number(offset), typedAt: Number(typedAt) || null },
    sleepers: [...threads.matchAll(/(\d+):(\d+)/g)].map(([, id, switches = ""]) => ({ id: Number(id), switches })),
  };
}
