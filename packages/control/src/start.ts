import type { ChildProcess } from "node:child_process";
import { closeSync, fstatSync, mkdirSync, openSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { isSystemError } from "@lifesign/internal/system-error";
import { makePrivateFolder } from "@lifesign/windows";
import { compareVersions } from "compare-versions";
import { type Started, startInBackground } from "./background.js";
import { readBuild, supersedes } from "./build.js";
import { ControlError } from "./errors.js";
import { daemonFiles } from "./files.js";
import { findDaemon } from "./find.js";
import { type ProgramOptions, programOf, spawnDaemon } from "./program.js";
import { stopRestrictedDaemon } from "./restricted.js";
import { type DaemonStatus, daemonStatus, type StatusOptions } from "./status.js";
import { endDaemon, stopDaemon } from "./stop.js";

export type StartOptions = ProgramOptions & StatusOptions;

export interface EnsureOptions extends StartOptions {
  /**
   * The daemon is wanted for a job, not for its own sake. One that is started so gives way to a later caller whose
   * niceness or hard limits it could not give to a job.
   */
  onDemand?: boolean;
}

export type RunningDaemon = Extract<DaemonStatus, { state: "running" }> & {
  /** Whether this call started it. */
  started: boolean;
  /** The version of an older daemon that this call stopped. */
  replaced: string | null;
};

const START_MS = 30_000;
/** One that is shutting down also holds the lock in silence, for a moment. */
const SILENCE_MS = 2_000;

/**
 * Whether the daemon is older than the one in `daemonPackage`, the same or newer. Where the versions are equal, a running
 * daemon is older if it is another build that was installed earlier.
 */
export function compareDaemon(version: string, options: ProgramOptions): "older" | "same" | "newer" {
  const program = programOf(options);
  const order = compareVersions(version, program.version);
  if (order !== 0) return order < 0 ? "older" : "newer";
  const found = findDaemon(options);
  const running = found.held && found.discovery?.version === version && found.discovery;
  return running && supersedes(readBuild(program.script), running.build) ? "older" : "same";
}

/** The identity of the daemon that holds the lock, if it has this PID. */
function holderWithPid(pid: number, options: StatusOptions) {
  const found = findDaemon(options);
  return found.held && found.discovery?.process.pid === pid ? found.discovery.process : undefined;
}

function launch(options: EnsureOptions): { daemon: Started; failure(): ControlError } {
  const { home, folder, log } = daemonFiles(options);
  const failed = (cause: string) => new ControlError("DAEMON_START_FAILED", `The daemon did not start: ${cause}`);
  let output: number | undefined;
  try {
    for (const path of [home, folder]) makePrivateFolder(path);
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    output = openSync(log, "a", 0o600);
    const from = fstatSync(output).size;
    const daemon = startInBackground(options, options.onDemand ? "on-demand" : "background", output);
    const said = () =>
      readFileSync(log)
        .subarray(from)
        .toString()
        .trim()
        .replace(/^\S+Z /gm, "")
        .slice(0, 1000);
    return {
      daemon,
      failure: () => failed(daemon.spawnError ?? (said() || `it ended without a word in ${log}. Is the disk full?`)),
    };
  } catch (error) {
    throw isSystemError(error) ? failed(`${error.message}.`) : error;
  } finally {
    if (output !== undefined) closeSync(output);
  }
}

/**
 * Resolves once a daemon serves, starting one if need be. An older one is replaced, a newer one is left to serve, and
 * one that holds the lock without answering is never replaced: that is `CANNOT_TELL`. Jobs are never touched.
 */
export async function ensureDaemon(options: EnsureOptions): Promise<RunningDaemon> {
  await stopRestrictedDaemon(options);
  let launched: ReturnType<typeof launch> | undefined;
  let replaced: string | null = null;
  let silentSince: number | undefined;
  for (const deadline = performance.now() + START_MS; ; await sleep(25)) {
    // Read first, so that a child that ends during the look is not taken to have ended before it.
    const ended = launched?.daemon.ended;
    const askedAt = performance.now();
    const status = await daemonStatus(options);
    const current = status.state === "running" && compareDaemon(status.version, options) !== "older";
    // The comparison may have been with a successor, if another caller has replaced the daemon since it answered.
    const answered = status.state === "running" ? holderWithPid(status.pid, options) : undefined;
    if (current && answered) {
      return { ...status, started: status.pid === launched?.daemon.pid, replaced };
    }
    // One that this call has just started may be slow to answer, and gets the whole time.
    const isSilent = status.state === "unknown" && status.pid !== null && status.pid !== launched?.daemon.pid;
    silentSince = isSilent ? (silentSince ?? askedAt) : undefined;
    if (performance.now() > (silentSince === undefined ? deadline : silentSince + SILENCE_MS)) {
      throw new ControlError(
        "CANNOT_TELL",
        `Cannot tell whether the daemon works. ${status.reason} \`lifesign daemon restart\` replaces it.`,
      );
    }
    if (status.state === "running") {
      if (answered) await endDaemon(answered, options);
      if (!current) replaced = status.version;
    }
    if (status.state !== "stopped" || (launched && !ended)) continue;
    // Exit code 0 means that it lost the lock to another, which has gone since.
    if (launched && ended !== "cleanly") throw launched.failure();
    launched = launch(options);
  }
}

/** Stops the daemon and starts it again. A newer one is refused, with `DAEMON_NEWER`. */
export async function restartDaemon(options: StartOptions): Promise<RunningDaemon> {
  const found = findDaemon(options);
  const version = found.held ? found.discovery?.version : undefined;
  if (version && compareDaemon(version, options) === "newer") {
    throw new ControlError(
      "DAEMON_NEWER",
      `The daemon is version ${version}, and a restart would put ${programOf(options).version} in its place. Upgrade, or run \`lifesign daemon stop\` first.`,
    );
  }
  await stopDaemon(options);
  return ensureDaemon(options);
}

/** Runs the daemon as a child that writes to this process's output. Throws `DAEMON_RUNNING` if there is one. */
export function startInForeground(options: StartOptions): ChildProcess {
  if (findDaemon(options).held) {
    throw new ControlError(
      "DAEMON_RUNNING",
      `A daemon already holds ${daemonFiles(options).home}. \`lifesign daemon stop\` ends it.`,
    );
  }
  return spawnDaemon(options, { stdio: ["ignore", "inherit", "inherit"] });
}
