import { lstatSync } from "node:fs";
import { win32 } from "node:path";
import { unlessSystemError } from "./system-error.js";
import { variableOf } from "./variables.js";

/** Of the endings in PATHEXT, the others are opened by some app: a file `node.js` must not pass for `node`. */
const RUNNABLE = [".com", ".exe", ".bat", ".cmd"];

/** Links are not followed, since a Store app's alias, such as python.exe, is one that only Windows can follow. */
const isFile = (path: string) =>
  unlessSystemError(() => lstatSync(path, { throwIfNoEntry: false }))?.isDirectory() === false;

/** The system's own cmd.exe. It is never searched for, so that a file of that name in a project cannot stand in. */
export const windowsShell = () => win32.join(process.env.SystemRoot ?? "C:\\Windows", "System32", "cmd.exe");

/** The file that a program's name stands for, found as cmd.exe finds it: in `cwd`, then in PATH, with PATHEXT. */
export function findWindowsProgram(name: string, cwd: string, env: NodeJS.ProcessEnv): string | undefined {
  if (/^cmd(\.exe)?$/i.test(name)) return windowsShell();
  const listed = variableOf(env, "PATHEXT")?.toLowerCase().split(";") ?? RUNNABLE;
  const endings = listed.filter((ending) => RUNNABLE.includes(ending));
  const isPath = /[\\/:]/.test(name);
  // npm puts a shell script `npm` beside `npm.cmd`, so a name without a runnable ending is not tried as it is.
  const isComplete = RUNNABLE.includes(win32.extname(name).toLowerCase());
  const names = isComplete ? [name] : [...endings.map((ending) => name + ending), ...(isPath ? [name] : [])];

  const searchPath = variableOf(env, "PATH")?.match(/(?:"[^"]*"|[^;])+/g) ?? [];
  const here = variableOf(env, "NoDefaultCurrentDirectoryInExePath") === undefined ? [cwd] : [];
  const folders = isPath ? [cwd] : [...here, ...searchPath.map((folder) => folder.replaceAll('"', ""))];
  return folders.flatMap((folder) => names.map((each) => win32.resolve(cwd, folder, each))).find(isFile);
}
