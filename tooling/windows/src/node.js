import { spawnSync } from "node:child_process";
import { runUnderWine } from "./wine.js";

/**
 * Runs Node for Windows, and gives its exit code.
 * @param {string[]} args @param {string} scratch A folder for the run's own files.
 * @param {Record<string, string>} [variables]
 */
export async function runNode(args, scratch, variables = {}) {
  if (process.platform !== "win32") return runUnderWine(args, scratch, variables);
  return spawnSync(process.execPath, args, { stdio: "inherit", env: { ...process.env, ...variables } }).status ?? 1;
}
