// Agents' settings name a small script, and the script names Node and the command. So an upgrade that moves either
// changes no settings, which would make an agent like Codex ask for approval again.

import { existsSync, readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { isAbsolute, join } from "node:path";
import { unlessSystemError } from "@lifesign/internal/system-error";
import { writeAtomically } from "@lifesign/internal/write-file";
import { compareVersions, validate } from "compare-versions";
import { windowsScript, windowsScriptPath } from "./windows-hook-script.js";

/** The installation of the `lifesign` command that hooks run. */
export interface Installation {
  version: string;
  /** The path of Node. */
  node: string;
  /** Paths of the command. Links come before the real one, because a package manager's link outlives a version. */
  programs: string[];
  /** The path of its native hook recorder, which spares most hooks the start of Node. Null if it has none. */
  recorder?: string | null;
}

const HEADER = "# Written by `lifesign setup`, and kept up to date by lifesign: ";

/** Not in the state folder: hooks must outlive its deletion, and serve whichever one an agent's environment names. */
function scriptPath(): string {
  if (process.platform === "win32") return windowsScriptPath();
  const { XDG_DATA_HOME = "" } = process.env;
  return join(isAbsolute(XDG_DATA_HOME) ? XDG_DATA_HOME : join(homedir(), ".local", "share"), "lifesign", "hook.sh");
}

const quote = (word: string) => `'${word.replaceAll("'", "'\\''")}'`;

/** Full paths come first, because an agent's PATH may have neither Node nor lifesign. */
const scriptFor = (target: Installation) => `${HEADER}${JSON.stringify(target)}
node=${quote(target.node)}
for program in ${target.programs.map(quote).join(" ")} ''; do [ -f "$program" ] && break; done
recorder=${quote(target.recorder ?? "")}
[ "$1" = hook ] && [ -n "$program" ] && [ -x "$node" ] && [ -x "$recorder" ] && exec "$recorder" "$node" "$program" "$@"
[ -n "$program" ] && [ -x "$node" ] && exec "$node" "$program" "$@"
command -v lifesign >/dev/null && exec lifesign "$@"
[ -n "$program" ] && command -v node >/dev/null && exec node "$program" "$@"
# lifesign is gone. The payload is read all the same, or the agent would get a broken pipe.
command -p cat >/dev/null
`;

function targetOf(script: string): Installation | undefined {
  try {
    const target = JSON.parse(script.slice(script.indexOf("{"), script.indexOf("\n")));
    return typeof target?.version === "string" && Array.isArray(target.programs) ? target : undefined;
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}

/** What an agent's hook runs. */
export function hookProgram({ node }: Installation): string[] {
  return [process.platform === "win32" ? node : "/bin/sh", scriptPath()];
}

/** Points the hooks at an installation. A hook may be reading the script meanwhile. */
export function writeHookScript(installation: Installation): void {
  const forWindows = () => windowsScript(`${HEADER}${JSON.stringify(installation)}`, installation.programs);
  writeAtomically(scriptPath(), process.platform === "win32" ? forWindows() : scriptFor(installation));
}

function isOutdated(target: Installation | undefined, installation: Installation): boolean {
  const { version } = installation;
  if (!target || !existsSync(target.node) || !target.programs.some(existsSync)) return true;
  if (target.recorder && !existsSync(target.recorder)) return true;
  if (target.version === version) return target.recorder === undefined && installation.recorder !== undefined;
  return !validate(target.version) || compareVersions(target.version, version) < 0;
}

/**
 * Takes the hooks over from an installation that is older or gone. It does nothing if the script cannot be read or
 * written, as in a sandbox or on a full disk. The installation's `programs` are read only if the script is written.
 */
export function refreshHookScript(installation: Installation): void {
  unlessSystemError(() => {
    const path = scriptPath();
    // Under sudo, the script must stay its owner's. On Windows, Node gives every file the owner 0.
    if (statSync(path, { throwIfNoEntry: false })?.uid !== (process.geteuid?.() ?? 0)) return;
    if (isOutdated(targetOf(readFileSync(path, "utf8")), installation)) writeHookScript(installation);
  });
}
