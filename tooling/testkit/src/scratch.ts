import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { homeVariables } from "./home-variables.js";

/** A new empty folder, removed when the current test ends. */
export function scratchFolder(): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "lifesign-test-")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}

/** Many programs on Windows do not start without these. */
function systemVariables(): Record<string, string> {
  const names = process.platform === "win32" ? ["SystemRoot", "ComSpec", "PATHEXT", "TEMP", "TMP"] : [];
  return Object.fromEntries(names.map((name) => [name, process.env[name] ?? ""]));
}

/** An environment that leads to nothing of the user's: no settings, sessions or credentials. */
export function cleanEnvironment(folder: string): Record<string, string> {
  // Finding agents looks at other processes, so a test turns it on only in a PID namespace of its own.
  const lifesign = { LIFESIGN_HOME: join(folder, "state"), LIFESIGN_FIND_AGENTS: "0" };
  return { PATH: process.env.PATH ?? "", LANG: "C.UTF-8", ...systemVariables(), ...homeVariables(folder), ...lifesign };
}
