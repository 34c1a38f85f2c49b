import { isUtf8 } from "node:buffer";
import { readFileSync, statSync } from "node:fs";
import { systemErrorCode } from "@lifesign/internal/system-error";
import { agentError } from "../errors.js";

const LARGEST = 4 * 1024 * 1024;

/** A settings file's text, byte order mark included. Null if there is no such file. */
export function readSettings(file: string): string | null {
  const refuse = (fault: string, advice: string) => agentError("SETTINGS_UNREADABLE", `${file} ${fault}`, advice);
  let bytes: Buffer;
  try {
    const stats = statSync(file);
    if (!stats.isFile()) throw refuse("is not a regular file", "Move it aside and try again.");
    if (stats.size > LARGEST) throw refuse("is larger than 4 MiB", "Check that it holds settings.");
    bytes = readFileSync(file);
  } catch (error) {
    const code = systemErrorCode(error);
    if (code === "ENOENT") return null;
    throw refuse(`cannot be read (${code})`, "Check the path and its permissions.");
  }
  // Decoding anything else would damage it when it is written back.
  if (!isUtf8(bytes) || bytes.includes(0)) throw refuse("is not UTF-8 text", "Save it as UTF-8 and try again.");
  return bytes.toString();
}
