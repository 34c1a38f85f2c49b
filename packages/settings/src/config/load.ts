import { join } from "node:path";
import type * as z from "zod/mini";
import { SettingsError } from "../errors.js";
import { keyOf, parseToml, readText } from "../file.js";
import type { Config } from "./schema.js";

export const configPath = (home: string) => join(home, "config.toml");

function describe(issue: z.core.$ZodIssue): string {
  if (issue.code !== "unrecognized_keys") return `${keyOf(issue.path)} ${issue.message}`;
  return issue.keys.map((key) => `${keyOf([...issue.path, key])} is not a setting`).join("; ");
}

/** The settings in a state folder, or the defaults if it has no config.toml. An error names the line or the key. */
export async function loadConfig(home: string): Promise<Config> {
  const path = configPath(home);
  const { configSchema } = await import("./schema.js");
  const result = configSchema.safeParse(await parseToml(path, readText(path, "")));
  if (result.success) return result.data;
  throw new SettingsError(`${path}: ${result.error.issues.slice(0, 5).map(describe).join("; ")}.`);
}

/** A file that cannot be read may be the one that turns prompts off, so none is kept then. */
export async function keepsPrompts(home: string): Promise<boolean> {
  try {
    // Every hook asks, and most users have no file, so they are spared loading the schema.
    if (readText(configPath(home), "") === "") return true;
    return (await loadConfig(home)).agents.keepPrompts;
  } catch (error) {
    if (error instanceof SettingsError) return false;
    throw error;
  }
}

/** Whether running agents are looked for. A file that cannot be read may be the one that turns that off. */
export async function findsAgents(home: string, env: Record<string, string | undefined>): Promise<boolean> {
  if (env.LIFESIGN_FIND_AGENTS === "0") return false;
  try {
    // Every listing asks, so the schema is loaded only for a file that may have the key.
    return !readText(configPath(home), "").includes("find") || (await loadConfig(home)).agents.find;
  } catch (error) {
    if (error instanceof SettingsError) return false;
    throw error;
  }
}
