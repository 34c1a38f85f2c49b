import { execFileSync, spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));

export const CLI = join(ROOT, JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8")).bin.lifesign);

/** @typedef {ReturnType<typeof installedIn>} Lifesign */

/** The built command, with a home in this folder and nothing of the user's. @param {string} folder */
export function installedIn(folder) {
  const home = join(folder, "state");
  const options = { cwd: folder, env: { PATH: process.env.PATH, HOME: folder, LIFESIGN_HOME: home } };
  return {
    home,
    /** @param {string[]} args */
    run: (...args) => execFileSync(process.execPath, [CLI, ...args], { ...options, encoding: "utf8", stdio: "pipe" }),
    /** @param {string[]} args */
    spawn: (...args) => spawn(process.execPath, [CLI, ...args], options),
  };
}
