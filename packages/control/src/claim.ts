import { rmSync } from "node:fs";
import { createProbe } from "@lifesign/probe";
import { takeLock } from "@lifesign/store";
import { makePrivateFolder } from "@lifesign/windows";
import { type Discovery, daemonFiles, type HomeOption, writePrivately } from "./files.js";

/** The right to be a state folder's one daemon. */
export interface Claim {
  /** Tells clients where the daemon serves. */
  publish(details: Omit<Discovery, "process">): void;
  /** False once the lock file has been deleted, when the daemon must end. */
  isCurrent(): boolean;
  release(): void;
}

/** For the daemon itself. Undefined if another one holds the lock. */
export function claimHome(options: HomeOption = {}): Claim | undefined {
  const files = daemonFiles(options);
  // Its files hold tokens, so its folder is private even in a state folder that is not.
  for (const path of [files.home, files.folder]) makePrivateFolder(path);
  const lock = takeLock(files.lock);
  if (!lock) return undefined;
  rmSync(files.discovery, { force: true });
  return {
    publish: (details) =>
      writePrivately(files.discovery, JSON.stringify({ ...details, process: createProbe().self() })),
    isCurrent: lock.isCurrent,
    release() {
      if (lock.isCurrent()) rmSync(files.discovery, { force: true });
      lock.release();
    },
  };
}
