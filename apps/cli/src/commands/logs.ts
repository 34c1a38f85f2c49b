import type { LineOptions, Log } from "@lifesign/logs";
import { Option } from "commander";
import { attemptBefore, tellNextAttempts } from "../attempts.js";
import { command, REF } from "../command.js";
import { EXIT } from "../exit.js";
import { untilInterrupted } from "../interrupt.js";
import { withMonitor } from "../open.js";
import { tell } from "../output.js";
import { moment, pattern, wholeNumber } from "../parse.js";
import { printJsonLines, printRaw, printText, printTimed, tellIncomplete } from "../present/log.js";
import { summary, title } from "../present/status.js";

type Flags = Pick<LineOptions, "stream" | "tail" | "since" | "grep" | "follow"> & {
  raw?: boolean;
  json?: boolean;
  timestamps?: boolean;
};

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
  command("logs", "print a session's output as readable text", [
    "logs web --tail 50 --follow",
    "logs web --since 10m --grep 'error|warn'",
    "logs backup --raw --stream stdout > backup.tar",
  ])
    .argument(...REF)
    .addOption(new Option("--raw", "the exact bytes; gaps are reported on stderr").conflicts(["grep", "json"]))
    .addOption(new Option("--stream <stream>", "only this stream").choices(["stdout", "stderr"]))
    .option("-n, --tail <lines>", "only the last lines; with --grep, the last matches", wholeNumber)
    .option("--since <time>", "only what was written since a duration ago (10m) or an ISO 8601 time", moment)
    .option("--grep <pattern>", "only lines that match a JavaScript regular expression", pattern)
    .option("-f, --follow", "go on printing until no more can come")
    .addOption(
      new Option("-t, --timestamps", "begin each line with the time at which it was written").conflicts([
        "raw",
        "json",
      ]),
    )
    .option("--json", "print one JSON object for each line or gap")
    .action((ref: string, { raw, json, timestamps, ...options }: Flags) =>
      withMonitor(async (monitor) => {
        const print = raw ? printRaw : json ? printJsonLines : timestamps ? printTimed : printText;
        const onIncomplete = (why: string) => {
          tellIncomplete(why);
          process.exitCode = EXIT.cannotTell;
        };
        if (!options.follow) {
          const log = await monitor.log(ref, { onIncomplete });
          await print(log, options);
          if (!isEmpty(log)) return;
          const session = await monitor.get(ref);
          // Between the attempts of a crash loop, the name is that of one that has not run.
          const earlier = session.name === ref && (await attemptBefore(monitor, session));
          if (earlier) {
            tell(`${title(session)} has not run, so this is the attempt before it, ${earlier.id}.`);
            await print(await monitor.log(earlier.id, { onIncomplete }), options);
            // To a person, no output at all looks like a fault.
          } else if (process.stderr.isTTY) tell(`No output. ${summary(session)}`);
          return;
        }
        const followed = await monitor.get(ref);
        const { id } = followed;
        const earlier = await attemptBefore(monitor, followed);
        if (earlier)
          tell(`${title(followed)} has not run. \`lifesign logs ${earlier.id}\` prints the attempt before it.`);
        const interrupted = await untilInterrupted(async (signal) => {
          await print(await monitor.log(id, { onIncomplete }), { ...options, signal });
          signal.throwIfAborted();
          // The log closes just before the result is recorded, or long before it if the keeper was killed.
          const session = await monitor.wait(id, { timeoutMs: 1_000, signal });
          if (session.state !== "ended" || process.stderr.isTTY) tell(summary(session));
          await tellNextAttempts(monitor, [session]);
        });
        if (interrupted !== undefined) process.exitCode = interrupted;
      }),
    );
