// A Windows program gets its arguments as one line, and splits that itself. Nearly all follow the C library's rules.
// cmd.exe has its own, and it also reads the line of every batch file, such as npm.cmd.
import { win32 } from "node:path";
import { findWindowsProgram, windowsShell } from "./windows-program.js";

const MAX_LINE = 32_766;
const MAX_SHELL_LINE = 8_191;

/** Windows cannot pass this command exactly. The message is a clause. It passes for the EINVAL of a failed spawn. */
export class InexactCommandError extends Error {
  readonly code = "EINVAL";
  readonly syscall = "spawn";
}

export interface WindowsCommand {
  /** The file to run, or undefined if there is none. */
  program: string | undefined;
  /** Joined by spaces, they are the command line. */
  words: string[];
}

/** Backslashes are special only before a quote, where each must be doubled. That goes for the closing quote too. */
function inQuotes(word: string, escapedQuote: string): string {
  const doubled = word.replace(/(?<!\\)\\+(?="|$)/g, "$&$&");
  return `"${doubled.replaceAll('"', escapedQuote)}"`;
}

const quoteForProgram = (word: string) => (/^[^\s"]+$/.test(word) ? word : inQuotes(word, '\\"'));

/**
 * cmd.exe takes `&` and the like as text between quotes, and a doubled quote keeps it between them. It expands
 * variables even there, so each `%` is followed by an empty part of the variable `cd`, which leaves no name to expand.
 */
const quoteForBatch = (word: string) =>
  /^[\p{L}\p{N}#$+\-./:@\\_]+$/u.test(word) ? word : inQuotes(word, '""').replaceAll("%", "%%cd:~,%");

function throughShell(program: string, words: string[], cwd: string): WindowsCommand {
  const line = words.join(" ");
  if (/[\r\n]/.test(line))
    throw new InexactCommandError("cmd.exe, which runs shell lines and batch files, cannot take a line break");
  if (line.length > MAX_SHELL_LINE)
    throw new InexactCommandError("cmd.exe, which runs shell lines and batch files, takes at most 8,191 characters");
  if (/^[\\/]{2}/.test(cwd))
    throw new InexactCommandError(`cmd.exe cannot work in the network folder ${cwd}, unless that has a drive letter`);
  return { program, words };
}

/** What Windows needs to run a command with exactly these arguments. Throws InexactCommandError if it cannot. */
export function windowsCommand(argv: readonly string[], cwd: string, env: NodeJS.ProcessEnv): WindowsCommand {
  const [name = "", ...args] = argv;
  const program = findWindowsProgram(name, cwd, env);
  // Windows ignores dots and spaces at the end of a file's name.
  if (program && /\.(bat|cmd)[. ]*$/i.test(program)) {
    const line = [program, ...args].map(quoteForBatch).join(" ");
    return throughShell(windowsShell(), ["cmd.exe", "/d", "/e:on", "/v:off", "/s", "/c", `"${line}"`], cwd);
  }
  const isShell = program !== undefined && win32.basename(program).toLowerCase() === "cmd.exe";
  if (isShell) {
    // One word after /c is a line in the shell's own language. cmd.exe takes off the outer quotes and reads the rest.
    const hasLine = args.length > 1 && args.findIndex((word) => /^\/[ck]$/i.test(word)) === args.length - 2;
    const words = hasLine ? [...args.slice(0, -1), `"${args.at(-1)}"`] : args.map(quoteForProgram);
    return throughShell(program, ["cmd.exe", ...words], cwd);
  }
  const words = argv.map(quoteForProgram);
  if (words.join(" ").length > MAX_LINE)
    throw new InexactCommandError("a command line on Windows is limited to 32,766 characters");
  return { program, words };
}

/** The program, arguments and further options with which Node's `spawn` runs a command exactly, on any system. */
export function exactSpawn(
  argv: readonly string[],
  { cwd, env = process.env }: { cwd?: string; env?: NodeJS.ProcessEnv } = {},
): { file: string; args: string[]; options: { argv0?: string; windowsVerbatimArguments?: boolean } } {
  const [name = "", ...args] = argv;
  if (process.platform !== "win32") return { file: name, args, options: {} };
  const { program = name, words } = windowsCommand(argv, cwd ?? process.cwd(), env);
  return { file: program, args: words.slice(1), options: { argv0: words[0], windowsVerbatimArguments: true } };
}
