import { statSync } from "node:fs";
import { dirname, join } from "node:path";
import * as z from "zod/mini";
import { type Discovery, readJson } from "./files.js";

/** Tells apart two builds of the daemon that have the same version, as those from a git checkout do. */
type Build = NonNullable<Discovery["build"]>;

/** Reads the `build.json` beside the daemon's script. Undefined for the first release, which has none. */
export function readBuild(script: string): Build | undefined {
  const path = join(dirname(script), "build.json");
  const digest = readJson(path, z.object({ digest: z.string() }))?.digest;
  // Package managers and `cp -a` can backdate a file's mtime, but not its ctime.
  const installedAt = statSync(path, { throwIfNoEntry: false })?.ctimeMs;
  return digest === undefined || installedAt === undefined ? undefined : { digest, installedAt };
}

/** The build that was installed last wins, so that two installations do not take turns at replacing each other's daemon. */
export function supersedes(installed: Build | undefined, running: Build | undefined): boolean {
  if (!installed) return false;
  return !running || (installed.digest !== running.digest && installed.installedAt > running.installedAt);
}
