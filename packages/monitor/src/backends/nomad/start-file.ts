// How to submit a job is kept in a private file, for its turn and for `restart`. It includes the job's environment,
// which must never reach the database.
import { readFileSync } from "node:fs";
import { tryParseJson } from "@lifesign/internal/parse-json";
import { unlessSystemError } from "@lifesign/internal/system-error";
import { writeAtomically } from "@lifesign/internal/write-file";
import type { NewSession } from "@lifesign/store";
import * as z from "zod/mini";
import { UnusableRecordError } from "../../core/errors.js";
import type { Parts } from "../../core/parts.js";
import { fieldsOfJob } from "../job/records.js";
import { nomadPaths } from "./paths.js";
import { clusterSchema, type Placement, placementDetails } from "./placement.js";

const text = z.nullable(z.string());
const words = z.record(z.string(), z.string());

/** Strict, because a job must not be submitted without an option that only a newer release knows. */
const startSchema = z.lazy(() =>
  z.strictObject({
    id: z.string(),
    cluster: clusterSchema,
    submitter: z.string(),
    project: text,
    owner: text,
    labels: words,
    options: z.strictObject({
      command: z.array(z.string()),
      name: text,
      cwd: z.optional(z.string()),
      env: words,
      timeoutMs: z.optional(z.number()),
      graceMs: z.number(),
      maxLogBytes: z.number(),
      cpuMhz: z.optional(z.number()),
      memoryBytes: z.optional(z.number()),
      node: z.optional(z.string()),
    }),
  }),
);

const fileSchema = z.lazy(() => z.object({ version: z.literal(1), start: startSchema }));

/** All that it takes to submit a job and to make its record. Its policy is among its labels. */
export type NomadStart = z.infer<typeof startSchema>;

export const textOfStart = (start: NomadStart) => JSON.stringify({ version: 1, start });

export function writeStart({ home }: Parts<"home">, start: NomadStart): void {
  writeAtomically(nomadPaths(home).start(start.id), textOfStart(start));
}

/** Undefined if the file is missing, damaged or newer. Other failures, such as too many open files, are temporary. */
export function readStart({ home }: Parts<"home">, id: string): NomadStart | undefined {
  const read = () => readFileSync(nomadPaths(home).start(id), "utf8");
  const stored = unlessSystemError(read, "ENOENT", "ENOTDIR", "EISDIR", "EACCES");
  const start = fileSchema.safeParse(tryParseJson(stored ?? "")).data?.start;
  return start?.id === id ? start : undefined;
}

export function requireStart(parts: Parts<"home">, id: string): NomadStart {
  const start = readStart(parts, id);
  if (start) return start;
  const file = `The file ${nomadPaths(parts.home).start(id)}, which says how to submit it,`;
  throw new UnusableRecordError("RECIPE_LOST", `${file} is missing, is damaged or needs a newer lifesign`);
}

/** A job's first record. Without a `job` from Nomad, it waits here. */
export function recordOfStart(start: NomadStart, job?: Placement["job"]): NewSession {
  const { id, cluster, submitter, project, owner, labels } = start;
  const { name, command, cwd = null, graceMs, maxLogBytes } = start.options;
  const fields = fieldsOfJob({ id, name, command, cwd: "", project, owner, labels });
  const unplaced = { cluster, submitter, node: null, allocationId: null };
  const placement = job
    ? { ...unplaced, job }
    : { ...unplaced, job: { id, clusterKeys: [], index: null, graceMs, maxLogBytes }, unsent: true };
  const details = { ...fields.details, ...placementDetails(placement), ...(!job && { putOff: true }) };
  return { ...fields, cwd, state: "queued", details };
}
