import { isWebAddress } from "@lifesign/format";
import type { PolicyOptions } from "@lifesign/monitor";
import { type Command, InvalidArgumentError, Option } from "commander";
import { UsageError } from "../exit.js";
import { between, duration, filled, pattern, size, wholeNumber } from "../parse.js";

export interface PolicyFlags {
  readyPort?: number;
  readyHttp?: string;
  readyLog?: RegExp;
  readyCmd?: string;
  readyTimeout?: number;
  restart?: "on-failure" | "always";
  maxRestarts?: number;
  restartDelay?: number;
  queue?: string;
  after?: string[];
  maxMemory?: number;
}

function webAddress(text: string): string {
  if (isWebAddress(text)) return text;
  throw new InvalidArgumentError("Give a URL such as http://localhost:3000/health.");
}

export const maxMemoryOption = () =>
  new Option("--max-memory <size>", "stop it when its whole tree uses more than this").argParser(
    between(size, "1MB", "100000GB"),
  );

export function addPolicyFlags(command: Command): Command {
  return command
    .optionsGroup("Return only once it is ready (all must pass; all but --ready-log start the daemon):")
    .option("--ready-port <port>", "a process of the job listens on this TCP port", between(wholeNumber, "1", "65535"))
    .option("--ready-http <url>", "this URL answers with a status below 400", webAddress)
    .option("--ready-log <pattern>", "a line of its output matches", pattern)
    .option("--ready-cmd <line>", "this shell line exits with 0", filled)
    .option("--ready-timeout <duration>", "give up after this long (default: 1m)", between(duration, "1ms", "7d"))
    .optionsGroup("When to run it (these start the daemon):")
    .option("--queue <name>", "wait for a place in this queue; see `lifesign queue`", filled)
    .option("--after <ref>", "run only once this session has succeeded; repeatable", (ref, earlier: string[] = []) => [
      ...earlier,
      filled(ref),
    ])
    .addOption(new Option("--restart <when>", "start it again when it ends").choices(["on-failure", "always"]))
    .option(
      "--max-restarts <count>",
      "give up after this many in a row (default: 10)",
      between(wholeNumber, "1", "1000000"),
    )
    .option(
      "--restart-delay <duration>",
      "the first wait, which doubles up to 1m (default: 1s)",
      between(duration, "1ms", "1d"),
    );
}

export function policyOf(flags: PolicyFlags): PolicyOptions {
  const checks = { port: flags.readyPort, http: flags.readyHttp, log: flags.readyLog?.source, cmd: flags.readyCmd };
  const checked = Object.values(checks).some((check) => check !== undefined);
  if (!checked && flags.readyTimeout !== undefined)
    throw new UsageError("--ready-timeout needs a check, such as --ready-port.");
  if (!flags.restart && (flags.maxRestarts ?? flags.restartDelay))
    throw new UsageError("--max-restarts and --restart-delay need --restart.");
  return {
    ready: checked ? { ...checks, timeoutMs: flags.readyTimeout } : undefined,
    restart: flags.restart && { policy: flags.restart, max: flags.maxRestarts, delayMs: flags.restartDelay },
    queue: flags.queue,
    after: flags.after,
    maxMemoryBytes: flags.maxMemory,
  };
}
