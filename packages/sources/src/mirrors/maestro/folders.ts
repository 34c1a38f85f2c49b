// Where Maestro keeps its files. A sync folder takes the tabs, and the other files stay in the data folder.
import { isAbsolute, join, resolve } from "node:path";
import { lenient } from "@lifesign/internal/lenient";
import { userHome } from "@lifesign/internal/user-home";
import * as z from "zod/mini";
import { readJson } from "../../files.js";
import type { Environment, Unknown } from "../../program.js";

export const ACTIVITIES = "cli-activity.json";
export const TABS = "maestro-sessions.json";
export const BOOTSTRAP = "maestro-bootstrap.json";

const bootstrapSchema = z.object({ customSyncPath: lenient(z.string()) });

export function dataFolder(env: Environment): string {
  if (env.MAESTRO_USER_DATA) return env.MAESTRO_USER_DATA;
  const home = userHome(env);
  if (process.platform === "darwin") return join(home, "Library", "Application Support", "maestro");
  if (process.platform === "win32") return join(env.APPDATA || join(home, "AppData", "Roaming"), "maestro");
  return join(env.XDG_CONFIG_HOME || join(home, ".config"), "maestro");
}

/** The folder that holds the tabs of a data folder. Maestro ignores a sync path that is relative or has `..` in it. */
export function tabsFolder(folder: string): string | Unknown {
  const file = readJson(join(folder, BOOTSTRAP), bootstrapSchema);
  if (file.verdict !== "read") return file.missing ? folder : file;
  const { customSyncPath: path = "" } = file.value;
  const isValid = isAbsolute(path) && !path.includes("\0") && !path.split(/[/\\]/).includes("..");
  return isValid ? resolve(path) : folder;
}

/** The data folder for a folder that was named as a store, which may be the sync folder of the usual one. */
export function dataFolderOf(named: string, env: Environment): string {
  const usual = dataFolder(env);
  return tabsFolder(usual) === named ? usual : named;
}
