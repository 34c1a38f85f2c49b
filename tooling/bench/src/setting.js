import { spawnSync } from "node:child_process";
import { availableParallelism, cpus, loadavg, release, totalmem } from "node:os";
import { openSupervisor } from "@lifesign/supervisor";
import { output } from "./command.js";
import { installedPeers, openTool } from "./tools/index.js";
import { CLI, ROOT } from "./tools/lifesign.js";

/** @import { Setting } from "./types.js" */

/** @returns {Promise<Setting>} */
export async function readSetting() {
  const load = loadavg()[0] ?? 0;
  /** @type {Record<string, string>} */
  const versions = {};
  const commands = [["lifesign", [CLI, "--version"]], ...installedPeers().map(({ name, version }) => [name, version])];
  for (const [name, command] of /** @type {[string, string[]][]} */ (commands)) {
    const text = await output(command, openTool(name).env);
    versions[name] = text.match(/\d+\.\d+\.\d+/g)?.at(-1) ?? "of unknown version";
  }
  const git = spawnSync("git", ["describe", "--always", "--dirty"], { cwd: ROOT, encoding: "utf8" });
  if (git.status === 0) versions.lifesign += ` (${git.stdout.trim()})`;
  const { kind: keeper } = await openSupervisor({ directory: "jobs" }).checkKeeper();
  const memory = `${Math.round(totalmem() / 2 ** 30)} GiB`;
  const hardware = `${availableParallelism()} cores of ${cpus()[0]?.model}, ${memory}, Linux ${release()}`;
  return { versions, keeper, hardware, load };
}
