import type { JSONPath } from "jsonc-parser";
import type { Fields } from "../json-lines.js";
import type { AgentKind, Environment } from "../types.js";
import type { JsonDialect } from "./json-document.js";

/** How an agent lists hooks in a JSON file: `{"hooks": {EVENT: [{"hooks": [HANDLER]}]}}`. */
export interface HookFormat extends JsonDialect {
  events: string[];
  handler(command: string): Fields;
  /** Handlers stand directly in an event's list, and are told the event as an argument. */
  flat?: boolean;
  /** What a new file holds besides its hooks. */
  blank?: Fields;
}

/** For an agent that loads JavaScript in place of running hooks. */
export interface PluginFormat {
  /** The plugin's source. It may use `deliver`, `deliveries` and `guarded`, which plugin-file.ts puts before it. */
  plugin: string;
}

/** Where an agent lists its MCP servers. */
export interface McpFormat extends JsonDialect {
  /** The path of the file, given the settings folder. One that ends in `.toml` is TOML, and any other is JSON. */
  file(folder: string, env: Environment): string;
  /** The key of the servers. The default is `mcpServers`. */
  key?: string;
  /** A server's entry. The default is `{command, args}`. */
  server?(command: string, args: string[]): Fields;
}

/** Where one agent's hooks are installed, and how to tell whether it will run them. */
export interface SetupSpec {
  kind: AgentKind;
  folder(env: Environment): string;
  file: string;
  format: HookFormat | PluginFormat;
  /** Why the agent would not run hooks that are in place, given the file's content and the settings folder. */
  switchedOff?(settings: Fields, folder: string): string | false;
  /** Whether the agent has yet to be told to trust one of these hooks. */
  unapproved?(hooks: JSONPath[], folder: string): boolean;
  notes: string[];
  mcp: McpFormat;
}
