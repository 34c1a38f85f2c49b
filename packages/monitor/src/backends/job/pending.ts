import { existsSync, readdirSync, readFileSync, renameSync, rmSync, statSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { retryWhileBusy } from "@lifesign/internal/busy-file";
import { checkOptions } from "@lifesign/internal/job-options/check";
import { isSet, keysOf } from "@lifesign/internal/job-options/entries";
import { isSystemError } from "@lifesign/internal/system-error";
import { writeAtomically } from "@lifesign/internal/write-file";
import type { NewSession } from "@lifesign/store";
import type { PreparedStart } from "@lifesign/supervisor";
import * as z from "zod/mini";
import { MonitorError, UnusableRecordError } from "../../core/errors.js";
import type { Parts } from "../../core/parts.js";
import { fieldsOfJob } from "./records.js";

// A queued job's options wait in `pending/ID.json`. They include its environment, which must never reach the database.
/** Enough for the database to record a job and the end of the one that it replaces. */
const RECORD_RESERVE_BYTES = 256 * 1024;
const ABANDONED_AFTER_MS = 3_600_000;

/**
 * A reader of version 1 drops the keys that it does not know, and would start the job without those options. So a file
 * that sets any other key, or has a newer policy among its labels, has version 2, whose readers refuse an unknown key. `conditions` is an exception: every job
 * has it, and a daemon of the first release must still start the jobs that a newer command queues.
 */
const VERSION_1_KEYS = [
  "id",
  "name",
  "project",
  "owner",
  "labels",
  "command",
  "cwd",
  "env",
  "conditions",
  "timeoutMs",
  "graceMs",
  "maxLogBytes",
  "keepChildren",
];
const LATEST_VERSION = 2;

const versionFor = (start: PreparedStart) =>
  start.labels.labelsVersion ||
  Object.entries(start).some(([key, value]) => isSet(value) && !VERSION_1_KEYS.includes(key))
    ? LATEST_VERSION
    : 1;

const words = z.record(z.string(), z.string());
/** The other keys are options from the table, which checks them. */
const schema = z.looseObject({
  version: z.int().check(z.positive()),
  id: z.string(),
  labels: words,
  command: z.array(z.string()),
  cwd: z.string(),
  env: words,
  conditions: z.optional(z.object({ umask: z.int(), nice: z.int(), limits: words })),
});

const folderOf = ({ home }: Parts<"home">) => join(home, "pending");
const pathOf = (parts: Parts<"home">, id: string) => join(folderOf(parts), `${id}.json`);

const namesIn = (parts: Parts<"home">) => (existsSync(folderOf(parts)) ? readdirSync(folderOf(parts)) : []);

function recordOf(start: PreparedStart): NewSession {
  const fields = fieldsOfJob(start);
  return { ...fields, state: "queued", details: { ...fields.details, putOff: true } };
}

const textOf = (start: PreparedStart) => JSON.stringify({ version: versionFor(start), ...start });

/** Saves all that the start will need, and gives the job's record. Call it in the transaction that stores that. */
export function writePending(parts: Parts<"home">, start: PreparedStart): NewSession {
  writeAtomically(pathOf(parts, start.id), textOf(start));
  return recordOf(start);
}

/** As `writePending` in two steps, so that the slow `write` needs no lock. Call `commit` in the transaction. */
export function stagePending(parts: Parts<"home">, start: PreparedStart) {
  const staged = join(folderOf(parts), `${start.id}.staged`);
  return {
    async write() {
      await mkdir(folderOf(parts), { recursive: true, mode: 0o700 });
      await writeFile(staged, textOf(start), { mode: 0o600, flush: true });
    },
    commit() {
      retryWhileBusy(() => renameSync(staged, pathOf(parts, start.id)));
      return recordOf(start);
    },
    discard() {
      rmSync(staged, { force: true });
      removePending(parts, start.id);
    },
  };
}

/** Takes the disk space that queueing this job will need. The function that it returns frees it. */
export function reservePending(parts: Parts<"home">, start: PreparedStart): () => void {
  const path = join(folderOf(parts), `${start.id}.reserve`);
  const bytes = Buffer.byteLength(JSON.stringify(start)) + RECORD_RESERVE_BYTES;
  writeAtomically(path, Buffer.alloc(bytes, " "), { flush: false });
  return () => rmSync(path, { force: true });
}

function readFile(path: string): z.infer<typeof schema> | undefined {
  try {
    return schema.safeParse(JSON.parse(readFileSync(path, "utf8"))).data;
  } catch (error) {
    // Other failures, such as too many open files, are temporary.
    if (error instanceof SyntaxError || isSystemError(error, "ENOENT", "EISDIR", "EACCES")) return undefined;
    throw error;
  }
}

export function readPending(parts: Parts<"home">, id: string): PreparedStart {
  const path = pathOf(parts, id);
  const unusable = (problem: string) =>
    new UnusableRecordError("RECIPE_LOST", `The file ${path}, which says how to start it, ${problem}`);
  const file = readFile(path);
  if (!file) throw unusable("is missing or damaged");
  const { version, ...start } = file;
  const known = [...VERSION_1_KEYS, ...keysOf("job")];
  if (version > LATEST_VERSION || Object.entries(start).some(([key, value]) => isSet(value) && !known.includes(key)))
    throw unusable("needs a newer lifesign");
  const options = checkOptions("job", start, () => unusable("is missing or damaged"));
  const given = Object.fromEntries(Object.entries(start).filter(([key]) => known.includes(key)));
  return { ...given, ...options } as PreparedStart;
}

export function hasPending(parts: Parts<"home">, id: string): boolean {
  return existsSync(pathOf(parts, id));
}

/** The ids that have a file. Cancelled jobs are among them. */
export function listPending(parts: Parts<"home">): string[] {
  return namesIn(parts).flatMap((name) => /^(.+)\.json$/.exec(name)?.[1] ?? []);
}

/** The record that was stored when the job was queued. Undefined if its file is gone or of no use. */
export function recordOfPending(parts: Parts<"home">, id: string): NewSession | undefined {
  try {
    const start = readPending(parts, id);
    const createdAt = statSync(pathOf(parts, id), { throwIfNoEntry: false })?.mtimeMs;
    return start.id === id && createdAt ? { ...recordOf(start), createdAt: Math.floor(createdAt) } : undefined;
  } catch (error) {
    if (error instanceof MonitorError) return undefined;
    throw error;
  }
}

export function removePending(parts: Parts<"home">, id: string): void {
  rmSync(pathOf(parts, id), { force: true });
}

/** Clears away files whose record was never stored. */
export function sweepPending(parts: Parts<"home" | "store">): void {
  for (const name of namesIn(parts)) {
    const path = join(folderOf(parts), name);
    const old = Date.now() - (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? Date.now()) > ABANDONED_AFTER_MS;
    if (old && !parts.store.sessions.get(name.replace(/\.json$/, ""))) rmSync(path, { force: true });
  }
}
