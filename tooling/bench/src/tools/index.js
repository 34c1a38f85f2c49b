import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { openLifesign } from "./lifesign.js";
import { openPm2 } from "./pm2.js";
import { openPueue } from "./pueue.js";
import { openTaskSpooler } from "./task-spooler.js";

/** @import { Tool } from "../types.js" */

export const PEERS = [
  { name: "pm2", version: ["pm2", "--version"], open: openPm2 },
  { name: "pueue", version: ["pueue", "--version"], open: openPueue },
  { name: "task-spooler", version: ["tsp", "-V"], open: openTaskSpooler },
];

/** @param {string} program */
export const isInstalled = (program) =>
  (process.env.PATH?.split(delimiter) ?? []).some((folder) => existsSync(join(folder, program)));

export const installedPeers = () => PEERS.filter(({ version: [program = ""] }) => isInstalled(program));

/** @type {(name: string) => Tool} */
export const openTool = (name) => (PEERS.find((peer) => peer.name === name)?.open ?? openLifesign)();

/** Each installed peer, with its daemon serving. */
export async function startPeers() {
  /** @type {Record<string, Tool>} */
  const tools = Object.fromEntries(installedPeers().map(({ name, open }) => [name, open()]));
  for (const tool of Object.values(tools)) await tool.startDaemon();
  return tools;
}
