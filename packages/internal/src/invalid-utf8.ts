import { isUtf8 } from "node:buffer";
import { readFileSync } from "node:fs";
import { unlessSystemError } from "./system-error.js";

/**
 * This process's arguments or `NAME=value` variables that are not UTF-8, as Node shows them: with U+FFFD in place of
 * the bytes, which are then lost. Empty on a system without /proc.
 */
export function findInvalidUtf8(source: "cmdline" | "environ"): string[] {
  const bytes = unlessSystemError(() => readFileSync(`/proc/self/${source}`));
  if (!bytes || isUtf8(bytes)) return [];
  const entries = bytes
    .toString("latin1")
    .split("\0")
    .map((entry) => Buffer.from(entry, "latin1"));
  return entries.filter((entry) => !isUtf8(entry)).map(String);
}
