import type { SessionRecord } from "@lifesign/store";
import * as z from "zod/mini";
import { parseDetail, requireReadable, valueIfRead } from "../../core/details.js";
import type { Fact } from "../../core/evidence.js";
import type { NomadLocation } from "../../core/session.js";

const text = z.nullable(z.string());

const schema = z.lazy(() =>
  z.object({
    cluster: z.object({ address: z.string(), region: text, namespace: z.string() }),
    job: z.object({
      id: z.string(),
      clusterKeys: z.array(z.string()),
      index: z.nullable(z.number()),
      graceMs: z.number(),
      maxLogBytes: z.number(),
    }),
    submitter: z.string(),
    node: text,
    allocationId: text,
    /** The name of a job that was submitted elsewhere. It is no ref, or it would hide the user's own job of that name. */
    name: z.optional(text),
    /** No later allocation will run its command. */
    sealed: z.optional(z.boolean()),
    /** Why an unknown amount of its log is missing for good, as a clause. */
    cutShort: z.optional(z.string()),
  }),
);

/** Where on Nomad a session is. It is kept in the record's `details`, and holds no secret. */
export type Placement = z.infer<typeof schema>;

/** For views and searches. Undefined also if it cannot be read, which the assessment reports. */
export function placementOf(record: SessionRecord): Placement | undefined {
  return valueIfRead(parseDetail(record, "nomad", schema));
}

/** For acting on a session that is on Nomad. Throws if its placement cannot be read. */
export function requirePlacement(record: SessionRecord): Placement {
  return requireReadable(record, "nomad", parseDetail(record, "nomad", schema)) as Placement;
}

export function locationOf({ cluster, job, allocationId, submitter }: Placement): NomadLocation {
  return { ...cluster, jobId: `lifesign-${job.id}`, allocationId, submitter };
}

export function explainPlacement(record: SessionRecord): Fact[] {
  const placement = placementOf(record);
  if (!placement) return [];
  const { cluster, job, node, allocationId, cutShort } = placement;
  const where = allocationId ? `has allocation ${allocationId} on ${node}` : "has not been seen on a node";
  const found = { source: "nomad", finding: `job lifesign-${job.id} at ${cluster.address} ${where}` };
  return cutShort ? [found, { source: "log", finding: `its end may be missing: ${cutShort}` }] : [found];
}
