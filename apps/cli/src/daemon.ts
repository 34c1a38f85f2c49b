import { realpathSync } from "node:fs";
import { join } from "node:path";
import { compareDaemon, ensureDaemon, type RunningDaemon, type StartOptions } from "@lifesign/control";
import manifest from "../package.json" with { type: "json" };
import { packageFolder } from "./installed.js";
import { tell } from "./output.js";

export function startOptions(port?: number): StartOptions {
  return { port, daemonPackage: realpathSync(join(packageFolder("@lifesign/daemon"), "package.json")) };
}

/** Makes sure that a daemon serves, and says so if its version needed mending or cannot be mended. */
export async function requireDaemon(port?: number, { onDemand = false } = {}): Promise<RunningDaemon> {
  const options = startOptions(port);
  const daemon = await ensureDaemon({ ...options, onDemand });
  if (daemon.replaced) {
    const successor = daemon.replaced === daemon.version ? "a later build" : daemon.version;
    tell(`Replaced the daemon of version ${daemon.replaced} with ${successor}. Jobs were not touched.`);
  }
  if (compareDaemon(daemon.version, options) === "newer") tell(versionAdvice("newer", daemon.version));
  return daemon;
}

export function versionAdvice(order: "older" | "newer", version: string): string {
  const advice =
    order === "older"
      ? "`lifesign daemon start` replaces it, and leaves jobs alone"
      : "It stays as it is: upgrade this command";
  const build = version === manifest.version ? "a build of " : "";
  return `The daemon is ${build}version ${version}, which is ${order} than this command. ${advice}.`;
}
