import { existsSync, realpathSync } from "node:fs";
import { isAbsolute, join, resolve } from "node:path";
import { refreshHookScript } from "@lifesign/agents";
import { realPath } from "@lifesign/internal/real-path";
import { checkoutOf, type Monitor, type MonitorOptions, openMonitor, projectOf } from "@lifesign/monitor";
import { serviceKey } from "@lifesign/project";
import { currentCaller } from "./caller.js";
import { requireDaemon } from "./daemon.js";
import { UsageError } from "./exit.js";
import { thisInstallation } from "./installation.js";
import { packageFolder } from "./installed.js";

/** The supervisor's code is bundled into this program, but its keepers stay in its own package. */
export function keeperDirectory(): string {
  return (
    process.env.LIFESIGN_KEEPER_DIR ||
    join(realpathSync.native(packageFolder("@lifesign/supervisor")), "dist", "keeper")
  );
}

export async function withMonitor<T>(use: (monitor: Monitor) => Promise<T>, options?: MonitorOptions): Promise<T> {
  refreshHookScript(thisInstallation());
  const monitor = openMonitor({
    ensureDaemon: () => requireDaemon(undefined, { onDemand: true }),
    keeperDirectory: keeperDirectory(),
    findAgents: true,
    caller: currentCaller(),
    keyForName: (name) => serviceKey(name),
    ...options,
  });
  try {
    return await use(monitor);
  } finally {
    monitor.close();
  }
}

/** A project is any text. A relative path such as `.` stands for the project that holds that folder. */
export function projectNamed(given: string | undefined): string | undefined {
  // $PWD may lead through a link, and a shell's completion adds a slash to a folder.
  if (given && isAbsolute(given)) return existsSync(given) ? realPath(given) : resolve(given);
  if (given === undefined || !/^\.\.?([/\\]|$)/.test(given)) return given;
  const folder = existsSync(given) ? realPath(given) : resolve(given);
  return projectOf(folder) ?? folder;
}

/** Any folder of any of a repository's work trees stands for the repository. */
export function repositoryNamed(given: string | undefined): string | undefined {
  if (given === undefined) return undefined;
  const checkout = existsSync(given) && checkoutOf(given);
  if (checkout) return checkout.repository;
  // A bare repository is no work tree, and one that was deleted may still have sessions.
  if (isAbsolute(given)) return given;
  throw new UsageError(`${given} is not a folder of a git repository. Give --repository a path, or . for this one.`);
}

/** A sentence to add when nothing matched. A project's last folder matches only if a session has that project. */
export const projectHint = (project: string | undefined) =>
  project && !isAbsolute(project) ? " For a git project, give --project its path, or . for this one." : "";
