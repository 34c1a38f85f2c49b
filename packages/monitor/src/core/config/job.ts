import { isWebAddress, parseDuration, parseSize } from "@lifesign/format";
import * as z from "zod/mini";
import { between, isPattern } from "../policy.js";
import type { RunOptions } from "../run-options.js";
import { duration, size } from "./values.js";

const setting = <Value extends z.core.$ZodType>(value: Value, description: string) =>
  z.optional(value).check(z.describe(description));

function within(value: typeof duration, least: string, most: string) {
  const parse = value === duration ? parseDuration : parseSize;
  const fits = (amount: number) => amount >= (parse(least) ?? 0) && amount <= (parse(most) ?? 0);
  return value.check(z.refine(fits, `must be from ${least} to ${most}`));
}

const text = z.string("must be text in quotes").check(z.regex(/\S/, "cannot be empty"));

/** The flags of `lifesign run` that shape a job, as the keys of a file or of a tool's input. */
export const jobSettings = {
  readyPort: setting(between(1, 65_535), "Ready once it listens on this TCP port."),
  readyHttp: setting(
    text.check(z.refine(isWebAddress, 'must be a URL, such as "http://localhost:3000/health"')),
    "Ready once this URL answers with a status below 400.",
  ),
  readyLog: setting(
    text.check(z.refine(isPattern, "must be a JavaScript regular expression")),
    "Ready once a line of its output matches this JavaScript regular expression.",
  ),
  readyCmd: setting(text, "Ready once this shell line exits with 0."),
  readyTimeout: setting(within(duration, "1ms", "7d"), 'How long it may take to be ready. Default "60s".'),
  restart: setting(
    z.enum(["on-failure", "always"], 'must be "on-failure" or "always"'),
    "When to start it again after it has ended. A requested stop stays stopped.",
  ),
  maxRestarts: setting(between(1, 1_000_000), "How many restarts in a row there may be. Default 10."),
  restartDelay: setting(
    within(duration, "1ms", "1d"),
    'The wait before the first restart, which doubles up to a minute. Default "1s".',
  ),
  maxMemory: setting(within(size, "1MB", "100000GB"), 'Stop it if its processes together use more, such as "2GB".'),
  maxLog: setting(within(size, "64kB", "64GB"), 'The cap on its log, which keeps head and tail. Default "64MB".'),
  grace: setting(within(duration, "0s", "1d"), 'The time between SIGTERM and SIGKILL. Default "2.5s".'),
  timeout: setting(within(duration, "1ms", "3650d"), 'Stop it after this long, such as "10m".'),
  keepChildren: setting(
    z.boolean("must be true or false"),
    "Run until its last process ends. By default, what the command leaves behind is stopped.",
  ),
};

export type JobSettings = z.infer<z.ZodMiniObject<typeof jobSettings>>;

function readinessOf({ readyPort: port, readyHttp: http, readyLog: log, readyCmd: cmd, readyTimeout }: JobSettings) {
  return (port ?? http ?? log ?? cmd) === undefined ? undefined : { port, http, log, cmd, timeoutMs: readyTimeout };
}

/** Refuses a setting that would do nothing without another. */
export const noIdleSettings = z.superRefine((settings: JobSettings, context) => {
  const needs = (key: keyof JobSettings, met: unknown, what: string) => {
    if (settings[key] !== undefined && !met)
      context.addIssue({ code: "custom", path: [key], message: `needs ${what}` });
  };
  needs("readyTimeout", readinessOf(settings), "readyPort, readyHttp, readyLog or readyCmd");
  needs("maxRestarts", settings.restart, "restart");
  needs("restartDelay", settings.restart, "restart");
});

/** The settings as `run` takes them. */
export function runOptionsOf(settings: JobSettings): Partial<RunOptions> {
  const { restart: policy, maxRestarts: max, restartDelay: delayMs } = settings;
  return {
    ready: readinessOf(settings),
    restart: policy && { policy, max, delayMs },
    maxMemoryBytes: settings.maxMemory,
    maxLogBytes: settings.maxLog,
    graceMs: settings.grace,
    timeoutMs: settings.timeout,
    keepChildren: settings.keepChildren,
  };
}
