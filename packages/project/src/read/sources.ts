import { resolve } from "node:path";
import { Budget } from "./budget.js";
import { openEnvTexts, type PipeOptions } from "./env-texts.js";
import { type Environment, type Sources, Variables } from "./variables.js";

export interface ReadOptions extends PipeOptions {
  /** What `${NAME}` in a variable can refer to. The default is this process's environment. */
  env?: Environment;
  /** Variables that win over those of the files. */
  overrides?: Readonly<Record<string, string>>;
}

export async function openSources(envFiles: readonly string[], options: ReadOptions): Promise<Sources> {
  const { env = process.env, overrides = {} } = options;
  return { caller: env, overrides, envTexts: await openEnvTexts(envFiles, options) };
}

/** The variables of these .env files, with the overrides. A later file wins, and can refer to an earlier one. */
export async function readEnvFiles(
  paths: readonly string[],
  options: ReadOptions = {},
): Promise<Record<string, string>> {
  const files = paths.map((path) => resolve(path));
  const variables = new Variables(await openSources(files, options), new Budget(files.join(", ")));
  for (const file of files) variables.addFile(file);
  return variables.toRecord();
}
