import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { unlessSystemError } from "@lifesign/internal/system-error";
import { FILES } from "./names.js";

// The file has one size and is overwritten in place, so that a job can be stopped on a full disk.
// A request is a file, not a message on the lifeline, because a read-only mount does not protect a FIFO.
const NO_REQUEST = `${" ".repeat(15)}\n`;

export function createRequestFile(folder: string): void {
  writeFileSync(join(folder, FILES.request), NO_REQUEST, { mode: 0o600, flag: "wx" });
}

export function writeStopRequest(folder: string, graceMs: number): void {
  writeFileSync(join(folder, FILES.request), `stop ${String(graceMs).padStart(10, "0")}\n`, { flag: "r+" });
}

/** The grace that the latest request asked for, or undefined when no request can be read. */
export function readStopRequest(folder: string): number | undefined {
  const text = unlessSystemError(() => readFileSync(join(folder, FILES.request), "latin1"));
  const grace = /^stop (\d{10})\n$/.exec(text ?? "")?.[1];
  return grace === undefined ? undefined : Number(grace);
}
