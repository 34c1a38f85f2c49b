// Agents' settings name a small script, and the script names Node and this command. So an upgrade that moves either
// changes no settings, which would make an agent like Codex ask for approval again.
import { existsSync, mkdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, isAbsolute, join } from "node:path";
import { compareVersions, validate } from "compare-versions";
import manifest from "../package.json" with { type: "json" };
import { replaceFile } from "./replace-file.js";

interface Target {
  version: string;
  node: string;
  /** Paths of the command. Links come first, because a package manager's link outlives a version. */
  programs: string[];
}

const HEADER = "# Written by `lifesign setup`, and kept up to date by lifesign: ";

/** Not in the state folder: hooks must outlive its deletion, and serve whichever one an agent's environment names. */
function scriptPath(): string {
  const { XDG_DATA_HOME = "" } = process.env;
  return join(isAbsolute(XDG_DATA_HOME) ? XDG_DATA_HOME : join(homedir(), ".local", "share"), "lifesign", "hook.sh");
}

/** pnpm calls the command by a path that holds its version, and links to it from a `node_modules` further up. */
function linksAbove(folder: string): string[] {
  if (folder === dirname(folder)) return [];
  return [...linksAbove(dirname(folder)), join(folder, "node_modules", manifest.name, manifest.bin.lifesign)];
}

function thisInstallation(): Target {
  const real = join(__dirname, "lifesign.js");
  const links = [...linksAbove(__dirname), process.argv[1] ?? real];
  const programs = new Set([...links.filter((link) => existsSync(link) && realpathSync(link) === real), real]);
  return { version: manifest.version, node: process.execPath, programs: [...programs] };
}

const quote = (word: string) => `'${word.replaceAll("'", "'\\''")}'`;

/** Full paths come first, because an agent's PATH may have neither Node nor lifesign. */
const scriptFor = (target: Target) => `${HEADER}${JSON.stringify(target)}
node=${quote(target.node)}
for program in ${target.programs.map(quote).join(" ")} ''; do [ -f "$program" ] && break; done
[ -n "$program" ] && [ -x "$node" ] && exec "$node" "$program" "$@"
command -v lifesign >/dev/null && exec lifesign "$@"
[ -n "$program" ] && command -v node >/dev/null && exec node "$program" "$@"
# lifesign is gone. The payload is read all the same, or the agent would get a broken pipe.
command -p cat >/dev/null
`;

function targetOf(script: string): Target | undefined {
  try {
    const target = JSON.parse(script.slice(HEADER.length, script.indexOf("\n")));
    return typeof target?.version === "string" && Array.isArray(target.programs) ? target : undefined;
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}

/** What an agent's hook runs. Windows has no /bin/sh, so there it is the command itself. */
export function hookProgram(): string[] {
  return process.platform === "win32" ? [process.execPath, join(__dirname, "lifesign.js")] : ["/bin/sh", scriptPath()];
}

/** Points the hooks at this installation. A hook may be reading the script meanwhile. */
export function writeHookScript(): void {
  const path = scriptPath();
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  replaceFile(path, scriptFor(thisInstallation()), 0o600);
}

function isOutdated(target: Target | undefined): boolean {
  if (!target || !existsSync(target.node) || !target.programs.some(existsSync)) return true;
  if (target.version === manifest.version) return false;
  return !validate(target.version) || compareVersions(target.version, manifest.version) < 0;
}

/** Takes the hooks over from an installation that is older or gone. */
export function refreshHookScript(): void {
  try {
    const path = scriptPath();
    // Under sudo, the script must stay its owner's.
    if (statSync(path, { throwIfNoEntry: false })?.uid !== (process.geteuid?.() ?? -1)) return;
    if (isOutdated(targetOf(readFileSync(path, "utf8")))) writeHookScript();
  } catch (error) {
    // A sandbox or a full disk must not fail the command that was asked for.
    if (!(error instanceof Error && "errno" in error)) throw error;
  }
}
