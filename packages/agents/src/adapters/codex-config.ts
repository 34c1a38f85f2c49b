import { join } from "node:path";
import type { JSONPath } from "jsonc-parser";
import { readHeadOrTail } from "../json-lines.js";

const configIn = (home: string) => readHeadOrTail(join(home, "config.toml"), "head", 4 * 1024 * 1024)?.text ?? "";

/** Knows the two spellings that Codex and its manual use: under `[features]`, and as a dotted key. */
export function hooksAreOff(home: string): boolean {
  const [top = "", ...tables] = configIn(home).split(/^[ \t]*\[/m);
  const features = tables.find((table) => table.startsWith("features]")) ?? "";
  return /^\s*features\.(codex_)?hooks\s*=\s*false/m.test(top) || /^\s*(codex_)?hooks\s*=\s*false/m.test(features);
}

/** Codex files each approval under the hook's position, as in "hooks.json:session_start:0:0". */
export function hasUnapprovedHooks(hooks: JSONPath[], home: string): boolean {
  const config = configIn(home);
  return hooks.some(([, event, group, , handler]) => {
    const name = String(event)
      .replace(/\B[A-Z]/g, "_$&")
      .toLowerCase();
    // A path on Windows has backslashes, and is then written in single quotes.
    return !new RegExp(String.raw`[/\\]hooks\.json:${name}:${group}:${handler}["']`).test(config);
  });
}
