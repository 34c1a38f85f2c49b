import { isUtf8 } from "node:buffer";
import { existsSync, readFileSync } from "node:fs";
import type { Monitor, Session } from "@lifesign/monitor";
import type { SupervisorError } from "@lifesign/supervisor";
import { tellNextAttempt } from "../attempts.js";
import {
  command,
  graceOption,
  jsonOption,
  keyOption,
  nameOption,
  onOption,
  ownerOption,
  projectOption,
} from "../command.js";
import { exitCodeOfSession, UsageError } from "../exit.js";
import { untilInterrupted } from "../interrupt.js";
import { projectNamed, withMonitor } from "../open.js";
import { jsonText, printJson, printLines, tell } from "../output.js";
import { between, duration, filled, size, variable, wholeNumber } from "../parse.js";
import { printJsonLines, printText, tellIncomplete } from "../present/log.js";
import { summary, title } from "../present/status.js";
import { isTerminal } from "../stdio.js";
import { addPolicyFlags, maxMemoryOption, type PolicyFlags, policyOf } from "./policy-flags.js";

interface Flags extends PolicyFlags {
  ifNotRunning?: boolean;
  name?: string;
  cwd?: string;
  env?: Record<string, string>;
  project?: string;
  owner?: string;
  stopWithOwner?: boolean;
  for?: string;
  key?: string;
  timeout?: number;
  grace?: number;
  maxLog?: number;
  keepChildren?: boolean;
  shell?: boolean;
  pipefail?: boolean;
  on?: "nomad";
  cpu?: number;
  memory?: number;
  node?: string;
  follow?: boolean;
  json?: boolean;
}

const withJobFlags = () =>
  command("run", "start a command in the background, and print its id once it runs", [
    "run --name web -- npm run dev",
    "run --name api --ready-port 8080 --restart on-failure -- ./server",
    "run --queue builds --after lint -- make",
    "run --on nomad --cpu 2000 --memory 4GB -- /opt/bin/train",
    "run --follow --timeout 10m -- npm test",
    "run --shell --pipefail -- 'make 2>&1 | tee build.log'",
  ])
    .usage("[options] -- <command...>")
    .argument("<command...>", "the program and its arguments, passed exactly")
    .passThroughOptions()
    .optionsGroup("What to run:")
    .option("--cwd <folder>", "its working folder (default: this one)", filled)
    .option("--env <NAME=value>", "add to the environment that it gets from this shell; repeatable", variable)
    .option("--shell", "give the command to sh as one line; the result is that of the line's last command")
    .option("--pipefail", "as --shell, with bash, so that a failure anywhere in a pipeline counts")
    .optionsGroup("How to find it:")
    .addOption(nameOption())
    .option("--if-not-running", "if a live session has that name, print its id and start nothing")
    .addOption(projectOption("its project (default: the git root of its folder)"))
    .addOption(ownerOption("who it belongs to (default: the agent session that starts it)"))
    .option("--for <ref>", "a session that counts as working while this job runs", filled)
    .optionsGroup("Limits:")
    .addOption(keyOption())
    .option("--timeout <duration>", "stop it after this long", between(duration, "1ms", "3650d"))
    .addOption(graceOption("2.5s"))
    .option(
      "--max-log <size>",
      "cap on its log, which keeps head and tail (default: 64MB)",
      between(size, "64kB", "64GB"),
    )
    .addOption(maxMemoryOption())
    .option("--keep-children", "run until its last process ends, instead of stopping what it leaves")
    .option("--stop-with-owner", "stop it when the session that owns it ends; starts the daemon");

export const run = () =>
  addPolicyFlags(withJobFlags())
    .optionsGroup("Where to run it:")
    .addOption(onOption("submit it to the cluster at NOMAD_ADDR; of this environment, only --env is sent"))
    .option("--cpu <MHz>", "CPU to reserve there (default: 100)", between(wholeNumber, "1", "10000000"))
    .option("--memory <size>", "memory to reserve there (default: 300MB)", between(size, "10MB", "100000GB"))
    .option("--node <name>", "the node that it must run on", filled)
    .optionsGroup("Output:")
    .option("-f, --follow", "stream its output and exit as `wait` does; Ctrl-C leaves it running")
    .addOption(jsonOption())
    .action(async (argv: string[], flags: Flags) => {
      if (argv[0] === "") throw new UsageError("The command is empty. Give one after --.");
      refuseAlteredArguments(argv);
      const { name, cwd, owner, keepChildren, stopWithOwner } = flags;
      const { on, cpu: cpuMhz, memory: memoryBytes, node } = flags;
      if (!on && (cpuMhz ?? memoryBytes ?? node)) throw new UsageError("--cpu, --memory and --node need --on nomad.");
      const policy = policyOf(flags);
      await withMonitor(async (monitor) => {
        const session = await monitor
          .run({
            ...{ command: argv, name, cwd, owner, keepChildren, stopWithOwner, for: flags.for, key: flags.key },
            ...policy,
            ifNotRunning: flags.ifNotRunning,
            project: projectNamed(flags.project),
            ...{ on, cpuMhz, memoryBytes, node },
            env: on ? flags.env : { ...process.env, ...flags.env },
            timeoutMs: flags.timeout,
            graceMs: flags.grace,
            maxLogBytes: flags.maxLog,
            shell: flags.pipefail ? "pipefail" : flags.shell,
          })
          .catch((error: unknown) => {
            throw flags.shell || flags.pipefail ? error : withShellHint(error, argv);
          });
        await announce(monitor, policy.ready && !flags.follow ? await awaitReady(monitor, session) : session, flags);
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

/** Node replaces bytes that are not UTF-8, and a job must never get other arguments than it was given. */
function refuseAlteredArguments(argv: string[]): void {
  const altered = argv.find((word) => word.includes("\ufffd"));
  if (altered && existsSync("/proc/self/cmdline") && !isUtf8(readFileSync("/proc/self/cmdline"))) {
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
  if (!flags.follow && !flags.json && started.outcome === "not-started") tell(summary(started));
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
