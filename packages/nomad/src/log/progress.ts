import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { toSentence } from "@lifesign/internal/sentence";
import { LogError } from "@lifesign/logs";
import * as z from "zod/mini";
import { parseJson } from "../api/api.js";
import { isSystemError } from "../errors.js";

const position = z.object({ file: z.int(), offset: z.int() });

const schema = z.object({
  /** How far each stream had been copied when the log had `written` bytes. */
  stdout: position,
  stderr: position,
  written: z.int(),
  /** The stream that any bytes beyond `written` are from. Saved before they are, so no crash doubles or skips one. */
  writing: z.enum(["stdout", "stderr"]),
  /** When a copy first began with the job known to have ended. */
  endSeenAt: z.optional(z.number()),
  /** A copy ran to its end after that. */
  caughtUp: z.optional(z.boolean()),
  /** Why the rest of the log can never be had. */
  cutShort: z.optional(z.string()),
});

export type Progress = z.infer<typeof schema>;

const VERSION = 1;
const FILE = "nomad.json";

function tooNew(directory: string): LogError {
  const detail = `a newer version is copying the log in ${directory}`;
  return Object.assign(new LogError("LOG_TOO_NEW", toSentence(detail, "Upgrade to go on with it.")), { detail });
}

/** Undefined if there is none, or it is damaged. */
export function readProgress(directory: string): Progress | undefined {
  try {
    const stored = parseJson(readFileSync(join(directory, FILE)));
    if (z.object({ version: z.number().check(z.gt(VERSION)) }).safeParse(stored).success) throw tooNew(directory);
    return schema.safeParse(stored).data;
  } catch (error) {
    if (isSystemError(error) && error.code === "ENOENT") return undefined;
    throw error;
  }
}

export function saveProgress(directory: string, progress: Progress): void {
  const path = join(directory, FILE);
  writeFileSync(`${path}.draft`, JSON.stringify({ version: VERSION, ...progress }), { mode: 0o600, flush: true });
  renameSync(`${path}.draft`, path);
}
