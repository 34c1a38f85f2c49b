import { homedir } from "node:os";
import { basename, dirname, join } from "node:path";
import { lenient } from "@lifesign/internal/lenient";
import type { Probe } from "@lifesign/probe";
import * as z from "zod/mini";
import { boundProcess, sightPid, sightProcess } from "../backends/process.js";
import { readJson } from "../files.js";
import { timeOf } from "../json.js";
import { type Unknown, unknown } from "../program.js";
import type { Sighting, Target } from "../source.js";
import { existingIdsByList, type Mirror, type MirrorListing } from "./mirror.js";

const ACTIVITIES = "cli-activity.json";
const TABS = "maestro-sessions.json";

const text = lenient(z.string());
const started = { pid: lenient(z.number()), startedAt: z.optional(z.unknown()) };
const activitiesSchema = z.object({
  activities: z.array(z.object({ sessionId: z.string(), playbookName: text, ...started })),
});
const tabSchema = z.object({ id: z.string(), name: text, agentSessionId: text, createdAt: z.optional(z.unknown()) });
const tabsSchema = z.object({
  sessions: z.array(z.object({ name: text, cwd: text, aiTabs: z.optional(z.array(tabSchema)) })),
});
/** The file also holds a token, which parsing drops. */
const appSchema = z.object(started);

const list: Mirror["list"] = async (store) => (basename(store) === ACTIVITIES ? listActivities : listTabs)(store);

/** Maestro has two stores: the playbooks that its CLI runs, and the desktop app's tabs. */
export const maestro: Mirror = {
  name: "maestro",
  local: true,
  home({ MAESTRO_USER_DATA, XDG_CONFIG_HOME, HOME = homedir() }) {
    if (MAESTRO_USER_DATA) return MAESTRO_USER_DATA;
    if (process.platform === "darwin") return join(HOME, "Library", "Application Support", "maestro");
    return join(XDG_CONFIG_HOME || join(HOME, ".config"), "maestro");
  },
  stores: (home) => ([ACTIVITIES, TABS].includes(basename(home)) ? [home] : [join(home, ACTIVITIES), join(home, TABS)]),
  list,
  existingIds: existingIdsByList(list),
  async look(targets, { probe }) {
    const store = targets[0]?.server ?? "";
    return (basename(store) === ACTIVITIES ? sightActivities : sightTabs)(store, targets, probe);
  },
};

function listActivities(store: string): MirrorListing {
  const file = readJson(store, activitiesSchema);
  if (file.verdict !== "read") return file;
  const rows = file.value.activities.map(({ sessionId: id, playbookName, startedAt }) => {
    return { id, alias: id, title: playbookName ?? null, activeAt: timeOf(startedAt) ?? null };
  });
  return { verdict: "listed", rows };
}

function sightActivities(store: string, targets: Target[], probe: Probe): Sighting[] {
  const file = readJson(store, activitiesSchema);
  const activities = new Map(
    file.verdict === "read" ? file.value.activities.map((it) => [it.sessionId.trim(), it]) : [],
  );
  const what = "the playbook's process";
  return targets.map((target) => {
    const [process, activity] = [boundProcess(target), activities.get(target.name)];
    if (!process && !activity) return file.verdict === "read" ? unknown("Maestro no longer lists it") : file;
    const startedAt = timeOf(activity?.startedAt);
    const sighting = process ? sightProcess(probe, process, what) : sightPid(probe, activity?.pid, startedAt, what);
    return { ...sighting, ...(sighting.verdict === "present" && { activity: "working" }), startedAt };
  });
}

function readTabs(store: string) {
  const file = readJson(store, tabsSchema);
  if (file.verdict !== "read") return file;
  return file.value.sessions.flatMap(({ name: agent, cwd, aiTabs = [] }) =>
    aiTabs.map((tab) => ({ ...tab, agent, cwd })),
  );
}

function listTabs(store: string): MirrorListing {
  const tabs = readTabs(store);
  if (!Array.isArray(tabs)) return tabs;
  const rows = tabs.map(({ id, agent, name, createdAt }) => {
    const title = [agent, name].filter(Boolean).join(": ") || null;
    return { id, alias: id, title, activeAt: timeOf(createdAt) ?? null };
  });
  return { verdict: "listed", rows };
}

/** A tab lives while the app does. The saved file calls every tab idle, so it says nothing of their activity. */
function sightTabs(store: string, targets: Target[], probe: Probe): Sighting[] | Unknown {
  const tabs = readTabs(store);
  if (!Array.isArray(tabs)) return tabs;
  const byId = new Map(tabs.map((tab) => [tab.id.trim(), tab]));
  const file = readJson(join(dirname(store), "cli-server.json"), appSchema);
  const what = "the Maestro app";
  const app = file.verdict === "read" ? sightPid(probe, file.value.pid, timeOf(file.value.startedAt), what) : file;
  return targets.map((target) => {
    const [tab, known] = [byId.get(target.name), boundProcess(target)];
    if (!tab) return unknown("Maestro no longer lists the tab");
    const sighting = known && app.verdict !== "present" ? sightProcess(probe, known, what) : app;
    return { ...sighting, command: undefined, cwd: tab.cwd, startedAt: timeOf(tab.createdAt) };
  });
}
