import { mkdtempSync, rmSync, statSync } from "node:fs";
import { resolve } from "node:path";

/** @import { JobLog } from "../types.js" */

/** An empty home, and the environment that every tool and floor gets. */
export function cleanHome() {
  const home = mkdtempSync(resolve("home-"));
  return { home, env: { PATH: process.env.PATH ?? "", HOME: home, LANG: "C.UTF-8" } };
}

/** A log that is a plain file, as the peers and the floor leave in their homes. @type {(path: string) => JobLog} */
export const plainLog = (path) => ({
  print: ["cat", path],
  size: () => statSync(path).size,
  discard: async () => rmSync(path),
});
