import type { SessionRecord } from "@lifesign/store";
import * as z from "zod/mini";
import { MonitorError } from "../errors.js";

// This file, kept-records.ts and on-demand.ts are loaded for everyone. The others, and `@lifesign/nomad`, only when they are needed.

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
    /** Of another's job. It is only shown: as a ref, it would take the place of the user's own job of that name. */
    name: z.optional(text),
    /** No later allocation will run its command. */
    sealed: z.optional(z.boolean()),
    /** Why an unknown amount of its log is missing for good, as a clause. */
    cutShort: z.optional(z.string()),
  }),
);

/** Where on Nomad a session is. It is kept in the record's `details`, and holds no secret. */
export type Placement = z.infer<typeof schema>;

export function placementOf({ details }: SessionRecord): Placement | undefined {
  return details.nomad ? schema.safeParse(details.nomad).data : undefined;
}

/** How to find a session with Nomad's own tools. */
export interface NomadLocation {
  address: string;
  region: string | null;
  namespace: string;
  jobId: string;
  allocationId: string | null;
  /** `user@host`, in the submitter's own words. */
  submitter: string;
}

export function locationOf({ cluster, job, allocationId, submitter }: Placement): NomadLocation {
  return { ...cluster, jobId: `lifesign-${job.id}`, allocationId, submitter };
}

export function describePlacement({ cluster, job, node, allocationId, cutShort }: Placement): [string, string][] {
  const where = allocationId ? `has allocation ${allocationId} on ${node}` : "has not been seen on a node";
  const found: [string, string] = ["nomad", `job lifesign-${job.id} at ${cluster.address} ${where}`];
  return cutShort ? [found, ["log", `its end may be missing: ${cutShort}`]] : [found];
}

export function refuseOnNomad(record: SessionRecord, what: string): void {
  if (!record.details.nomad) return;
  throw new MonitorError("NOT_APPLICABLE", `Job ${record.id} is on Nomad, so it cannot be ${what}.`);
}
