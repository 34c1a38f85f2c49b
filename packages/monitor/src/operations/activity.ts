import { MonitorError } from "../core/errors.js";
import type { Parts, ResolveParts } from "../core/parts.js";
import { identifyLive } from "../core/processes.js";
import { assessRef } from "../core/resolve.js";

/** The session counts as working for as long as the process lives. Returns a function that ends that sooner. */
export async function registerActivity(
  parts: ResolveParts & Parts<"requireWritable">,
  ref: string,
  { pid, label }: { pid: number; label?: string },
) {
  parts.requireWritable("register an activity");
  const { record } = await assessRef(parts, ref);
  if (record.ending) throw new MonitorError("NOT_RUNNING", `Session ${record.id} has ended.`);
  const { id } = parts.store.activities.register({
    sessionId: record.id,
    process: identifyLive(parts, pid),
    label,
  });
  return () => void parts.store.activities.remove(id);
}
