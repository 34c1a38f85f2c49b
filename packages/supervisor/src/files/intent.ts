import { basename, join } from "node:path";
import { identitySchema } from "@lifesign/internal/identity";
import { STOP_SIGNAL } from "@lifesign/internal/job-options/formats";
import type { Identity } from "@lifesign/probe";
import * as z from "zod/mini";
import { type Conditions, conditionsSchema } from "./conditions.js";
import { between, pid, time } from "./fields.js";
import { type InputOptions, inputArgument, locateInput } from "./input.js";
import { draftVersionedFile, type FileReading, readVersionedFile } from "./json.js";
import { FILES } from "./names.js";
import { type StopSettings, stopArguments } from "./stop-settings.js";

/** `adopted`: the app that spawned the process keeps it, for as long as that app runs. */
export type KeeperKind = "native" | "portable" | "adopted";

export interface JobSettings extends StopSettings {
  timeoutMs: number | null;
  graceMs: number;
  maxLogBytes: number;
  keepChildren: boolean;
}

/** What was asked for, recorded before the command starts. It never holds the environment. */
export interface Job extends JobSettings, InputOptions {
  id: string;
  name: string | null;
  command: string[];
  cwd: string;
  project: string | null;
  owner: string | null;
  /** The caller's own facts about the job. */
  labels: Record<string, string>;
  /** Absent for an adopted child, and for a job of a release that did not record them. */
  conditions?: Conditions;
  createdAt: number;
  keeper: Identity;
  keeperKind: KeeperKind;
  /** On Windows: the keeper could not leave its starter's Job Object, so the job ends if that object's owner ends it. */
  confined?: boolean;
}

/** The limit of the format, which a keeper enforces too. */
const MAX_GRACE_MS = 86_400_000;

/** The newest version of `job.json`. */
const INTENT_VERSION = 2;

/**
 * A job has version 2 only if a reader of version 1 would restart it without something: its input, the way that it
 * is stopped, or labels whose owner has marked them as newer with the label `labelsVersion`.
 */
const versionFor = (job: Job) =>
  inputArgument(job) || stopArguments(job).length > 0 || job.labels.labelsVersion ? INTENT_VERSION : 1;

const text = z.nullable(z.string());

const schema: z.ZodMiniType<Job> = z.lazy(() =>
  z.object({
    id: z.string(),
    name: text,
    command: z.array(z.string()),
    cwd: z.string(),
    project: text,
    owner: text,
    labels: z.record(z.string(), z.string()),
    conditions: z.optional(conditionsSchema),
    createdAt: time,
    keeper: z.extend(identitySchema, { pid }),
    keeperKind: z.enum(["native", "portable", "adopted"]),
    confined: z.optional(z.boolean()),
    timeoutMs: z.nullable(z.int()),
    graceMs: between(0, MAX_GRACE_MS),
    maxLogBytes: z.int(),
    keepChildren: z.boolean(),
    stopSignal: z.optional(z.string().check(z.refine(STOP_SIGNAL.accepts))),
    stopScope: z.optional(z.enum(["tree", "main"])),
    tty: z.optional(z.boolean()),
    size: z.optional(z.object({ columns: z.int(), rows: z.int() })),
    stdin: z.optional(z.boolean()),
    input: z.optional(z.object({ file: z.string(), copy: z.optional(z.boolean()) })),
  }),
);

export function readIntent(folder: string): FileReading<Job> {
  const path = join(folder, FILES.intent);
  const reading = readVersionedFile(path, { version: INTENT_VERSION, schema });
  if (reading.verdict !== "read") return reading;
  // The id leads to the job's files and processes, so a wrong one would lead to another job's.
  if (reading.value.id !== basename(folder)) return { verdict: "damaged", detail: `${path} describes another job` };
  return { verdict: "read", value: locateInput(folder, reading.value) };
}

/** Drafts `job.json`. The function that it returns commits the start: a keeper runs its command only if the file exists. */
export function draftIntent(folder: string, job: Job): () => void {
  return draftVersionedFile(join(folder, FILES.intent), versionFor(job), job, { sync: true });
}
