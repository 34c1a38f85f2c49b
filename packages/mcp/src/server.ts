import { shellFolder } from "@lifesign/internal/shell-folder";
import type { Monitor } from "@lifesign/monitor";
import { McpServer } from "@modelcontextprotocol/server";
import manifest from "../package.json" with { type: "json" };
import { Owners } from "./ownership.js";
import { logs } from "./tools/logs.js";
import { restart } from "./tools/restart.js";
import { run } from "./tools/run.js";
import { ls, show } from "./tools/sessions.js";
import { stop } from "./tools/stop.js";
import { peek, send } from "./tools/terminal.js";
import { wait } from "./tools/wait.js";

export interface McpOptions {
  /** The owner of its jobs. The default is the agent session that it runs within, or else a new one for this server. */
  owner?: string;
  /** Lets the agent stop and restart any job, not only its own. */
  stopAny?: boolean;
  /** The folder and environment that jobs start from. The defaults are this process's. */
  cwd?: string;
  env?: Readonly<Record<string, string | undefined>>;
}

const TOOLS = [run, ls, show, logs, wait, stop, restart, peek, send];

const INSTRUCTIONS =
  "Use lifesign for commands that run long or never end, such as dev servers, watchers and slow builds. Look in `ls` before starting a server, since it may already run. Use `wait` instead of sleeping or polling. Jobs outlive this conversation, so stop those that are no longer needed.";

/** An MCP server on a monitor, for any of the SDK's transports. Closing it leaves the monitor open and jobs running. */
export function createMcpServer(monitor: Monitor, options: McpOptions = {}): McpServer {
  const { owner, stopAny = false, cwd = shellFolder(), env = process.env } = options;
  const server = new McpServer({ name: "lifesign", version: manifest.version }, { instructions: INSTRUCTIONS });
  const shared = { monitor, owners: new Owners(monitor, owner), stopAny, cwd, env };
  for (const register of TOOLS) register(server, shared);
  return server;
}
