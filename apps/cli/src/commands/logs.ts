import type { Log } from "@lifesign/logs";
import type { Monitor } from "@lifesign/monitor";
import { Option } from "commander";
import { tellNextAttempt } from "../attempts.js";
import { command, projectOption, queueOption, REF } from "../command.js";
import { EXIT, UsageError } from "../exit.js";
import { untilInterrupted } from "../interrupt.js";
import { type MergeFlags, printMergedLogs } from "../merged-logs.js";
import { withMonitor } from "../open.js";
import { tell } from "../output.js";
import { moment, pattern, wholeNumber } from "../parse.js";
import { printJsonLines, printRaw, printText, printTimed, tellIncomplete } from "../present/log.js";
import { summary, title } from "../present/status.js";
import { withInstanceNames } from "../project/instances.js";

type Flags = MergeFlags & { raw?: boolean };

type Print = (log: Log, signal?: AbortSignal) => Promise<void>;

/** A log whose counters cannot be read has just been printed, with whatever there was to say of that. */
function isEmpty(log: Log): boolean {
  try {
    return log.stats().writtenBytes === 0;
  } catch (error) {
    if (error instanceof Error && "code" in error) return false;
    throw error;
  }
}

export const logs = () =>
  command("logs", "print the output of a job, of several or of this project, or an agent's conversation", [
    "logs --follow",
    "logs web api",
    "logs --queue builds --grep error",
    "logs web --tail 50 --follow",
    "logs web --since 10m --grep 'error|warn'",
    "logs backup --raw --stream stdout > backup.tar",
  ])
    .argument("[ref...]", `${REF[1]}; several are merged by time, and none means this project's jobs`)
    .addOption(projectOption("in place of refs: this project's jobs"))
    .addOption(queueOption("in place of refs: this queue's jobs"))
    .addOption(new Option("--raw", "the exact bytes; gaps are reported on stderr").conflicts(["grep", "json"]))
    .addOption(new Option("--stream <stream>", "only this stream").choices(["stdout", "stderr"]))
    .option("-n, --tail <lines>", "only the last lines; with --grep, the last matches", wholeNumber)
    .option("--since <time>", "only what was written since a duration ago (10m) or an ISO 8601 time", moment)
    .option("--grep <pattern>", "only lines that match a JavaScript regular expression", pattern)
    .option("-f, --follow", "go on printing until no more can come")
    .option("-F, --follow-name", "follow across restarts and new jobs of the same name, until Ctrl-C")
    .addOption(
      new Option("-t, --timestamps", "begin each line with the time at which it was written").conflicts([
        "raw",
        "json",
      ]),
    )
    .option("--json", "print one JSON object for each line or gap")
    .action((given: string[], flags: Flags) =>
      withMonitor(async (monitor) => {
        const refs = await withInstanceNames(monitor, given);
        const { raw, json, timestamps, project, queue, followName, ...options } = flags;
        const [ref, ...more] = refs;
        if (ref !== undefined && (project ?? queue) !== undefined)
          throw new UsageError("Name sessions, or give --project or --queue, but not both.");
        if (ref === undefined || more.length > 0 || followName) {
          if (raw) throw new UsageError("--raw prints one attempt of one session. Name it, and leave out -F.");
          return printMergedLogs(monitor, refs, { ...flags, onIncomplete });
        }
        if (timestamps && (await monitor.get(ref)).logFile)
          throw new UsageError("A tracked file does not record when each line was written, so it has no timestamps.");
        const format = raw ? printRaw : json ? printJsonLines : timestamps ? printTimed : printText;
        const print: Print = (log, signal) => format(log, { ...options, signal });
        return options.follow ? follow(monitor, ref, print) : printSoFar(monitor, ref, print);
      }),
    );

function onIncomplete(why: string): void {
  tellIncomplete(why);
  process.exitCode = EXIT.cannotTell;
}

async function printSoFar(monitor: Monitor, ref: string, print: Print): Promise<void> {
  const log = await monitor.log(ref, { onIncomplete });
  await print(log);
  if (!isEmpty(log)) return;
  const session = await monitor.get(ref);
  // Between the attempts of a crash loop, a name is that of one that has not run.
  const earlier = (ref === session.name || !session.id.startsWith(ref)) && (await monitor.previousAttempt(session));
  if (earlier) {
    tell(`${title(session)} has not run, so this is the attempt before it, ${earlier.id}.`);
    return print(await monitor.log(earlier.id, { onIncomplete }));
  }
  // To a person, no output at all looks like a fault.
  if (process.stderr.isTTY) tell(`No output. ${summary(session)}`);
}

async function follow(monitor: Monitor, ref: string, print: Print): Promise<void> {
  const followed = await monitor.get(ref);
  const earlier = await monitor.previousAttempt(followed);
  if (earlier) tell(`${title(followed)} has not run. \`lifesign logs ${earlier.id}\` prints the attempt before it.`);
  const interrupted = await untilInterrupted(async (signal) => {
    await print(await monitor.log(followed.id, { onIncomplete }), signal);
    signal.throwIfAborted();
    // The log closes just before the result is recorded, or long before it if the keeper was killed.
    const session = await monitor.wait(followed.id, { timeoutMs: 1_000, signal });
    if (session.state !== "ended" || process.stderr.isTTY) tell(summary(session));
    tellNextAttempt(session);
  });
  if (interrupted !== undefined) process.exitCode = interrupted;
}
