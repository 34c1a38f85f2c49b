// A keeper's command line and its one-line answer, which docs/keeper.md describes. They have a version of their own,
// apart from the job's files. Version 1 has seven positional arguments. Version 2 adds optional `key=value` ones, and
// its answer lists the keeper's capabilities.
import { SMALLEST_CAP_BYTES } from "@lifesign/logs";
import type { JobSettings } from "./intent.js";

const NEWEST_VERSION = 2;
const POSITIONALS = "FOLDER TIMEOUT_MS GRACE_MS MAX_LOG_BYTES KEEP_CHILDREN OOM_COUNTER";

export const USAGE = `usage: lifesign-keeper 1 ${POSITIONALS}
       lifesign-keeper 2 ${POSITIONALS} [KEY=VALUE...]`;

export interface KeeperArguments {
  folder: string;
  settings: JobSettings;
  oomCounter: string | null;
  /** The `key=value` arguments, in order. */
  optional: [key: string, value: string][];
}

/** Uses version 1 unless there are optional arguments, so that a keeper of an older release still serves most jobs. */
export function formatArguments({ folder, settings, oomCounter, optional }: KeeperArguments): string[] {
  const { timeoutMs, graceMs, maxLogBytes, keepChildren } = settings;
  const version = optional.length > 0 ? 2 : 1;
  const positional = [version, folder, timeoutMs ?? 0, graceMs, maxLogBytes, +keepChildren, oomCounter ?? ""];
  return [...positional.map(String), ...optional.map((entry) => entry.join("="))];
}

/** Accepts every version up to the newest. Gives undefined for arguments that fit none. */
export function parseArguments(args: string[]): (KeeperArguments & { version: number }) | undefined {
  const [versionText = "", folder = "", timeout = "", grace = "", maxLog = "", keepChildren, oomCounter, ...rest] =
    args;
  const version = Number(versionText);
  if (!/^[1-9]$/.test(versionText) || version > NEWEST_VERSION || oomCounter === undefined) return undefined;
  if (![timeout, grace, maxLog].every((text) => /^\d{1,15}$/.test(text))) return undefined;
  if (Number(maxLog) < SMALLEST_CAP_BYTES) return undefined;
  if (rest.some((argument) => version === 1 || argument.indexOf("=") < 1)) return undefined;
  const settings = {
    timeoutMs: Number(timeout) || null,
    graceMs: Number(grace),
    maxLogBytes: Number(maxLog),
    keepChildren: keepChildren === "1",
  };
  const optional = rest.map((argument): [string, string] => {
    const at = argument.indexOf("=");
    return [argument.slice(0, at), argument.slice(at + 1)];
  });
  return { version, folder, settings, oomCounter: oomCounter || null, optional };
}

export function formatReadyAnswer(version: number, capabilities: readonly string[]): string {
  return version === 1 ? "ready" : ["ready", ...capabilities].join(" ");
}

export interface ReadyAnswer {
  /** What the keeper says that it can do. Empty unless it was given optional arguments. */
  capabilities: string[];
  /** The keeper's PID, if it is not the process that was spawned. */
  pid: number | undefined;
  /** The keeper could not leave its starter's Job Object. */
  confined: boolean;
}

/** Undefined for any answer but `ready`. */
export function parseReadyAnswer(answer: string): ReadyAnswer | undefined {
  const [first, ...words] = answer.split(" ");
  if (first !== "ready") return undefined;
  const pid = / pid=(\d+)/.exec(answer)?.[1];
  const capabilities = words.filter((word) => word !== `pid=${pid}` && word !== "confined");
  return { capabilities, pid: pid ? Number(pid) : undefined, confined: words.includes("confined") };
}
