import { readFileSync } from "node:fs";
import { join } from "node:path";
import { tryParseJson } from "@lifesign/internal/parse-json";
import { toSentence } from "@lifesign/internal/sentence";
import { unlessSystemError } from "@lifesign/internal/system-error";
import { writeAtomically } from "@lifesign/internal/write-file";
import { LogError } from "@lifesign/logs";
import * as z from "zod/mini";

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
  const stored = tryParseJson(unlessSystemError(() => readFileSync(join(directory, FILE), "utf8"), "ENOENT") ?? "");
  if (z.object({ version: z.number().check(z.gt(VERSION)) }).safeParse(stored).success) throw tooNew(directory);
  return schema.safeParse(stored).data;
}

export function saveProgress(directory: string, progress: Progress): void {
  // A log that was deleted during the copy must not come back.
  writeAtomically(join(directory, FILE), JSON.stringify({ version: VERSION, ...progress }), { makeFolder: false });
}
