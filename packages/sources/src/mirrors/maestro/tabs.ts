// The tabs of Maestro's desktop app.
import { dirname, join } from "node:path";
import { lenient } from "@lifesign/internal/lenient";
import * as z from "zod/mini";
import { boundProcess, sightPid, sightProcess } from "../../backends/process.js";
import { readJson } from "../../files.js";
import { timeOf } from "../../json.js";
import { type Unknown, unknown } from "../../program.js";
import { orderlyEnd, type Sighting, type SourceContext, type Target } from "../../source.js";
import type { MirrorListing } from "../mirror.js";
import { dataFolderOf, TABS, tabsFolder } from "./folders.js";

const WHAT = "the Maestro app";

const text = lenient(z.string());
const tabSchema = z.object({ id: z.string(), name: text, createdAt: z.optional(z.unknown()) });
const tabsSchema = z.object({
  sessions: z.array(z.object({ name: text, cwd: text, aiTabs: z.optional(z.array(tabSchema)) })),
});
/** The file also holds a token, which parsing drops. */
const appSchema = z.object({ pid: lenient(z.number()), startedAt: z.optional(z.unknown()) });

function readTabs(store: string) {
  const folder = tabsFolder(dirname(store));
  const file = typeof folder === "string" ? readJson(join(folder, TABS), tabsSchema) : folder;
  if (file.verdict !== "read") return file;
  return file.value.sessions.flatMap(({ name: agent, cwd, aiTabs = [] }) =>
    aiTabs.map((tab) => ({ ...tab, agent, cwd })),
  );
}

export function listTabs(store: string): MirrorListing {
  const tabs = readTabs(store);
  if (!Array.isArray(tabs)) return tabs;
  const rows = tabs.map(({ id, agent, name, createdAt }) => {
    const title = [agent, name].filter(Boolean).join(": ") || null;
    return { id, alias: id, title, activeAt: timeOf(createdAt) ?? null };
  });
  return { verdict: "listed", rows };
}

/** A tab lives while the app does. The saved file calls every tab idle, so it says nothing of their activity. */
export function sightTabs(store: string, targets: Target[], { probe, env }: SourceContext): Sighting[] | Unknown {
  const tabs = readTabs(store);
  if (!Array.isArray(tabs)) return tabs;
  const byId = new Map(tabs.map((tab) => [tab.id.trim(), tab]));
  const known = targets.map(boundProcess).map((process) => process && sightProcess(probe, process, WHAT));
  // Read after the probes: the app deletes this file just before it quits, and leaves it behind if it crashes.
  const file = readJson(join(dataFolderOf(dirname(store), env), "cli-server.json"), appSchema);
  const app = file.verdict === "read" ? sightPid(probe, file.value.pid, timeOf(file.value.startedAt), WHAT) : file;
  const isFileDeleted = file.verdict !== "read" && file.missing;
  return targets.map(({ name }, at) => {
    const tab = byId.get(name);
    if (!tab) return unknown("Maestro no longer lists the tab");
    const sighting = app.verdict === "present" ? app : (known[at] ?? app);
    const status = sighting.verdict === "absent" && isFileDeleted ? orderlyEnd("quit") : undefined;
    return { ...sighting, status, command: undefined, cwd: tab.cwd, startedAt: timeOf(tab.createdAt) };
  });
}
