import { lstatSync } from "node:fs";
import { fieldsOf } from "../json-lines.js";
import type { SetupOptions, SetupPlan } from "../types.js";
import { checkCommand } from "./plan.js";
import { jsonServerList, tomlServerList } from "./server-list.js";
import { readSettings } from "./settings-file.js";
import type { SetupSpec } from "./spec.js";

/** The program and the arguments in a server's entry. */
function argvOf(entry: unknown): string[] {
  const { command, args } = fieldsOf(entry);
  return [command, args].flat().filter((word) => typeof word === "string");
}

/** A server that the user registered under the same name is theirs. So are the arguments that they added to ours. */
export function planMcpSetup({ mcp, folder }: SetupSpec, options: SetupOptions): SetupPlan {
  checkCommand(options);
  const { env, command, remove } = options;
  const file = mcp.file(folder(env), env);
  const before = readSettings(file);
  const { key = "mcpServers", server = (command, args) => ({ command, args }) } = mcp;
  const open = (text: string) =>
    file.endsWith(".toml") ? tomlServerList(text, file, key) : jsonServerList(text, file, key, mcp);
  const plan = (after: string | null, ...notes: string[]) => ({ file, before, after, notes });
  // A file without the name has nothing to remove, even if it cannot be parsed.
  if (remove && !before?.includes("lifesign")) return plan(before);

  const list = open(before ?? "");
  const argv = argvOf(list.entry);
  const isCurrent = command.every((word, index) => argv[index] === word);
  const isOurs = isCurrent || argv.some((word) => /[/\\]lifesign[/\\]hook\.(sh|cjs)$/.test(word));
  if (list.entry !== undefined && !isOurs)
    return plan(before, 'The server named "lifesign" there was not registered by lifesign, and is left as it is.');
  if (list.entry !== undefined && isCurrent && !remove) return plan(before);
  if (remove && list.entry === undefined) return plan(before);

  const without = list.entry === undefined ? (before ?? "") : list.remove();
  if (remove) {
    const blank = file.endsWith(".toml") ? "" : "{}\n";
    // A file that held only our server goes with it, unless the user keeps it elsewhere and links to it.
    return plan(without || (lstatSync(file).isSymbolicLink() ? blank : null));
  }
  const [program = "", ...args] = command;
  return plan(open(without).add(server(program, [...args, "mcp"])), "The agent connects to it at its next start.");
}
