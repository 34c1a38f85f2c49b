import { readFileSync } from "node:fs";
import { join } from "node:path";
import { isSystemError } from "@lifesign/internal/system-error";
import { describeErrno, supervisorError } from "../errors.js";
import { FILES } from "./names.js";

/** Each side is from 2 to 1,000. */
export interface TerminalSize {
  columns: number;
  rows: number;
}

/** A place in a terminal job's log from which its screen can be rebuilt. */
export interface TerminalMark {
  /** Outside any escape sequence or character, except for a `resize`. */
  offset: number;
  /** At `start`, `clear` and `enter-alternate` the screen is blank, so a replay from there is exact. */
  kind: "start" | "resize" | "clear" | "enter-alternate" | "leave-alternate" | "periodic";
  size: TerminalSize;
  /** Whether the alternate screen is shown. */
  alternate: boolean;
  /** Escape sequences that give a fresh terminal the modes, the style and the cursor of this moment. */
  restore: string;
}

const SLOT_BYTES = 512;
const READ_ATTEMPTS = 5;
const LINE =
  /^(\d{1,15}) (start|resize|clear|enter-alternate|leave-alternate|periodic) (\d{1,15}) ([1-9]\d{0,3}) ([1-9]\d{0,3}) ([01]) (.*)\n/;

/** Gives undefined for an empty or damaged slot, and for a kind that a later release adds. */
export function parseMark(line: string): { serial: number; mark: TerminalMark } | undefined {
  const match = LINE.exec(line);
  if (!match) return undefined;
  const [, serial, kind, offset, columns, rows, alternate, restore = ""] = match;
  const mark = {
    offset: Number(offset),
    kind: kind as TerminalMark["kind"],
    size: { columns: Number(columns), rows: Number(rows) },
    alternate: alternate === "1",
    restore,
  };
  return { serial: Number(serial), mark };
}

/** The keeper overwrites slots in place, so the file is read until two reads agree. */
function readSteadily(path: string): string {
  let text = readFileSync(path, "latin1");
  for (let attempt = 1; attempt < READ_ATTEMPTS; attempt++) {
    const previous = text;
    text = readFileSync(path, "latin1");
    if (text === previous) break;
  }
  return text;
}

/** The marks, oldest first. A job without a terminal has none. */
export function readMarks(folder: string): TerminalMark[] {
  const path = join(folder, FILES.marks);
  let text: string;
  try {
    text = readSteadily(path);
  } catch (error) {
    if (isSystemError(error, "ENOENT")) return [];
    if (!isSystemError(error)) throw error;
    throw supervisorError("JOB_UNREADABLE", `cannot read ${path}: ${describeErrno(error.errno)}`);
  }
  const found = [];
  for (let at = 0; at < text.length; at += SLOT_BYTES) {
    const slot = parseMark(text.slice(at, at + SLOT_BYTES));
    if (slot) found.push(slot);
  }
  return found.sort((a, b) => a.serial - b.serial).map(({ mark }) => mark);
}
