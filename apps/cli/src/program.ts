import { Command, CommanderError } from "commander";
import manifest from "../package.json" with { type: "json" };
import { doctor } from "./commands/doctor.js";
import { logs } from "./commands/logs.js";
import { ls } from "./commands/ls.js";
import { prune, rm } from "./commands/remove.js";
import { restart } from "./commands/restart.js";
import { run } from "./commands/run.js";
import { show } from "./commands/show.js";
import { signal } from "./commands/signal.js";
import { stop } from "./commands/stop.js";
import { track } from "./commands/track.js";
import { wait } from "./commands/wait.js";
import { EXIT, exitCodeOfError } from "./exit.js";
import { tell } from "./output.js";

const COMMANDS = [run, ls, show, logs, wait, stop, signal, restart, rm, prune, track, doctor];

const EXAMPLES = `
Examples:
  lifesign run --name web -- npm run dev
  lifesign ls
  lifesign logs web --follow
  lifesign stop web

Exit codes: 0 done, 1 failed, 2 wrong usage, 3 could not tell.
State is kept in LIFESIGN_HOME, by default the platform's state directory.`;

function buildProgram(): Command {
  const program = new Command("lifesign")
    .description(manifest.description)
    .version(manifest.version)
    .enablePositionalOptions()
    .exitOverride()
    .configureOutput({
      outputError: (text) =>
        tell(
          text
            .replace(/^error: /, "")
            .trim()
            .replace("\n(Did", " (Did"),
        ),
    })
    .addHelpText("after", EXAMPLES);
  for (const define of COMMANDS) program.addCommand(define().copyInheritedSettings(program));
  return program;
}

function report(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.usage;
  // Every failure that is foreseen has a code. Any other is a bug, and its stack is the useful part.
  if (!(error instanceof Error && "code" in error)) {
    console.error(error);
    return EXIT.failed;
  }
  tell(error.code === "STORE_DAMAGED" ? `${error.message} \`lifesign doctor --repair\` does that.` : error.message);
  return exitCodeOfError(String(error.code));
}

/** Runs one command line, and gives its exit code. */
export async function runProgram(args: string[]): Promise<number> {
  const program = buildProgram();
  // Where the exit code is the job's, a failure of lifesign's own must not look like one.
  const mirrorsJob = () => args[0] === "wait" || (args[0] === "run" && program.commands[0]?.opts().follow === true);
  const failure = (code: number) => (code !== EXIT.done && mirrorsJob() ? EXIT.noResult : code);
  process.stderr.on("error", () => undefined); // There is nowhere left to report it.
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE") process.exit(failure(report(error)));
    process.exit(mirrorsJob() ? EXIT.noResult : EXIT.done);
  });
  try {
    await program.parseAsync(args, { from: "user" });
    return Number(process.exitCode ?? EXIT.done);
  } catch (error) {
    return failure(report(error));
  }
}
