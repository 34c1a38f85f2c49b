import { checkOptions, checkValue, defaultOf } from "@lifesign/internal/job-options/check";
import { keysOf } from "@lifesign/internal/job-options/entries";
import { JOB_OPTIONS } from "@lifesign/internal/job-options/table";
import type { Agree, Disagreement, OptionsOf } from "@lifesign/internal/job-options/types";
import { readOwnConditions } from "@lifesign/internal/process-conditions";
import { resolveLikeShell } from "@lifesign/internal/shell-folder";
import { isSystemError } from "@lifesign/internal/system-error";
import { mergeVariables, variableOf } from "@lifesign/internal/variables";
import { invalid, invalidName } from "./errors.js";
import { type Conditions, problemWithConditions } from "./files/conditions.js";
import { refuseInexactLaunch } from "./files/exact-launch.js";
import { type InputOptions, prepareInput } from "./files/input.js";
import type { Job } from "./files/intent.js";
import type { Launch } from "./files/launch.js";
import type { TerminalSize } from "./files/marks.js";
import { type StopSettings, stopSignalOf } from "./files/stop-settings.js";
import { platform } from "./platform/current.js";
import { refuseUnknown } from "./unknown-options.js";

export interface JobOptions extends StopSettings {
  name?: string | null;
  project?: string | null;
  owner?: string | null;
  labels?: Record<string, string>;
  /** Stops the job when it has run this long. */
  timeoutMs?: number | null;
  /** The time between SIGTERM and SIGKILL. The default is 2,500. */
  graceMs?: number;
  /** The cap on the log's size on disk. The default is 64 MB. */
  maxLogBytes?: number;
  /** Lets the job run until its last process ends, instead of stopping what the command leaves behind. */
  keepChildren?: boolean;
}

export interface StartOptions extends JobOptions, InputOptions {
  /** The program and its arguments, passed exactly. No shell reads them. */
  command: readonly string[];
  cwd?: string;
  /** The job's whole environment. The default is this process's. */
  env?: Readonly<Record<string, string | undefined>>;
  /** The command's umask, niceness and resource limits. What is left out is this process's own. */
  conditions?: Partial<Conditions>;
  /**
   * Awaited before `onIntent`, while the keeper waits and disk space is reserved for the rest of the start. It is the
   * moment to stop a job that this one replaces. `releaseSpace` frees that space early. If it rejects, nothing starts.
   */
  beforeStart?: (releaseSpace: () => void) => Promise<void>;
  /** From `prepare`. However often a start with one id is tried, at most one is committed. Try one at a time. */
  id?: string;
  /** Called just before the start is committed, to record it elsewhere too. If it throws, nothing starts. */
  onIntent?: (job: Job) => void;
}

export type FollowsTable = Agree<Disagreement<Omit<JobOptions, "labels"> & InputOptions, OptionsOf<"job">>>;

export const DEFAULT_GRACE_MS = defaultOf(JOB_OPTIONS.graceMs);
const MAX_LABEL_BYTES = 1024 * 1024;
const MAX_LAUNCH_BYTES = 4 * 1024 * 1024;

export function wholeNumber(option: string, value: number, least: number, most: number): number {
  if (Number.isInteger(value) && value >= least && value <= most) return value;
  throw invalidName(`${option} must be a whole number from ${least} to ${most}, not ${value}`);
}

export function checkGrace(graceMs: number): number {
  checkValue("graceMs", JOB_OPTIONS.graceMs, graceMs, invalid);
  return graceMs;
}

export function checkSize(size: TerminalSize): TerminalSize {
  checkValue("size", JOB_OPTIONS.size, size ?? null, invalid);
  return size;
}

/** What a start takes besides the options in the table. */
const OWN_KEYS: Record<Exclude<keyof StartOptions, keyof OptionsOf>, true> = {
  id: true,
  onIntent: true,
  labels: true,
  conditions: true,
  beforeStart: true,
};

function refuseStopSettings(settings: StopSettings): void {
  const advice = "A stop sends Ctrl-Break to the whole job, and ends it by force after the grace.";
  if (stopSignalOf(settings) !== "SIGTERM")
    throw invalid("Windows has no signals, so a job cannot have a stop signal", advice);
  if (settings.stopScope === "main") throw invalid("Windows cannot ask a job's main process alone to end", advice);
}

