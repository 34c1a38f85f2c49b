import { Command } from "commander";
import manifest from "../package.json" with { type: "json" };
import { ack } from "./commands/ack.js";
import { attach } from "./commands/attach.js";
import { completions } from "./commands/completions.js";
import { daemon } from "./commands/daemon.js";
import { doctor } from "./commands/doctor.js";
import { events } from "./commands/events.js";
import { exec } from "./commands/exec.js";
import { hook } from "./commands/hook.js";
import { init } from "./commands/init.js";
import { jump } from "./commands/jump.js";
import { logs } from "./commands/logs.js";
import { ls } from "./commands/ls.js";
import { mcp } from "./commands/mcp.js";
import { mirror } from "./commands/mirror.js";
import { notify } from "./commands/notify.js";
import { pause, proceed } from "./commands/pause.js";
import { peek } from "./commands/peek.js";
import { down, up } from "./commands/project.js";
import { queue } from "./commands/queue.js";
import { prune, rm } from "./commands/remove.js";
import { rename } from "./commands/rename.js";
import { report } from "./commands/report.js";
import { restart } from "./commands/restart.js";
import { resume } from "./commands/resume.js";
import { run } from "./commands/run.js";
import { send } from "./commands/send.js";
import { setup } from "./commands/setup.js";
import { show } from "./commands/show.js";
import { signal } from "./commands/signal.js";
import { status } from "./commands/status.js";
import { stop } from "./commands/stop.js";
import { top } from "./commands/top.js";
import { track } from "./commands/track.js";
import { usage } from "./commands/usage.js";
import { wait } from "./commands/wait.js";
import { web } from "./commands/web.js";
import { EXIT } from "./exit.js";
import { reportFailure } from "./failure.js";
import { frequentNamed } from "./frequent.js";
import { tell } from "./output.js";
import { stdout, whenOutputBreaks, writeError } from "./stdio.js";
import { isUsageError, usageMessage } from "./usage.js";

const COMMANDS = {
  "Run jobs in the background:": [run, wait, stop, restart, queue, pause, proceed, signal],
  "See what is running and what happened:": [ls, show, logs, top, web, status, events],
  "Use a job's or an agent's terminal:": [attach, peek, send],
  "Run a project's services:": [init, up, down, exec],
  "Work with coding agents:": [setup, jump, resume, rename, usage, mcp],
  "Watch what other tools started:": [track, mirror, report, hook],
  "Tidy up:": [ack, rm, prune],
  "Set up and check lifesign:": [doctor, daemon, notify, completions],
};

const EXAMPLES = `
Examples:
  lifesign run --name web -- npm run dev
  lifesign ls
  lifesign logs web --follow
  lifesign stop web

\`lifesign COMMAND --help\` describes one command.
Exit codes: 0 done, 1 failed, 2 wrong usage, 3 could not tell.
State is kept in LIFESIGN_HOME, by default the platform's state directory.`;

/** Defining every command takes time, so a frequent one is defined without the others. */
function frequentCommand(word: string | undefined): (() => Command) | undefined {
  const name = frequentNamed(word);
  return name && { hook, status, ls, run, wait, logs, show }[name];
}

export function buildProgram(only?: () => Command): Command {
  const program = new Command("lifesign")
    .description(manifest.description)
    .version(manifest.version)
    .enablePositionalOptions()
    .configureHelp({ subcommandTerm: (command) => command.name() })
    .addHelpText("after", EXAMPLES);
  for (const [heading, commands] of Object.entries(only ? { "Commands:": [only] } : COMMANDS)) {
    program.commandsGroup(heading);
    for (const define of commands) program.addCommand(define().copyInheritedSettings(program));
  }
  program.helpCommand(true);
  const explainErrors = (command: Command, name: string) => {
    // Commander's own message is dropped, because only the error that follows it has a code to go by.
    command.configureOutput({
      writeOut: (text) => stdout().write(text),
      writeErr: writeError,
      outputError: () => undefined,
    });
    command.exitOverride((error) => {
      if (isUsageError(error)) tell(usageMessage(error, name, command.args));
      throw error;
    });
    for (const child of command.commands) explainErrors(child, `${name} ${child.name()}`);
  };
  explainErrors(program, "lifesign");
  return program;
}

/** The flags that are meant for lifesign. They are read from the words, because parsing stops at the first bad one. */
function ownFlags(program: Command, [name, ...words]: string[]): string[] {
  const options = program.commands.find((command) => command.name() === name)?.options ?? [];
  const flags: string[] = [];
  for (let word = words.shift(); word !== undefined && word !== "--"; word = words.shift()) {
    // The words of a job's command are its own.
    if ((name === "run" || name === "exec") && !word.startsWith("-")) break;
    flags.push(word);
    if (
      options.some(({ long, short, required }) => required && [long, short].includes(word)) &&
      !words[0]?.startsWith("-")
    )
      words.shift();
  }
  return flags;
}

/** Runs one command line, and gives its exit code. */
export async function runProgram(args: string[]): Promise<number> {
  const program = buildProgram(frequentCommand(args[0]));
  const flags = ownFlags(program, args);
  // Where the exit code is the job's, a failure of lifesign's own must not look like one.
  const mirrors =
    args[0] === "wait" ||
    args[0] === "attach" ||
    args[0] === "exec" ||
    (args[0] === "run" && flags.some((flag) => ["--follow", "-f", "--attach"].includes(flag)));
  const failure = (code: number) => (code !== EXIT.done && mirrors ? EXIT.noResult : code);
  whenOutputBreaks((error) => {
    if (error.code !== "EPIPE") tell(`Cannot write to standard output: ${error.message}.`);
    else if (!mirrors) process.exit(EXIT.done);
    if (mirrors && args[0] === "run") tell("No longer following. The job was not stopped.");
    process.exit(failure(EXIT.failed));
  });
  try {
    // Help on an unknown command gets that command's error, with its suggestion, in place of the whole help.
    const [first, topic] = args;
    const unknownTopic = first === "help" && topic && !program.commands.some((command) => command.name() === topic);
    await program.parseAsync(unknownTopic && topic !== "help" ? [topic] : args, { from: "user" });
    return Number(process.exitCode ?? EXIT.done);
  } catch (error) {
    return failure(await reportFailure(error, flags.includes("--json")));
  }
}
