import { homedir } from "node:os";
import { join } from "node:path";
import { lenient } from "@lifesign/internal/lenient";
import * as z from "zod/mini";
import { isolatedTarget, lookAtNested, storedTarget } from "../backends/isolated.js";
import { readJson } from "../files.js";
import { exitCodeOf, timeOf } from "../json.js";
import { unknown } from "../program.js";
import type { Facts, Sighting } from "../source.js";
import { existingIdsByList, type Mirror } from "./mirror.js";

const text = lenient(z.string());
const entrySchema = z.object({
  sessionId: text,
  executionUuid: text,
  isolationBackend: text,
  startTime: z.optional(z.unknown()),
  command: text,
  args: lenient(z.array(z.string())),
  url: text,
  logPath: text,
  stopRequestedByUser: lenient(z.boolean()),
  completionStatus: text,
  completionExitCode: z.optional(z.unknown()),
});
type Entry = z.infer<typeof entrySchema>;

const storeSchema = z.object({
  version: z.optional(z.literal(1)),
  sessions: z.record(z.string(), z.catch(entrySchema, {})),
});

const list: Mirror["list"] = async (store) => {
  const file = readJson(store, storeSchema);
  if (file.verdict !== "read") return file;
  const rows = Object.entries(file.value.sessions).map(([id, entry]) => {
    return { id, alias: entry.executionUuid ?? id, title: id, activeAt: timeOf(entry.startTime) ?? null };
  });
  return { verdict: "listed", rows };
};

/** hive-mind lists the work that it has started in screen, tmux or Docker, and that is where each is looked for. */
export const hiveMind: Mirror = {
  name: "hive-mind",
  local: true,
  home: (env) => env.HIVE_MIND_STATE_DIR || join(env.HOME ?? homedir(), ".hive-mind", "state"),
  stores: (home) => [home.endsWith(".json") ? home : join(home, "sessions.json")],
  list,
  existingIds: existingIdsByList(list),

  async look(targets, context) {
    const file = readJson(targets[0]?.server ?? "", storeSchema);
    const all = file.verdict === "read" ? Object.entries(file.value.sessions) : [];
    const entries = new Map(all.map(([id, entry]) => [id.trim(), entry]));
    const places = targets.map(({ name, bound }) => {
      const entry = entries.get(name);
      const known = storedTarget(bound);
      if (known || !entry) return known ?? (file.verdict === "read" ? unknown("hive-mind no longer lists it") : file);
      if (!entry.isolationBackend) return unknown("hive-mind does not say where it runs");
      return isolatedTarget(entry.isolationBackend, entry.sessionId ?? name, context);
    });
    const sightings = await lookAtNested(await Promise.all(places), context);
    return targets.map(({ name }, at) => {
      const [sighting, entry] = [sightings[at] as Sighting, entries.get(name)];
      // The record that could not be read may hold the result.
      if (file.verdict !== "read" && sighting.verdict === "absent") return file;
      return { ...sighting, ...(entry && factsOf(entry, sighting)) };
    });
  },
};

function factsOf(entry: Entry, sighting: Sighting): Facts {
  const { command, url, args = url ? [url] : [], completionStatus: word } = entry;
  const exitCode = exitCodeOf(entry.completionExitCode);
  const provisional = entry.isolationBackend === "docker";
  return {
    command: command ? [command, ...args] : sighting.command,
    log: entry.logPath,
    startedAt: timeOf(entry.startTime) ?? sighting.startedAt,
    stopRequested: entry.stopRequestedByUser,
    status: word || exitCode !== null ? { word: word ?? "completed", exitCode, endedAt: null, provisional } : undefined,
  };
}