/** Fills in the defaults, and refuses what a keeper could not do. */
export function checkJobOptions(options: JobOptions): Required<Omit<JobOptions, keyof StopSettings>> & StopSettings {
  refuseUnknown("A job", options, [...keysOf("launch", "job"), ...Object.keys(OWN_KEYS)]);
  const labels = options.labels ?? {};
  if (Object.values(labels).some((value) => typeof value !== "string")) throw invalid("each label must be text");
  if (Buffer.byteLength(JSON.stringify(labels)) > MAX_LABEL_BYTES) throw invalid("a job's labels are limited to 1 MB");
  const unset = { name: null, project: null, owner: null, timeoutMs: null, keepChildren: false };
  const { tty: _tty, size: _size, stdin: _stdin, input: _input, ...checked } = checkOptions("job", options, invalid);
  if (!platform.hasSignals) refuseStopSettings(checked);
  return { ...unset, labels, ...checked };
}

/** For options that `checkJobOptions` has passed. */
export function checkInputOptions(options: InputOptions, cwd: string): InputOptions {
  if (options.input != null) refuseUnknown("input", options.input, ["file", "copy", "text", "base64"]);
  return prepareInput(checkOptions("job", options, invalid), cwd);
}

function absolute(cwd: string): string {
  if (typeof cwd !== "string") throw invalid("the working folder must be a path");
  try {
    return resolveLikeShell(cwd);
  } catch (error) {
    if (!isSystemError(error, "ENOENT")) throw error;
    throw invalid("the current folder no longer exists", "Change to another, or give the job an absolute one.");
  }
}

export function checkLaunch(options: StartOptions): Launch {
  const { command } = options;
  if (!Array.isArray(command) || !command[0] || command.some((word) => typeof word !== "string")) {
    throw invalid('the command must be a program followed by its arguments, such as ["npm", "test"]');
  }
  const cwd = absolute(options.cwd ?? ".");
  const given = Object.entries(mergeVariables(platform.requiredVariables(), options.env ?? process.env));
  const env: Record<string, string> = Object.fromEntries(given.map(([key, value]) => [key, String(value)]));
  if (Object.keys(env).some((key) => key === "" || key.includes("="))) {
    throw invalid('the name of an environment variable cannot be empty or hold "="');
  }
  // Programs that believe PWD would otherwise work in the caller's folder.
  if (env.PWD !== undefined && options.cwd !== undefined) env.PWD = cwd;
  // Python would otherwise hold its output back while that goes to a pipe, and lose it at a stop.
  if (variableOf(env, "PYTHONUNBUFFERED") === undefined) env.PYTHONUNBUFFERED = "1";
  if (options.tty && (!env.TERM || env.TERM === "dumb")) env.TERM = "xterm-256color";

  const everything = [cwd, ...command, ...Object.entries(env).flat()].join("");
  if (everything.includes("\0")) throw invalid("a command, its folder and its environment cannot hold a NUL character");
  if (Buffer.byteLength(everything) > MAX_LAUNCH_BYTES)
    throw invalid("a command and its environment are limited to 4 MB");
  const launch = { cwd, command: [...command], env };
  refuseInexactLaunch(launch);
  platform.commandLineFields?.(command, cwd, env);
  return launch;
}

export function checkConditions({ conditions: given = {} }: StartOptions): Conditions {
  if (typeof given !== "object" || given === null) throw invalid("a job's conditions must be an object");
  const own = readOwnConditions();
  const { umask = own.umask, nice = own.nice, limits } = given;
  const problem = problemWithConditions({ ...given, umask, nice, limits: { ...limits } });
  if (problem) throw invalid(problem);
  if (!platform.hasSignals && (umask !== own.umask || Object.keys(limits ?? {}).length > 0))
    throw invalid("Windows has no umask and no resource limits", "Of a job's conditions, only nice can be set.");
  return { umask, nice, limits: { ...own.limits, ...limits } };
}

/** A start with every default filled in, as plain data. It holds the environment, so keep it private. */
export interface PreparedStart
  extends Launch,
    Required<Omit<JobOptions, keyof StopSettings>>,
    StopSettings,
    InputOptions {
  id: string;
  /** Absent in a start that an earlier release prepared. */
  conditions?: Conditions;
}
