import { join } from "node:path";
import { lenient } from "@lifesign/internal/lenient";
import { userHome } from "@lifesign/internal/user-home";
import * as z from "zod/mini";
import { isolatedTarget, lookAtNested, storedTarget } from "../../backends/isolated.js";
import { readJson } from "../../files.js";
import { exitCodeOf, timeOf } from "../../json.js";
import { unknown } from "../../program.js";
import type { Facts, Sighting, SourceContext, Target } from "../../source.js";
import type { Mirror } from "../mirror.js";
import { type Completion, readCompletions } from "./completions.js";

const text = lenient(z.string());
const entrySchema = z.object({
  sessionId: text,
  executionUuid: text,
  dockerContainerName: text,
  isolationBackend: text,
  startTime: z.optional(z.unknown()),
  command: text,
  args: lenient(z.array(z.string())),
  url: text,
  logPath: text,
  launchPending: lenient(z.boolean()),
  stopRequestedByUser: lenient(z.boolean()),
  completionStatus: text,
  completionExitCode: z.optional(z.unknown()),
});
type Entry = z.infer<typeof entrySchema>;

const storeSchema = z.object({
  version: z.optional(z.literal(1)),
  sessions: z.record(z.string(), z.catch(entrySchema, {})),
});

/** A completed session counts as still in the store for this long, so that its result is seen before it is pruned. */
const COMPLETED_KEPT_MS = 86_400_000;
/** hive-mind waits this long for a launch, which may have to pull an image. */
const LAUNCH_WITHIN_MS = 3_600_000;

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
  home: (env) => env.HIVE_MIND_STATE_DIR || join(userHome(env), ".hive-mind", "state"),
  stores: (home) => [home.endsWith(".json") ? home : join(home, "sessions.json")],
  list,

  async existingIds(store) {
    const listing = await list(store);
    if (listing.verdict !== "listed") return listing;
    const completions = readCompletions(store);
    if (!(completions instanceof Map)) return completions;
    const recent = [...completions].filter(([, { at }]) => Date.now() - at < COMPLETED_KEPT_MS);
    return new Set([...listing.rows.map(({ id }) => id.trim()), ...recent.map(([id]) => id)]);
  },

  async look(targets, context) {
    const store = targets[0]?.server ?? "";
    const file = readJson(store, storeSchema);
    const all = file.verdict === "read" ? Object.entries(file.value.sessions) : [];
    const entries = new Map(all.map(([id, entry]) => [id.trim(), entry]));
    const places = targets.map(async ({ name, bound }) => {
      const [entry, known] = [entries.get(name), storedTarget(bound)];
      if (entry) return placeOf(name, entry, known, context);
      return known ?? (file.verdict === "read" ? unknown("hive-mind no longer lists it") : file);
    });
    const sightings = await lookAtNested(await Promise.all(places), context);
    const completions = targets.every(({ name }) => entries.has(name)) ? undefined : readCompletions(store);
    return targets.map(({ name, bound }, at) => {
      const [sighting, entry] = [sightings[at] as Sighting, entries.get(name)];
      if (entry && sighting.verdict === "absent" && isBeingLaunched(entry))
        return unknown("hive-mind is still launching it");
      if (entry) return { ...sighting, ...factsOf(entry, sighting) };
      const completion = completions instanceof Map ? completions.get(name) : undefined;
      if (completion) return { ...sighting, status: statusOf(completion, storedTarget(bound)?.source) };
      // The record that could not be read may hold the result.
      const failure = file.verdict === "read" ? completions : file;
      return failure && !(failure instanceof Map) && sighting.verdict === "absent" ? failure : sighting;
    });
  },
};

/** An entry is written before its session or container exists. */
const isBeingLaunched = ({ launchPending, startTime }: Entry) =>
  launchPending && Date.now() - (timeOf(startTime) ?? 0) < LAUNCH_WITHIN_MS;

/** A session can move to another container, so what was `known` holds only while the entry still names it. */
async function placeOf(id: string, entry: Entry, known: Target | undefined, context: SourceContext) {
  const { isolationBackend: backend, dockerContainerName, sessionId } = entry;
  if (!backend) return known ?? unknown("hive-mind does not say where it runs");
  const name = (backend === "docker" && dockerContainerName) || sessionId || id;
  return known?.name === name ? known : isolatedTarget(backend, name, context);
}

/** The time of a completion is when hive-mind noticed the end. It can also be wrong about a container that still runs. */
function statusOf({ word, exitCode }: Omit<Completion, "at">, backend: string | undefined): Facts["status"] {
  return { word: word ?? "completed", exitCode, endedAt: null, provisional: backend === "docker" };
}

function factsOf(entry: Entry, sighting: Sighting): Facts {
  const { command, url, args = url ? [url] : [], completionStatus: word } = entry;
  const exitCode = exitCodeOf(entry.completionExitCode);
  return {
    command: command ? [command, ...args] : sighting.command,
    log: entry.logPath,
    startedAt: timeOf(entry.startTime) ?? sighting.startedAt,
    stopRequested: entry.stopRequestedByUser,
    status: word || exitCode !== null ? statusOf({ word, exitCode }, entry.isolationBackend) : undefined,
  };
}
