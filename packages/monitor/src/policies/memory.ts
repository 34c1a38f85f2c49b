import type { SessionRecord } from "@lifesign/store";
import type { Context } from "../context.js";
import { detail } from "../details.js";
import { marksOf, setMark } from "../job-marks.js";
import { handleOf } from "../job-records.js";

const MARK = "over-memory-";

/** Stops a job whose whole tree is over its limit. What cannot be measured stops nothing. */
export async function limitMemory(context: Context, record: SessionRecord): Promise<void> {
  const [job, limit] = [handleOf(record), detail(record, "policy")?.maxMemoryBytes];
  const tree = job && limit && context.supervisor.processes(job);
  if (!tree || tree.verdict === "unknown") return;
  const usage = context.probe.usage(tree.members.map(({ identity }) => identity));
  const used = usage.reduce((sum, process) => sum + (process?.memoryBytes ?? 0), 0);
  if (used <= limit) return;
  // A stop that someone asked for must not turn into one that the restart policy undoes.
  if (context.supervisor.observe(job).report?.stop) return;
  setMark(context, record.id, `${MARK}${used}`);
  await context.supervisor.stop(job);
}

/** Whether a job's stop was for its memory. */
export function overMemory(
  context: Context,
  record: SessionRecord,
): { usedBytes: number; limitBytes: number } | undefined {
  const limitBytes = detail(record, "policy")?.maxMemoryBytes;
  const mark = limitBytes && [...marksOf(context, record.id).keys()].find((name) => name.startsWith(MARK));
  return mark ? { usedBytes: Number(mark.slice(MARK.length)), limitBytes } : undefined;
}
