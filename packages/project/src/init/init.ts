import { existsSync, lstatSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { isSystemError } from "@lifesign/internal/system-error";
import { ProjectError } from "../errors.js";
import { readProject } from "../read/read.js";
import { type Draft, type Omission, textOf } from "./draft.js";
import { draftFromPackage } from "./from-package.js";
import { draftFromPm2 } from "./from-pm2.js";
import { portablePath } from "./pm2-command.js";

export interface InitOptions {
  /** A Procfile, a package.json, or pm2's file, which is run. The default is the folder's Procfile or package.json. */
  from?: string;
  /** Writes nothing. */
  dryRun?: boolean;
}

export interface InitReport {
  file: string;
  /** The file that it was made from, if any. */
  source: string | null;
  text: string;
  /** Empty if the file only has an example in comments. */
  services: string[];
  omitted: Omission[];
}

async function draftFromProcfile(file: string): Promise<Draft> {
  // A PORT in this one shell must not end up in a file that is committed.
  const { services } = await readProject(file, { env: { ...process.env, PORT: undefined } });
  return {
    services: services.map(({ name, options, after, variables }) => ({
      name,
      settings: {
        command: options.command.join(" "),
        ...(after.length > 0 && { after }),
        env: { PORT: Number(variables.PORT) },
      },
    })),
    omitted: [],
  };
}

async function draftFrom(source: string, folder: string): Promise<Draft> {
  const name = basename(source);
  if (name !== "package.json" && !name.startsWith("Procfile")) return draftFromPm2(source, folder);
  const draft = name === "package.json" ? draftFromPackage(source) : await draftFromProcfile(source);
  const cwd = portablePath(dirname(source), folder);
  if (cwd !== ".") for (const { settings } of draft.services) settings.cwd = cwd;
  return draft;
}

/** Writes a folder's first lifesign.toml. It never overwrites one. */
export async function initProject(folder = ".", { from, dryRun = false }: InitOptions = {}): Promise<InitReport> {
  const file = resolve(folder, "lifesign.toml");
  const alreadyThere = () => new ProjectError("PROJECT_FILE_EXISTS", `${file} exists already, and was left as it is.`);
  if (!dryRun && lstatSync(file, { throwIfNoEntry: false })) throw alreadyThere();
  const usual = ["Procfile", "package.json"].map((name) => join(dirname(file), name));
  const source = from === undefined ? (usual.find(existsSync) ?? null) : resolve(folder, from);
  const draft = source === null ? { services: [], omitted: [] } : await draftFrom(source, dirname(file));
  const text = textOf(draft);
  try {
    if (!dryRun) writeFileSync(file, text, { flag: "wx" });
  } catch (error) {
    throw isSystemError(error, "EEXIST") ? alreadyThere() : error;
  }
  return { file, source, text, services: draft.services.map(({ name }) => name), omitted: draft.omitted };
}
