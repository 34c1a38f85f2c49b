import type { SessionRecord } from "@lifesign/store";
import * as z from "zod/mini";
import { parseDetail, requireReadable, valueIfRead } from "../../core/details.js";
import type { Fact } from "../../core/evidence.js";
import type { NomadLocation } from "../../core/session.js";

const text = z.nullable(z.string());
const flag = z.optional(z.boolean());

export const clusterSchema = z.lazy(() => z.object({ address: z.string(), region: text, namespace: z.string() }));

const positionSchema = z.lazy(() =>
  z.object({
    launch: z.object({ after: z.number(), count: z.number(), id: text }),
    attempt: z.object({ after: z.number(), previous: text, id: text }),
  }),
);

const placementSchema = z.lazy(() =>
  z.object({
    cluster: clusterSchema,
    /** Its id is that of the session, or of the first session of a job that Nomad restarts or schedules. */
    job: z.object({
      id: z.string(),
      clusterKeys: z.array(z.string()),
      index: z.nullable(z.number()),
      graceMs: z.number(),
      maxLogBytes: z.number(),
      timeoutMs: z.optional(z.number()),
      restarts: flag,
      scheduled: flag,
      position: z.optional(positionSchema),
    }),
    submitter: z.string(),
    node: text,
    allocationId: text,
    /** It waits here for its turn, and Nomad knows nothing of it. */
    unsent: flag,
    /** When a job that had waited here was sent. */
    sentAt: z.optional(z.number()),
    /** Once it has ended: the run with which Nomad follows it. */
    nextPosition: z.optional(positionSchema),
    /** A stop was asked for, so the daemon queues no further run, however this one ends. */
    stopAsked: flag,
    /** The name of a job that was submitted elsewhere. It is no ref, or it would hide the user's own job of that name. */
    name: z.optional(text),
    /** No later allocation will run its command. */
    sealed: flag,
    /** Why an unknown amount of its log is missing for good, as a clause. */
    cutShort: z.optional(z.string()),
  }),
);

/** Where on Nomad a session is. It is kept in the record's `details`, and holds no secret. */
export type Placement = z.infer<typeof placementSchema>;

const storedSchema = z.lazy(() =>
  z.union([
    placementSchema,
    z.pipe(
      z.object({ version: z.literal(2), placement: placementSchema }),
      z.transform(({ placement }) => placement),
    ),
  ]),
);

/** The details that store a placement. One that the first release would misread is wrapped, so that it reads none. */
export function placementDetails(placement: Placement): SessionRecord["details"] {
  const { timeoutMs, restarts, scheduled } = placement.job;
  const stored = JSON.parse(JSON.stringify(placement));
  return { nomad: placement.unsent || timeoutMs || restarts || scheduled ? { version: 2, placement: stored } : stored };
}

/** For views and searches. Undefined also if it cannot be read, which the assessment reports. */
export function placementOf(record: SessionRecord): Placement | undefined {
  return valueIfRead(parseDetail(record, "nomad", storedSchema));
}

/** For acting on a session that is on Nomad. Throws if its placement cannot be read. */
export function requirePlacement(record: SessionRecord): Placement {
  return requireReadable(record, "nomad", parseDetail(record, "nomad", storedSchema)) as Placement;
}

/** The change to a record that adds these fields to its placement. */
export const placementChange = (fields: Partial<Placement>) => (record: SessionRecord) => ({
  details: placementDetails({ ...requirePlacement(record), ...fields }),
});

export const isUnsent = (record: SessionRecord) => placementOf(record)?.unsent === true;

const jobIdOf = ({ job }: Placement) => job.position?.launch.id ?? `lifesign-${job.id}`;

export function locationOf(placement: Placement): NomadLocation {
  const { cluster, allocationId, submitter } = placement;
  return { ...cluster, jobId: jobIdOf(placement), allocationId, submitter };
}

export function explainPlacement(record: SessionRecord): Fact[] {
  const placement = placementOf(record);
  if (!placement) return [];
  const { cluster, node, allocationId, cutShort, unsent } = placement;
  if (unsent) return [{ source: "nomad", finding: `it has not been sent to ${cluster.address}` }];
  const where = allocationId ? `has allocation ${allocationId} on ${node}` : "has not been seen on a node";
  const found = { source: "nomad", finding: `job ${jobIdOf(placement)} at ${cluster.address} ${where}` };
  return cutShort ? [found, { source: "log", finding: `its end may be missing: ${cutShort}` }] : [found];
}
