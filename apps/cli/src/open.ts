import { createRequire } from "node:module";
import { dirname, join, resolve } from "node:path";
import type { Monitor } from "@lifesign/monitor";
import { requireDaemon } from "./daemon.js";

/** The supervisor's code is bundled into this program, but its keepers stay in its own package. */
function keeperDirectory(): string {
  const manifest = createRequire(import.meta.url).resolve("@lifesign/supervisor/package.json");
  return process.env.LIFESIGN_KEEPER_DIR || join(dirname(manifest), "dist", "keeper");
}

/** The monitor is loaded only here, so that help and usage errors do without it. */
export async function withMonitor<T>(use: (monitor: Monitor) => Promise<T>): Promise<T> {
  const { openMonitor } = await import("@lifesign/monitor");
  const monitor = openMonitor({ ensureDaemon: () => requireDaemon(), keeperDirectory: keeperDirectory() });
  try {
    return await use(monitor);
  } finally {
    monitor.close();
  }
}

/** A project is any text. A relative path such as `.` stands for the project that holds that folder. */
export async function projectNamed(given: string | undefined): Promise<string | undefined> {
  // A shell's completion adds a slash to a folder.
  if (given?.startsWith("/")) return given.replace(/(?<=[^/])\/+$/, "");
  if (given === undefined || !/^\.\.?(\/|$)/.test(given)) return given;
  const { projectOf } = await import("@lifesign/monitor");
  return projectOf(given) ?? resolve(given);
}
