import type { Job, NomadError, SubmitOptions } from "@lifesign/nomad";
import type { CallerKnowledge } from "../../core/evidence.js";
import type { Parts } from "../../core/parts.js";
import { updateIfWritable } from "../../core/update-session.js";
import type { Target } from "./clusters.js";
import { placementChange, placementOf } from "./placement.js";

/** Sends a job whose record `onIntent` stores, and notes there that Nomad has it. */
export async function send(parts: Parts<"store">, { nomad }: Target, options: SubmitOptions): Promise<Job> {
  const job = await nomad.submit(options);
  // The job has been submitted whether or not this can be stored, and the next assessment confirms it too.
  updateIfWritable(parts, job.id, (record) => {
    const seen = placementOf(record)?.job;
    return placementChange({ job: { ...job, position: seen?.position } })(record);
  });
  return job;
}

/** What the assessment of a recorded job must be told once Nomad has refused it. */
export function refusal({ detail }: NomadError): CallerKnowledge {
  const nothing = { node: null, ran: false, exit: null, stop: null, oomKilled: false, endedAt: Date.now() };
  return { add: { nomad: { ...nothing, verdict: "ended", detail } } };
}
