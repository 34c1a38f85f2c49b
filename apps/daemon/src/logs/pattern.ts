import { setFlagsFromString } from "node:v8";
import { ApiError } from "../http/api-error.js";

/**
 * A pattern that backtracks without end would freeze the daemon for every client. So V8 is told to move such a match
 * to its linear-time engine, and patterns that this engine cannot run are refused.
 */
export function safePattern(source: string): RegExp {
  setFlagsFromString("--enable-experimental-regexp-engine");
  setFlagsFromString("--enable-experimental-regexp-engine-on-excessive-backtracks");
  try {
    return new RegExp(new RegExp(source, "l").source);
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    const cause = error.message.split(": ").at(-1) ?? "";
    const advice = cause.includes("linear") ? " Do without back-references, look-around and counts above 16." : "";
    throw new ApiError("INVALID_REQUEST", `grep is not a usable pattern: ${cause}.${advice}`);
  }
}
