import { findInvalidUtf8 } from "@lifesign/internal/invalid-utf8";
import { mergeVariables } from "@lifesign/internal/variables";
import type { Monitor, Session } from "@lifesign/monitor";
import { readEnvFiles } from "@lifesign/project";
import type { SupervisorError } from "@lifesign/supervisor";
import { Option } from "commander";
import { tellNextAttempt } from "../attempts.js";
import { callerInput } from "../caller-input.js";
import { command, jsonOption } from "../command.js";
import { runForEachLine } from "../each.js";
import { exitCodeOfSession, UsageError } from "../exit.js";
import { untilInterrupted } from "../interrupt.js";
import { addJobFlags, jobOptionsOf } from "../job-flags.js";
import { projectNamed, withMonitor } from "../open.js";
import { jsonText, printJson, printLines, tell } from "../output.js";
import { filled } from "../parse.js";
import { printJsonLines, printText, tellIncomplete } from "../present/log.js";
import { summary, title } from "../present/status.js";
import { tellSlowPipe } from "../project/read.js";
import { isTerminal } from "../stdio.js";
import { attachTo, prepareToAttach } from "./attach.js";

/** The command's own flags. The rest are options of the job. */
interface Flags {
  pipefail?: boolean;
  each?: string;
  envFile?: string[];
  follow?: boolean;
  attach?: boolean;
  json?: boolean;
}

const bareCommand = () =>
  command("run", "start a command in the background, and print its id once it runs", [
    "run --name web -- npm run dev",
    "run --name api --ready-port 8080 --restart on-failure -- ./server",
    "run --name api --watch 'src/**' -- node src/api.js",
    "run --name backup --cron '30 2 * * *' -- ./backup.sh",
    "run --queue builds --after lint -- make",
    "run --queue thumbs --each photos.txt -- convert {} thumbs/{}",
    "run --on nomad --cpu 2000 --memory 4GB -- /opt/bin/train",
    "run --attach --name agent -- claude",
    "run --follow --timeout 10m -- npm test",
    "run --shell --pipefail -- 'make 2>&1 | tee build.log'",
  ])
    .usage("[options] -- <command...>")
    .argument("<command...>", "the program and its arguments, passed exactly")
    .passThroughOptions();

const pipefailOption = () =>
  new Option("--pipefail", "as --shell, with bash, so that a failure anywhere in a pipeline counts");

const eachOption = () =>
  new Option("--each <file>", "queue one job for each line of this file, or of - for stdin; the line replaces {}")
    .argParser(filled)
    .conflicts(["follow", "attach", "key", "ifNotRunning", "perProject"]);

/** Node itself opens a file that follows `--env-file` anywhere on its command line, so the flag has a second name. */
const envFileOption = () =>
  new Option("--dotenv, --env-file <file>", "add a .env file's variables; for a named pipe, write --dotenv").argParser(
    (file, earlier: string[] = []) => [...earlier, filled(file)],
  );

const attachOption = () =>
  new Option("--attach", "give it a terminal, and attach this one to it as `attach` does")
    .implies({ tty: true })
    .conflicts(["follow", "json", "stdin", "input"]);

export const run = () =>
  addJobFlags(bareCommand(), { when: [eachOption()], what: [envFileOption(), pipefailOption()] })
    .optionsGroup("Output:")
    .option("-f, --follow", "stream its output and exit as `wait` does; Ctrl-C leaves it running")
    .addOption(attachOption())
    .addOption(jsonOption())
    .action(async (argv: string[], flags: Flags) => {
      if (argv[0] === "") throw new UsageError("The command is empty. Give one after --.");
      refuseAlteredArguments();
      const options = jobOptionsOf(flags);
      if (flags.envFile)
        options.env = await readEnvFiles(flags.envFile, { overrides: options.env, onSlowPipe: tellSlowPipe });
      const shell = flags.pipefail ? "pipefail" : options.shell;
      await withMonitor(async (monitor) => {
        const detachKey = flags.attach ? await prepareToAttach(monitor) : undefined;
        const job = {
          ...options,
          ...(await callerInput(options)),
          command: argv,
          shell,
          project: projectNamed(options.project ?? undefined),
          env: options.on ? options.env : mergeVariables(process.env, options.env ?? {}),
        };
        if (flags.each !== undefined) return runForEachLine(monitor, flags.each, job, flags.json);
        const session = await monitor.run(job).catch((error: unknown) => {
          throw shell ? error : withShellHint(error, argv);
        });
        if (detachKey) return attachTo(monitor, session, { detachKey });
        const waits = (options.ready || options.port) && !flags.follow && !session.schedule;
        await announce(monitor, waits ? await awaitReady(monitor, session) : session, flags);
      });
    });

/** A minute's silence looks like a hang, so a person is told what the wait is for. */
async function awaitReady(monitor: Monitor, session: Session): Promise<Session> {
  const note = `Waiting for ${title(session)} to be ready. Ctrl-C leaves it running.`;
  const timer = setTimeout(() => isTerminal() && tell(note), 2_000);
  return monitor.awaitReady(session.id).finally(() => clearTimeout(timer));
}

/** A quoted command line is taken for the name of a program, which then is not found. */
function withShellHint(error: unknown, [program = ""]: string[]): unknown {
  if (!(error instanceof Error)) return error;
  const { startError } = error as Partial<SupervisorError>;
  const notFound = startError?.step === "exec" && startError.code === "ENOENT";
  if (notFound && /[\s|;&=]/.test(program)) error.message += " For a shell line, add --shell.";
  return error;
}

/** Node replaces bytes that are not UTF-8, and a job must never get other arguments, variables or checks than it was given. */
export function refuseAlteredArguments(): void {
  const [altered] = process.argv.some((word) => word.includes("\ufffd")) ? findInvalidUtf8("cmdline") : [];
  if (altered) {
    throw new UsageError(
      `The argument "${altered}" is not UTF-8, so it cannot be passed exactly. Use --shell with a pattern.`,
    );
  }
}

/** Prints a job that has just started, or follows it to its end. */
export async function announce(
  monitor: Monitor,
  started: Session,
  flags: Pick<Flags, "follow" | "json">,
): Promise<void> {
  const doesNotRunNow = started.outcome === "not-started" || started.nextRunAt !== null;
  if (!flags.json && (started.unrestored || started.confined || (!flags.follow && doesNotRunNow)))
    tell(summary(started));
  if (!flags.follow) return flags.json ? printJson(started) : printLines([started.id]);
  const printSession = (session: Session) => printLines([jsonText({ type: "session", ...session })]);
  const interrupted = await untilInterrupted(async (signal) => {
    if (flags.json) await printSession(started);
    else if (started.state === "queued" || started.nomad) tell(summary(started));
    else if (started.outcome !== "not-started") tell(`${title(started)}: started.`);
    await (flags.json ? printJsonLines : printText)(await monitor.log(started.id, { onIncomplete: tellIncomplete }), {
      follow: true,
      signal,
    });
    signal.throwIfAborted();
    const ended = await monitor.wait(started.id, { signal });
    process.exitCode = exitCodeOfSession(ended);
    if (flags.json) return printSession(ended);
    tell(summary(ended));
    tellNextAttempt(ended);
  });
  if (interrupted === undefined) return;
  tell(`No longer following. The job was not stopped: \`lifesign stop ${started.id}\` does that.`);
  process.exitCode = interrupted;
}
