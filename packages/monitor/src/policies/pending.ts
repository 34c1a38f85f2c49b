import { existsSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import type { NewSession } from "@lifesign/store";
import type { PreparedStart } from "@lifesign/supervisor";
import * as z from "zod/mini";
import type { Context } from "../context.js";
import { isSystemError, MonitorError } from "../errors.js";
import { fieldsOfJob } from "../job-records.js";
import { writePrivately } from "../private-file.js";

// A job that is put off keeps its environment in a private file, because that may never reach the database.
const FORMAT_VERSION = 1;
const ABANDONED_AFTER_MS = 3_600_000;

const text = z.nullable(z.string());
const words = z.record(z.string(), z.string());
const schema = z.object({
  version: z.literal(FORMAT_VERSION),
  ...{ id: z.string(), name: text, project: text, owner: text, labels: words },
  ...{ command: z.array(z.string()), cwd: z.string(), env: words },
  ...{ timeoutMs: z.nullable(z.int()), graceMs: z.int(), maxLogBytes: z.int(), keepChildren: z.boolean() },
});

const folderOf = ({ home }: Context) => join(home, "pending");
const pathOf = (context: Context, id: string) => join(folderOf(context), `${id}.json`);

const namesIn = (context: Context) => (existsSync(folderOf(context)) ? readdirSync(folderOf(context)) : []);

function recordOf(start: PreparedStart): NewSession {
  const fields = fieldsOfJob(start);
  return { ...fields, state: "queued", details: { ...fields.details, putOff: true } };
}

/** Keeps all that the start will need, and gives the record to store for it. Call it in the transaction that does. */
export function putOff(context: Context, start: PreparedStart): NewSession {
  writePrivately(pathOf(context, start.id), JSON.stringify({ version: FORMAT_VERSION, ...start }));
  return recordOf(start);
}

export function readPending(context: Context, id: string): PreparedStart {
  const path = pathOf(context, id);
  try {
    const parsed = schema.safeParse(JSON.parse(readFileSync(path, "utf8")));
    if (parsed.success) {
      const { version: _, ...start } = parsed.data;
      return start;
    }
  } catch (error) {
    // Other failures, such as too many open files, pass by themselves.
    const lasting = isSystemError(error) && ["ENOENT", "EISDIR", "EACCES"].includes(error.code ?? "");
    if (!(error instanceof SyntaxError || lasting)) throw error;
  }
  throw new MonitorError("RECIPE_LOST", `The file ${path}, which says how to start it, is missing or damaged.`);
}

export function hasPending(context: Context, id: string): boolean {
  return existsSync(pathOf(context, id));
}

/** The ids that have a file. Jobs that were called off are among them. */
export function listPending(context: Context): string[] {
  return namesIn(context).flatMap((name) => /^(.+)\.json$/.exec(name)?.[1] ?? []);
}

/** The record that was stored when the job was put off. Undefined if its file is gone or of no use. */
export function recordOfPending(context: Context, id: string): NewSession | undefined {
  try {
    const start = readPending(context, id);
    const createdAt = statSync(pathOf(context, id), { throwIfNoEntry: false })?.mtimeMs;
    return start.id === id && createdAt ? { ...recordOf(start), createdAt: Math.floor(createdAt) } : undefined;
  } catch (error) {
    if (error instanceof MonitorError) return undefined;
    throw error;
  }
}

export function dropPending(context: Context, id: string): void {
  rmSync(pathOf(context, id), { force: true });
}

/** Clears away files whose record was never stored. */
export function sweepPending(context: Context): void {
  for (const name of namesIn(context)) {
    const path = join(folderOf(context), name);
    const old = Date.now() - (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? Date.now()) > ABANDONED_AFTER_MS;
    if (old && !context.store.sessions.get(name.replace(/\.json$/, ""))) rmSync(path, { force: true });
  }
}
