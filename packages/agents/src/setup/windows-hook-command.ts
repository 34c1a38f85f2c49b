// On Windows an agent gives its hook to Git Bash, PowerShell or cmd.exe, by its version and by what is installed. So
// the command is one line that means the same to all three.
import { win32 } from "node:path";
import { agentError } from "../errors.js";

/** Agents take a non-zero exit code as a refusal of the tool call. cmd.exe passes these words on, and they are ignored. */
const GUARD = " ; exit 0 # lifesign";

/** One of the shells expands these, or ends the quotes at them, even between double quotes. */
const UNQUOTABLE = /["$`%\u201c-\u201e]/;

/** The quotes begin after the drive, because PowerShell takes a line that begins with one for text, and prints it. */
function quote(word: string): string {
  const path = win32.isAbsolute(word) ? word.replaceAll("\\", "/") : word;
  if (/^[\w/.:-]+$/.test(path)) return path;
  if (UNQUOTABLE.test(path)) {
    const advice = "Install Node and lifesign, and keep APPDATA, in folders whose names have none of them.";
    throw agentError("INVALID_COMMAND", `a hook cannot run ${word}, which holds a quote, $ or %`, advice);
  }
  const [drive = ""] = /^[a-z]:\//i.exec(path) ?? [];
  return `${drive}"${path.slice(drive.length)}"`;
}

export const windowsHookCommand = (argv: string[]) => argv.map(quote).join(" ") + GUARD;

/** The argv in a command that `windowsHookCommand` made. Undefined for anyone else's. */
export function windowsArgvOf(command: string): string[] | undefined {
  if (!command.endsWith(GUARD)) return undefined;
  const words = command.slice(0, -GUARD.length).match(/(?:"[^"]*"|[^\s"])+/g) ?? [];
  return words.map((word) => word.replaceAll('"', ""));
}
