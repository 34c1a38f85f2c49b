import { DEFAULT_CAP_BYTES, LARGEST_CAP_BYTES, SMALLEST_CAP_BYTES } from "@lifesign/logs";
import { invalid } from "../errors.js";

export interface JobOptions {
  /** The program and its arguments, passed exactly. */
  command: readonly string[];
  name?: string | null;
  /** An absolute path on the node. The default is the task's own folder there. */
  cwd?: string;
  /** Added to what Nomad gives each task. Nothing of this process's environment is sent. */
  env?: Readonly<Record<string, string | undefined>>;
  /** What to reserve: MHz and bytes. The defaults are Nomad's, 100 MHz and 300 MB. */
  cpuMhz?: number;
  memoryBytes?: number;
  /** The name of the node that it must run on. */
  node?: string;
  /** The time between SIGTERM and SIGKILL. The default is 2,500. */
  graceMs?: number;
  /** The cap on the copy of its log. The default is 64 MB. */
  maxLogBytes?: number;
  /** Its node stops each run that lasts this long, with SIGTERM and, after the grace, SIGKILL. */
  timeoutMs?: number | null;
  /** Has Nomad start it again, in a new allocation. The wait is at least 5 s, and doubles up to a minute. */
  restart?: { policy: "on-failure" | "always"; max: number; delayMs: number };
  /** Has Nomad launch it at these times, unless the run before is still going. `cron` is in Nomad's own syntax. */
  schedule?: { cron: string; timezone: string };
}

/** One of the runs of a job that Nomad restarts or schedules. Take it from a sighting, and treat it as opaque. */
export interface Position {
  /** The schedule's first launch past the Raft index `after`. It has made `count` others before. */
  launch: { after: number; count: number; id: string | null };
  /** That job's first allocation past the Raft index `after`, which replaces the allocation `previous`. */
  attempt: { after: number; previous: string | null; id: string | null };
}

/** All that is needed to find a job again. It is plain data without secrets: keep it. */
export interface Job {
  /** Twelve hex digits. Nomad's id for the job is `lifesign-` and these. */
  id: string;
  /** Tells the cluster from any other that may later have its address. */
  clusterKeys: string[];
  /** The job's place in the cluster's history. Null until Nomad has confirmed that it has the job. */
  index: number | null;
  graceMs: number;
  maxLogBytes: number;
  timeoutMs?: number;
  /** Nomad starts it again when it ends. */
  restarts?: boolean;
  /** Nomad launches it on a schedule. */
  scheduled?: boolean;
  /** With either of those: which run is meant. The default is the first. */
  position?: Position;
}

export const PREFIX = "lifesign-";
/** The name of the one group, and of its one task. */
export const TASK = "job";

export const isJobId = (text: string) => /^[0-9a-f]{12}$/.test(text);

export function nomadIdOf(id: string): string {
  if (!isJobId(id)) throw invalid(`${JSON.stringify(id)} is not the id of a job`);
  return PREFIX + id;
}

/** Nomad names each launch of a schedule after its job, with this and the time in seconds. */
export const LAUNCH_INFIX = "/periodic-";

/** Variables that dash or bash would refuse or change, and the launcher's own. */
const SHELL_VARIABLES =
  /^(_|E?UID|PPID|GROUPS|OPTIND|S?RANDOM|(EPOCH)?SECONDS|EPOCHREALTIME|LINENO|SHLVL|FUNCNAME|HISTCMD|DIRSTACK|PIPESTATUS|SHELLOPTS|BASH(OPTS|PID|_(?!ENV$)\w+)|lifesign_(dir|step))$/;

const DAY_MS = 86_400_000;
export const TEN_YEARS_MS = 3_650 * DAY_MS;
const MB = 2 ** 20;
const MAX_LAUNCH_BYTES = 256 * 1024;

function wholeNumber(option: string, value: number, least: number, most: number): number {
  if (Number.isInteger(value) && value >= least && value <= most) return value;
  throw invalid(`${option} must be a whole number from ${least} to ${most}, not ${value}`);
}

