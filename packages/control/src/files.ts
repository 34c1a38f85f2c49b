import { readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { retryWhileBusy } from "@lifesign/internal/busy-file";
import { identitySchema } from "@lifesign/internal/identity";
import { isSystemError } from "@lifesign/internal/system-error";
import { defaultHome } from "@lifesign/settings";
import * as z from "zod/mini";

export interface HomeOption {
  /** The state folder. The default is LIFESIGN_HOME, or else the platform's state directory. */
  home?: string;
}

/** Where a state folder's daemon keeps its files. */
export function daemonFiles(options: HomeOption = {}) {
  const home = resolve(options.home ?? defaultHome());
  const folder = join(home, "daemon");
  return {
    home,
    folder,
    lock: join(folder, "lock"),
    discovery: join(folder, "discovery.json"),
    memory: join(folder, "memory.json"),
    dashboardToken: join(folder, "dashboard-token.json"),
    signInPage: join(folder, "sign-in.html"),
    log: join(folder, "daemon.log"),
  };
}

/** Replaces a file in one step with one that only its owner can read. */
export function writePrivately(path: string, text: string): void {
  const draft = `${path}.${process.pid}.draft`;
  try {
    writeFileSync(draft, text, { mode: 0o600 });
    retryWhileBusy(() => renameSync(draft, path));
  } catch (error) {
    // Node's message for a failed write names no file.
    if (!isSystemError(error)) throw error;
    const advice = "Check its folder and the disk's free space.";
    throw Object.assign(error, { advice, message: `Cannot write ${path} (${error.code}). ${advice}` });
  } finally {
    rmSync(draft, { force: true });
  }
}

/** Undefined if the file is missing, or is not what the schema describes. */
export function readJson<T>(path: string, schema: z.ZodMiniType<T>): T | undefined {
  try {
    return schema.safeParse(JSON.parse(readFileSync(path, "utf8"))).data;
  } catch (error) {
    if (error instanceof SyntaxError || isSystemError(error, "ENOENT")) return undefined;
    throw error;
  }
}

/** Every version reads this file to stop every other, so fields may only be added. */
export const discoverySchema = z.object({
  version: z.string(),
  build: z.optional(z.object({ digest: z.string(), installedAt: z.number() })),
  port: z.int().check(z.minimum(1), z.maximum(65_535)),
  token: z.string(),
  process: identitySchema.check(z.refine(({ pid }) => pid > 0)),
});

export type Discovery = z.infer<typeof discoverySchema>;
