import { windowsArgvOf, windowsHookCommand } from "./windows-hook-command.js";

/** Silences the hook, since agents take output or a non-zero exit code as a refusal of the tool call. */
const GUARD = " >/dev/null 2>&1 || true # lifesign";

/** A `$` is kept apart from what follows it, because agents expand variables in settings even inside quotes. */
const quote = (word: string) => (/^[\w/.@:+-]+$/.test(word) ? word : `'${word.replace(/['$\\]/g, "'\\$&'")}'`);

export const hookCommand = (argv: string[]) =>
  process.platform === "win32" ? windowsHookCommand(argv) : argv.map(quote).join(" ") + GUARD;

/** The argv in a command that `hookCommand` made. Undefined for anyone else's. */
export function argvOf(command: unknown): string[] | undefined {
  if (typeof command !== "string") return undefined;
  if (!command.endsWith(GUARD)) return windowsArgvOf(command);
  const words = command.slice(0, -GUARD.length).match(/(?:'[^']*'|\\.|[^\s'\\])+/g) ?? [];
  return words.map((word) => word.replace(/'([^']*)'|\\(.)/g, "$1$2"));
}
