import { isUtf8 } from "node:buffer";
import { readProcFile } from "./linux-proc.js";

/**
 * This process's arguments or `NAME=value` variables that are not UTF-8, as Node shows them: with U+FFFD in place of
 * the bytes, which are then lost. Empty on a system without /proc.
 */
export function findInvalidUtf8(source: "cmdline" | "environ"): string[] {
  const bytes = readProcFile(`self/${source}`);
  if (isUtf8(Buffer.from(bytes, "latin1"))) return [];
  const entries = bytes.split("\0").map((entry) => Buffer.from(entry, "latin1"));
  return entries.filter((entry) => !isUtf8(entry)).map(String);
}
