import { type ChildProcess, type SpawnOptions, spawn } from "node:child_process";
import { dirname, resolve } from "node:path";
import { fileURLToPath } from "node:url";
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

export function programOf({ daemonPackage, port }: ProgramOptions): { version: string; args: string[] } {
  const path = daemonPackage.startsWith("file:") ? fileURLToPath(daemonPackage) : daemonPackage;
  const manifest = readJson(path, z.object({ version: z.string(), main: z.string() }));
  if (!manifest) throw new ControlError("INVALID_OPTION", `${path} is not the package.json of @lifesign/daemon.`);
  const script = resolve(dirname(path), manifest.main);
  return { version: manifest.version, args: [script, ...(port === undefined ? [] : ["--port", String(port)])] };
}

export function spawnDaemon(options: ProgramOptions, how: Pick<SpawnOptions, "stdio" | "detached">): ChildProcess {
  const { LIFESIGN_JOB: _, ...env } = options.env ?? process.env;
  return spawn(process.execPath, programOf(options).args, {
    ...how,
    argv0: TITLE,
    cwd: "/",
    windowsHide: true,
    env: {
      ...env,
      LIFESIGN_HOME: daemonFiles(options).home,
      ...(process.versions.electron && { ELECTRON_RUN_AS_NODE: "1" }),
    },
  });
}
