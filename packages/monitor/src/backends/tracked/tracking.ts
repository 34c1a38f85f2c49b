import { identitySchema } from "@lifesign/internal/identity";
import type { Target } from "@lifesign/sources";
import type { Json, SessionRecord } from "@lifesign/store";
import * as z from "zod/mini";
import { parseDetail, requireReadable, valueIfRead } from "../../core/details.js";

/** Where to look for a tracked session, beyond a plain PID. It is stored in the record's details, as `watch`. */
export interface Tracking {
  /** Absent for a process that only has a log. */
  target?: Target;
  /** The file that the session writes its output to. */
  log?: string;
  /** Its source has had it at least once. */
  seen?: boolean;
  /** A footer from before this time ended an earlier session that had the same log. */
  logFreeSince?: number;
  /** It stands for a row of another tool's store. */
  mirrored?: boolean;
}

const schema: z.ZodMiniType<Tracking> = z.lazy(() =>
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

export const readTracking = (record: SessionRecord) => parseDetail(record, "watch", schema);

/** For views and searches. Undefined also if it cannot be read, which the assessment reports. */
export const trackingOf = (record: SessionRecord) => valueIfRead(readTracking(record));

/** For acting on the session. Throws if it cannot be read. */
export const requireTracking = (record: SessionRecord) => requireReadable(record, "watch", readTracking(record));

/** The details to store, without the fields that are undefined. */
export function trackingDetails(tracking: Tracking): { watch: Json } {
  return { watch: JSON.parse(JSON.stringify(tracking)) };
}
