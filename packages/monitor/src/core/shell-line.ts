import { shellCommand } from "@lifesign/internal/shell-command";
import { MonitorError } from "./errors.js";

/** Words that only a shell can run. */
const SHELL_WORDS =
  /^(exec|eval|exit|cd|wait|time|command|source|export|readonly|set|unset|umask|ulimit|read|type|alias|hash|\.|:|!)(\s|$)/;
/** All that comes before the last command's program: the earlier commands, and its own variables and redirections. */
const BEFORE_PROGRAM = /^(.*&&)?\s*((\w+=\S*|\d*[<>]+\s*\S+)(\s+|$))*/s;

/**
 * Makes the shell replace itself with the line's last command, so that this is the job's main process. It does so only
 * for simple commands that are joined by `&&`. Any other line may need its shell to the end, and is left as it is.
 */
function withExec(line: string): string {
  const masked = line.replace(/\\.|'[^']*'|"(?:\\.|[^"\\])*"|\$\{[^}]*\}|(?<=[<>])&/gs, (text, at: number) => {
    const continuesBetweenWords = text === "\\\n" && /^[\s&]?$/.test(line.charAt(at - 1));
    return (continuesBetweenWords ? " " : "_").repeat(text.length);
  });
  if (/[;&|(){}`#\n]|\btrap\b/.test(masked.trim().replaceAll("&&", ""))) return line;
  const at = BEFORE_PROGRAM.exec(masked)?.[0].length ?? 0;
  return at === line.length || SHELL_WORDS.test(line.slice(at)) ? line : `${line.slice(0, at)}exec ${line.slice(at)}`;
}

/** The system whose shell a job gets. A cluster's nodes have sh, whatever this machine is. */
export const platformOf = ({ on }: { on?: string }) => (on ? "linux" : process.platform);

/** The argv that gives a command's words to a shell as one line. */
export function throughShell(
  command: readonly string[],
  shell: true | "pipefail",
  stopScope: "tree" | "main" | undefined,
  platform = process.platform,
): string[] {
  const line = command.join(" ");
  if (!line.trim()) throw new MonitorError("INVALID_OPTION", "The shell line is empty.");
  const script = stopScope === "main" ? withExec(line) : line;
  if (shell !== "pipefail") return shellCommand(script, platform);
  if (platform !== "win32") return ["bash", "-o", "pipefail", "-c", script];
  throw new MonitorError("INVALID_OPTION", "The shell on Windows is cmd.exe, which has no pipefail.");
}
