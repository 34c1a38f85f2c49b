// The playbooks that Maestro's CLI runs. Each has an entry from its start to its end.
import { lenient } from "@lifesign/internal/lenient";
import * as z from "zod/mini";
import { boundProcess, sightPid, sightProcess } from "../../backends/process.js";
import { readJson } from "../../files.js";
import { timeOf } from "../../json.js";
import { unknown } from "../../program.js";
import { orderlyEnd, type Sighting, type SourceContext, type Target } from "../../source.js";
import type { MirrorListing } from "../mirror.js";

const WHAT = "the playbook's process";

const activitiesSchema = z.object({
  activities: z.array(
    z.object({
      sessionId: z.string(),
      playbookName: lenient(z.string()),
      pid: lenient(z.number()),
      startedAt: z.optional(z.unknown()),
    }),
  ),
});

export function listPlaybooks(store: string): MirrorListing {
  const file = readJson(store, activitiesSchema);
  if (file.verdict !== "read") return file;
  const rows = file.value.activities.map(({ sessionId: id, playbookName, startedAt }) => {
    return { id, alias: id, title: playbookName ?? null, activeAt: timeOf(startedAt) ?? null };
  });
  return { verdict: "listed", rows };
}

export function sightPlaybooks(store: string, targets: Target[], { probe }: SourceContext): Sighting[] {
  const processes = targets.map(boundProcess);
  const known = processes.map((process) => process && sightProcess(probe, process, WHAT));
  // Read after the probes: a playbook removes its entry just before its process exits.
  const file = readJson(store, activitiesSchema);
  const entries = new Map(file.verdict === "read" ? file.value.activities.map((it) => [it.sessionId.trim(), it]) : []);
  return targets.map(({ name }, at): Sighting => {
    const entry = entries.get(name);
    const startedAt = timeOf(entry?.startedAt);
    const sighting = known[at] ?? (entry && sightPid(probe, entry.pid, startedAt, WHAT));
    if (!sighting) return file.verdict === "read" ? unknown("Maestro no longer lists it") : file;
    // The file is rewritten in place, so one that is damaged now may soon show an orderly end.
    if (file.verdict !== "read") return sighting.verdict === "absent" && !file.missing ? file : sighting;
    // An entry with another PID is the next playbook of the same agent.
    const isListed = entry && (!known[at] || entry.pid === processes[at]?.pid);
    if (!isListed) return sighting.verdict === "absent" ? { ...sighting, status: orderlyEnd("unlisted") } : sighting;
    return { ...sighting, ...(sighting.verdict === "present" && { activity: "working" }), startedAt };
  });
}
