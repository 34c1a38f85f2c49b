import { type ChildProcess, type SpawnOptions, spawn } from "node:child_process";
import { dirname, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { nodeFlagsForFetch } from "@lifesign/internal/address-space";
import * as z from "zod/mini";
import { ControlError } from "./errors.js";
import { daemonFiles, type HomeOption, readJson } from "./files.js";

export interface ProgramOptions extends HomeOption {
  /** The path or file URL of `@lifesign/daemon/package.json`. */
  daemonPackage: string;
  /** The daemon's environment. The default is this process's. */
  env?: NodeJS.ProcessEnv;
  /** The port to insist on. By default it takes the one that it had last, or else any. */
  port?: number;
}

/** Keepers leave a process of this name out of the tree of the job that started it. */
export const TITLE = "lifesign-daemon";

export function programOf({ daemonPackage, port }: ProgramOptions): {
  version: string;
  script: string;
  args: string[];
} {
  const path = daemonPackage.startsWith("file:") ? fileURLToPath(daemonPackage) : daemonPackage;
  const manifest = readJson(path, z.object({ version: z.string(), main: z.string() }));
  if (!manifest) throw new ControlError("INVALID_OPTION", `${path} is not the package.json of @lifesign/daemon.`);
  const script = resolve(dirname(path), manifest.main);
  return { version: manifest.version, script, args: [script, ...(port === undefined ? [] : ["--port", String(port)])] };
}

/** Tells the daemon how it was started. Unset in the foreground and under a service manager. */
export const START_VARIABLE = "LIFESIGN_DAEMON_START";

/** `on-demand`: a command needed a daemon. `background`: the user asked for one. */
export type StartMode = "on-demand" | "background";

/** Variables that tie a process to its caller's job, or change how Node runs. They are meant for the caller's programs. */
const CALLERS_OWN = /^(LIFESIGN_JOB$|NODE_|UV_|LD_PRELOAD$|DYLD_INSERT_LIBRARIES$)/;
/** The daemon needs these to reach the servers that the user reaches. */
const NETWORK_SETTINGS = ["NODE_EXTRA_CA_CERTS", "NODE_USE_SYSTEM_CA", "NODE_USE_ENV_PROXY"];

/** Node's arguments for the daemon, and the options of its process. */
export function daemonCommand(options: ProgramOptions, mode?: StartMode) {
  const variables = Object.entries(options.env ?? process.env);
  const kept = variables.filter(([name]) => !CALLERS_OWN.test(name) || NETWORK_SETTINGS.includes(name));
  const env = {
    ...Object.fromEntries(kept),
    [START_VARIABLE]: mode,
    LIFESIGN_HOME: daemonFiles(options).home,
    ...(process.versions.electron && { ELECTRON_RUN_AS_NODE: "1" }),
  };
  return { args: [...nodeFlagsForFetch(), ...programOf(options).args], cwd: "/", env };
}

export function spawnDaemon(
  options: ProgramOptions,
  how: Pick<SpawnOptions, "stdio" | "detached">,
  mode?: StartMode,
): ChildProcess {
  const { args, cwd, env } = daemonCommand(options, mode);
  return spawn(process.execPath, args, { ...how, argv0: TITLE, cwd, env, windowsHide: true });
}