export const checkGrace = (graceMs: number) => wholeNumber("graceMs", graceMs, 0, DAY_MS);

function label(option: string, value: string | null | undefined): string | null {
  if (value == null) return null;
  if (typeof value === "string" && value.length > 0 && value.length <= 256) return value;
  throw invalid(`the ${option} must be text of 1 to 256 characters`);
}

function checkLaunch({ command, cwd, env: given = {} }: JobOptions) {
  if (!Array.isArray(command) || !command[0] || command.some((word) => typeof word !== "string"))
    throw invalid('the command must be a program followed by its arguments, such as ["npm", "test"]');
  if (command[0].startsWith("-")) throw invalid(`a program's name cannot begin with "-"`, `Write ./${command[0]}.`);
  if (cwd !== undefined && (typeof cwd !== "string" || !cwd.startsWith("/")))
    throw invalid(`the working folder is on the node, so it must be an absolute path, not "${cwd}"`);
  const env = Object.entries(given).flatMap(([name, value]) =>
    value === undefined ? [] : { name, value: `${value}` },
  );
  const odd = env.find(({ name }) => !/^[a-z_]\w*$/i.test(name));
  if (odd) throw invalid(`on Nomad, the name of a variable has only letters, digits and _, unlike "${odd.name}"`);
  const taken = env.find(({ name }) => SHELL_VARIABLES.test(name));
  if (taken) throw invalid(`a job on Nomad starts through sh, which keeps the variable ${taken.name} for itself`);
  const everything = [cwd, ...command, ...env.flatMap(Object.values)].join(" ");
  if (/[\0\p{Cs}]/u.test(everything))
    throw invalid("a command, its folder and its environment cannot hold a NUL character or a lone surrogate");
  if (Buffer.byteLength(everything) > MAX_LAUNCH_BYTES)
    throw invalid(`on Nomad, a command and its environment are limited to ${MAX_LAUNCH_BYTES / 1024} kB`);
  return { command: [...command] as string[], cwd: cwd ?? null, env };
}

function checkRepeats({ restart, schedule }: JobOptions) {
  if (restart) {
    if (restart.policy !== "on-failure" && restart.policy !== "always")
      throw invalid('the restart policy must be "on-failure" or "always"');
    wholeNumber("restart.max", restart.max, 1, 1_000_000);
    wholeNumber("restart.delayMs", restart.delayMs, 0, DAY_MS);
  }
  if (schedule && restart?.policy === "always")
    throw invalid('a job with a schedule can be restarted "on-failure", but not "always"');
  return { restart, schedule };
}

/** Fills in the defaults, and refuses what Nomad could not do. */
export function checkOptions(options: JobOptions) {
  const node = label("node", options.node);
  if (node?.includes("${")) throw invalid(`"${node}" is not the name of a node`);
  return {
    ...checkLaunch(options),
    ...checkRepeats(options),
    timeoutMs: options.timeoutMs == null ? undefined : wholeNumber("timeoutMs", options.timeoutMs, 1, TEN_YEARS_MS),
    name: label("name", options.name),
    node,
    cpuMhz: wholeNumber("cpuMhz", options.cpuMhz ?? 100, 1, 10_000_000),
    memoryMb: Math.ceil(wholeNumber("memoryBytes", options.memoryBytes ?? 300 * MB, 10 * MB, 2 ** 47) / MB),
    graceMs: checkGrace(options.graceMs ?? 2_500),
    maxLogBytes: wholeNumber(
      "maxLogBytes",
      options.maxLogBytes ?? DEFAULT_CAP_BYTES,
      SMALLEST_CAP_BYTES,
      LARGEST_CAP_BYTES,
    ),
  };
}

export type CheckedOptions = ReturnType<typeof checkOptions>;

/** The options that bear on how Nomad's records of a job are read. */
export function traitsOf({ graceMs, maxLogBytes, timeoutMs, restart, schedule }: CheckedOptions) {
  return {
    graceMs,
    maxLogBytes,
    ...(timeoutMs !== undefined && { timeoutMs }),
    ...(restart && { restarts: true }),
    ...(schedule && { scheduled: true }),
  };
}
