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
async function isSafeToUpdate(api: Api, path: string, call: Call): Promise<boolean> {
  const allocation = decidingAllocation((await api.json(`${path}/allocations`, allocationList, call)).value ?? []);
  if (!allocation || placeOf(allocation).startedAt === null) return false;
  if (allocation.ClientStatus !== "running") return allocation.ClientStatus === "unknown";
  await api.json(`/v1/client/allocation/${encodeURIComponent(allocation.ID)}/stats`, anything, call);
  return true;
}

/** Renames a job that has begun, so that the launcher refuses any later start. False if that cannot be done safely now. */
export async function seal(api: Api, { id }: Job, call: Call): Promise<boolean> {
  const path = `/v1/job/${nomadIdOf(id)}`;
  const { value: current } = await api.json(path, whole, call);
  if (current.Name.endsWith(SEALED_SUFFIX)) return true;
  if (current.Stop || !(await isSafeToUpdate(api, path, call))) return false;
  const Job = { ...current, Name: nomadIdOf(id) + SEALED_SUFFIX };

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
