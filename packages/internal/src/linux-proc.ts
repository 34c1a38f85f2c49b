// What Linux's /proc says of a process's own set-up, such as its limits. Other systems give nothing here, so each caller
// does without. Questions about other processes' lives belong to the probe.
import { readdirSync, readFileSync } from "node:fs";
import { unlessSystemError } from "./system-error.js";

function onLinux<T>(read: () => T): T | undefined {
  return process.platform === "linux" ? unlessSystemError(read) : undefined;
}

/** A file below /proc, such as `self/limits`, as one character a byte. Empty if it cannot be read. */
export function readProcFile(path: string): string {
  return onLinux(() => readFileSync(`/proc/${path}`, "latin1")) ?? "";
}

/** The names in a folder below /proc, or undefined if it cannot be read. */
export function listProcFolder(path: string): string[] | undefined {
  return onLinux(() => readdirSync(`/proc/${path}`));
}
