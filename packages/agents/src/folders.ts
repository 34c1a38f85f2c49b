import { readdirSync } from "node:fs";
import { resolve } from "node:path";
import { unlessSystemError } from "@lifesign/internal/system-error";
import { userHome } from "@lifesign/internal/user-home";
import type { Environment } from "./types.js";

/** A folder in the user's home whose place an environment variable can override. */
export function configurableFolder(variable: string, usual: string) {
  const usualIn = (env: Environment) => resolve(userHome(env), usual);
  const locate = (env: Environment) => resolve(env[variable] || usualIn(env));

  /** `env`, changed to select `folder`. For the default one the variable is unset: setting it moves other files too. */
  function pointAt(folder: string, env: Environment): Environment {
    if (locate(env) === folder) return { ...env };
    return folder === usualIn(env) ? without(env, [variable]) : { ...env, [variable]: folder };
  }

  return { locate, pointAt };
}

export const without = (env: Environment, names: string[]): Environment =>
  Object.fromEntries(Object.entries(env).filter(([name]) => !names.includes(name)));

/** The names in a folder. One that is missing or cannot be read has none. */
export const namesIn = (folder: string): string[] => unlessSystemError(() => readdirSync(folder)) ?? [];
