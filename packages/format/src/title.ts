import { type AgentFields, labelText } from "./agent.js";
import { isAbsolutePath, lastPart } from "./path.js";

const SHELL = /^(ba|da|z|k|fi)?sh$/;
/** A word of a shell line, with its quotes, or an operator between commands. */
const TOKEN = /(?:'[^']*'|"(?:\\.|[^"\\])*"|\$\([^)]*\)|\\.|[<>]&|[^\s;&|()'"\\])+|[;&|()\n]+/gs;
const OPERATOR = /^[;&|()\n]/;
/** These commands prepare for the work, or open a loop around it. */
const PREPARES = /^(cd|pushd|export|unset|set|source|\.|umask|ulimit|trap|for|while|until|if|done|fi|\}|#.*)$/;
/** These words stand before the program of a command: keywords, wrappers, their options, and variables. */
const PRECEDES = /^(do|then|else|\{|!|exec|env|time|nohup|command|-.*|\w+=.*)$/s;
/** A title comes from the start of a line, which may be megabytes long. */
const MOST_READ = 2_000;

/** The program that does a shell line's work: `npm` in `cd web && PORT=80 npm start`. */
function programOfLine(line: string): string | undefined {
  const commands: string[][] = [[]];
  for (const token of line.slice(0, MOST_READ).match(TOKEN) ?? []) {
    if (OPERATOR.test(token)) commands.push([]);
    else commands.at(-1)?.push(token);
  }
  const programs = commands.flatMap((words) => words.find((word) => !PRECEDES.test(word)) ?? []);
  return programs.find((program) => !PREPARES.test(program))?.replace(/['"]/g, "");
}

function programOf(argv: readonly string[]): string {
  const [program = "", flag = "", line] = argv;
  // A backslash escapes nothing in a line for cmd.exe.
  const ofCmd = program === "cmd.exe" && argv.at(-2) === "/c" && programOfLine(`${argv.at(-1)}`.replaceAll("\\", "/"));
  if (ofCmd) return lastPart(ofCmd);
  const isShellLine = line !== undefined && SHELL.test(lastPart(program)) && /^-[a-z]*c$/.test(flag);
  return lastPart((isShellLine && programOfLine(line)) || program);
}

export type TitleFields = AgentFields & { id: string; command: readonly string[] | null };

/** What a session's row is called: its label, or else the program that it runs, or else its id. */
export function rowTitle(session: TitleFields): string {
  return labelText(session) ?? (programOf(session.command ?? []) || session.id);
}

/** A project's folder without its path, or the name that it was given. */
export function projectName(project: string | null): string {
  if (!project) return "No project";
  return isAbsolutePath(project) ? lastPart(project) : project;
}
