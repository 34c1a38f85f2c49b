import { hostname, userInfo } from "node:os";
import { tryParseJson } from "@lifesign/internal/parse-json";
import { isSystemError } from "@lifesign/internal/system-error";
import { LARGEST_CAP_BYTES, SMALLEST_CAP_BYTES } from "@lifesign/logs";
import * as z from "zod/mini";
import type { JobStub } from "../api/schemas.js";
import { type CheckedOptions, isJobId, PREFIX, traitsOf } from "./job.js";

/** The metadata that is stored with a job, which anyone who lists the cluster can read. */
export interface Label {
  name: string | null;
  /** One of more than 4,000 characters is cut, and ends in "…". */
  command: string[];
  cwd: string | null;
  /** `user@host`, in the submitter's own words. */
  submitter: string;
  /** By the submitter's clock. Nomad's own time for this moves with each update. */
  submittedAt: number;
  graceMs: number;
  maxLogBytes: number;
  timeoutMs?: number;
  restarts?: boolean;
  scheduled?: boolean;
}

const text = (most: number) => z.string().check(z.maxLength(most));
const MAX_CHARACTERS = 4_000;

const schema = z.object({
  name: z.nullable(text(256)),
  command: z.array(text(MAX_CHARACTERS + 1)).check(z.maxLength(MAX_CHARACTERS + 1)),
  cwd: z.nullable(text(MAX_CHARACTERS)),
  submitter: text(512),
  submittedAt: z.int().check(z.gte(0), z.lte(8.64e15)),
  graceMs: z.int().check(z.gte(0)),
  maxLogBytes: z.int().check(z.gte(SMALLEST_CAP_BYTES), z.lte(LARGEST_CAP_BYTES)),
  timeoutMs: z.optional(z.int().check(z.positive())),
  restarts: z.optional(z.boolean()),
  scheduled: z.optional(z.boolean()),
});

export function submitter(): string {
  try {
    return `${userInfo().username}@${hostname()}`;
  } catch (error) {
    // A container's user may have no name.
    if (isSystemError(error)) return `${process.getuid?.()}@${hostname()}`;
    throw error;
  }
}

function clipped(command: string[]): string[] {
  const line = command.join("\0");
  return line.length > MAX_CHARACTERS
    ? `${line.slice(0, MAX_CHARACTERS).replace(/\p{Cs}$/u, "")}…`.split("\0")
    : command;
}

/** In base64, because Nomad interpolates a job's metadata too. */
export function encodeLabel(options: CheckedOptions): string {
  const { name, command, cwd } = options;
  const folder = cwd?.slice(0, MAX_CHARACTERS) ?? null;
  const label: Label = {
    name,
    command: clipped(command),
    cwd: folder,
    submitter: submitter(),
    submittedAt: Date.now(),
    ...traitsOf(options),
  };
  return Buffer.from(JSON.stringify(label)).toString("base64");
}

/** Undefined for a job that is not lifesign's, and for the launches of a schedule. */
export function labelOf({ ID, Meta }: JobStub): Label | undefined {
  if (!ID.startsWith(PREFIX) || !isJobId(ID.slice(PREFIX.length))) return undefined;
  return schema.safeParse(tryParseJson(Buffer.from(Meta?.lifesign ?? "", "base64").toString())).data;
}
