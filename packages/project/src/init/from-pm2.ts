import { existsSync } from "node:fs";
import { basename, extname, join } from "node:path";
import * as z from "zod/mini";
import { invalidAt } from "../errors.js";
import { PM2_ALIASES } from "../pm2-keys.js";
import { requireFew } from "../read/schema.js";
import { type Draft, freeName } from "./draft.js";
import { settingsOf } from "./pm2-app.js";
import { loadPm2File } from "./pm2-file.js";

const tableSchema = z.record(z.string(), z.unknown());

/** pm2 takes a list of apps, one app, or either of those under `apps` or `pm2`. */
function splitConfig(config: unknown): { apps: unknown[]; otherKeys: string[] } {
  const table = tableSchema.safeParse(config).data ?? {};
  const key = ["apps", "pm2"].find((key) => key in table);
  if (key === undefined) return { apps: [config].flat(), otherKeys: [] };
  return { apps: [table[key]].flat(), otherKeys: Object.keys(table).filter((other) => other !== key) };
}

/** Paths in pm2's file count from `folder`, as they do from where `pm2 start` is run. */
export async function draftFromPm2(file: string, folder: string): Promise<Draft> {
  const { config, variables } = await loadPm2File(file, folder);
  const { apps, otherKeys } = splitConfig(config);
  if (apps.length === 0) throw invalidAt(file, undefined, "it has no apps");
  requireFew(file, apps.length);
  const draft: Draft = {
    services: [],
    omitted: otherKeys.map((key) => ({ service: null, key, reason: "lifesign has no such setting." })),
  };
  for (const [index, given] of apps.entries()) {
    const entries = Object.entries(tableSchema.safeParse(given).data ?? {}).filter(([, value]) => value !== null);
    const app = Object.fromEntries(entries.map(([key, value]) => [PM2_ALIASES.get(key) ?? key, value]));
    const { script } = app;
    if (typeof script !== "string" || script === "") throw invalidAt(file, undefined, `app ${index + 1} has no script`);
    const name = freeName(String(app.name ?? basename(script, extname(script))), draft.services);
    const omit = (key: string, reason: string) => void draft.omitted.push({ service: name, key, reason });
    if (app.name !== undefined && String(app.name) !== name)
      omit("name", "It was changed to one that is valid and free.");
    draft.services.push({ name, settings: settingsOf({ ...app, script }, { folder, variables, omit }) });
  }
  // pm2 reads no .env file, unless its own file does so to pass the variables on.
  const passesOn = draft.services.some(({ settings }) => /(?<!\$)\$\{/.test(JSON.stringify(settings.env ?? "")));
  if (existsSync(join(folder, ".env")) && !passesOn) draft.settings = { envFile: [] };
  return draft;
}
