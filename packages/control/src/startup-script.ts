// Windows runs each file in the user's Startup folder at login. Unlike a service or a task, that needs no rights and no
// command to turn it on, and it puts the daemon in no Job Object whose end would take jobs with it.
import { join } from "node:path";

/** Between quotes, only `%` is special in a batch file, and no path holds a quote. */
const quote = (word: string) => `"${word.replaceAll("%", "%%")}"`;

export function startupFolder(user: string, env: NodeJS.ProcessEnv): string {
  return join(
    env.APPDATA || join(user, "AppData", "Roaming"),
    "Microsoft",
    "Windows",
    "Start Menu",
    "Programs",
    "Startup",
  );
}

/** A batch file that starts the daemon in the background, and ends. Code page 65001 has the later lines read as UTF-8. */
export function startupScript(args: string[], home: string): string {
  const lines = [
    "@echo off",
    "rem Written by `lifesign daemon install`.",
    "chcp 65001 >nul",
    `set ${quote(`LIFESIGN_HOME=${home}`)}`,
    ...(process.versions.electron ? ["set ELECTRON_RUN_AS_NODE=1"] : []),
    [process.execPath, ...args, "--background"].map(quote).join(" "),
  ];
  return `${lines.join("\r\n")}\r\n`;
}
