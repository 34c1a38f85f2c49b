import * as z from "zod/mini";
import type { Api, Call } from "../api/api.js";
import { allocationList, anything } from "../api/schemas.js";
import { decidingAllocation } from "../look/interpret.js";
import { placeOf } from "../look/task.js";
import { type Job, nomadIdOf } from "./job.js";
import { SEALED_SUFFIX } from "./launcher.js";

// When a task fails while its node is disconnected, Nomad 1.11 places it anew as the node returns, whatever the job's
// policies say, and with no link to the first allocation. What that one can see is the job's name, and a change of name
// is one of the few updates that leave a running task alone.

const whole = z.looseObject({ Name: z.string(), Stop: z.boolean(), JobModifyIndex: z.number() });
const plan = z.object({
  Annotations: z.nullish(
    z.object({ DesiredTGUpdates: z.nullish(z.record(z.string(), z.record(z.string(), z.unknown()))) }),
  ),
});

/**
 * An update that reaches the scheduler just as the node is found disconnected makes it fail, again and again, to mark
 * the allocation as unknown. So either it is marked already, or its node must answer, and is far from being missed.
 */
async function allocationToKeep(api: Api, path: string, call: Call): Promise<string | undefined> {
  const allocation = decidingAllocation((await api.json(`${path}/allocations`, allocationList, call)).value ?? []);
  // A node that is cut off may have started the task without having said so.
  if (allocation?.ClientStatus === "unknown") return allocation.ID;
  if (allocation?.ClientStatus !== "running" || placeOf(allocation).startedAt === null) return undefined;
  await api.json(`/v1/client/allocation/${encodeURIComponent(allocation.ID)}/stats`, anything, call);
  return allocation.ID;
}

/** Renames a job after its allocation, so that the launcher refuses any other. False if that cannot be done safely now. */
export async function seal(api: Api, { id, restarts, scheduled }: Job, call: Call): Promise<boolean> {
  // Restarts are other allocations. And Nomad detaches an updated launch from its schedule, whose runs would overlap.
  if (restarts || scheduled) return false;
  const path = `/v1/job/${nomadIdOf(id)}`;
  const { value: current } = await api.json(path, whole, call);
  if (current.Name.endsWith(SEALED_SUFFIX)) return true;
  const allocationId = current.Stop ? undefined : await allocationToKeep(api, path, call);
  if (!allocationId) return false;
  const Job = { ...current, Name: `${nomadIdOf(id)}-${allocationId}${SEALED_SUFFIX}` };

  const { value: dryRun } = await api.json(`${path}/plan`, plan, { ...call, method: "PUT", body: { Job } });
  const effects = Object.values(dryRun.Annotations?.DesiredTGUpdates ?? {}).flatMap((counts) =>
    Object.entries(counts).flatMap(([effect, count]) => (count ? `${effect} ${count}` : [])),
  );
  if (effects.join() !== "InPlaceUpdate 1") return false;
  // The index keeps this from undoing a stop that came meanwhile.
  const body = { Job, EnforceIndex: true, JobModifyIndex: current.JobModifyIndex };
  await api.bytes("/v1/jobs", { ...call, method: "PUT", body });
  return true;
}
