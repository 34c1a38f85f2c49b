import type { Target } from "@lifesign/sources";
import type { Json, SessionRecord } from "@lifesign/store";
import * as z from "zod/mini";
import { identitySchema } from "../agents/binding.js";
import { MonitorError } from "../errors.js";

/** How a tracked session is watched, beyond a plain PID. Kept in the record's `details`. */
export interface Watch {
  /** Absent for a process that only has a log. */
  target?: Target;
  /** A file that another program writes. */
  log?: string;
  /** Its source has had it at least once. */
  seen?: boolean;
  /** A footer from before this time ended an earlier session that had the same log. */
  logFreeSince?: number;
  /** It stands for a row of another tool's store. */
  mirrored?: boolean;
}

const schema = z.lazy(() =>
  z.object({
    target: z.optional(
      z.object({
        source: z.string(),
        name: z.string(),
        server: z.string(),
        origin: identitySchema,
        bound: z.optional(z.unknown()),
      }),
    ),
    log: z.optional(z.string()),
    seen: z.optional(z.boolean()),
    logFreeSince: z.optional(z.number()),
    mirrored: z.optional(z.boolean()),
  }),
);

export function watchOf({ kind, details }: SessionRecord): Watch | undefined {
  return kind === "tracked" && details.watch ? schema.safeParse(details.watch).data : undefined;
}

export const storable = (watch: Watch): Json => JSON.parse(JSON.stringify(watch));

export const isMirrored = (record: SessionRecord) => watchOf(record)?.mirrored === true;

export function refuseMirrored(record: SessionRecord): void {
  if (!isMirrored(record)) return;
  const tool = watchOf(record)?.target?.source;
  throw new MonitorError("NOT_APPLICABLE", `Session ${record.id} is only mirrored, read-only. End it from ${tool}.`);
}
