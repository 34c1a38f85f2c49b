import { homedir } from "node:os";

/** Programs on Windows take no notice of HOME, which Git Bash sets. */
export const HOME_VARIABLE = process.platform === "win32" ? "USERPROFILE" : "HOME";

/** The home folder of a process with this environment. */
export const userHome = (env: Readonly<Record<string, string | undefined>>) => env[HOME_VARIABLE] || homedir();

/** Puts the home folder in place of a leading `~`, where no shell has done so. */
export function expandTilde(path: string, env: Readonly<Record<string, string | undefined>>): string {
  return path.replace(process.platform === "win32" ? /^~(?=[/\\]|$)/ : /^~(?=\/|$)/, () => userHome(env));
}
