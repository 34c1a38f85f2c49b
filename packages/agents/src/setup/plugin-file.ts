import { parseLine } from "../json-lines.js";
import type { PluginFormat, SetupSpec } from "./spec.js";

const headerOf = ({ kind }: SetupSpec) => `// Written by \`lifesign setup ${kind}\`, which replaces any edits.`;

/** What each plugin begins with. It runs inside the agent, where a throw can block a tool and output would spoil the screen. */
const PRELUDE = `
import { spawn } from "node:child_process";

const deliveries = new Set();
let lastStamp = 0;

// Each event is sent at once, because a queue would be lost at exit. The stamps give the order.
function deliver(fields, time = Date.now()) {
  lastStamp = Math.max(lastStamp + 1, time);
  const child = spawn(hook.argv[0], hook.argv.slice(1), { stdio: ["pipe", "ignore", "ignore"], timeout: 5000 });
  const delivery = new Promise((resolve) => child.on("error", resolve).on("exit", resolve));
  deliveries.add(delivery);
  delivery.then(() => deliveries.delete(delivery));
  child.stdin.on("error", () => {});
  child.stdin.end(JSON.stringify({ at: lastStamp, pid: process.pid, ...fields }));
}

const guarded = (handler) => async (...args) => {
  try {
    await handler(...args);
  } catch {
    // A monitor must never harm the agent.
  }
};
`;

export const pluginSource = (spec: SetupSpec, { plugin }: PluginFormat, argv: string[]) =>
  `${headerOf(spec)}\nconst hook = ${JSON.stringify({ argv })};\n${PRELUDE}${plugin}`;

/** The argv that a plugin of ours runs. Undefined for anyone else's file. */
export function pluginArgv(spec: SetupSpec, source: string): string[] | undefined {
  if (!source.includes(headerOf(spec))) return undefined;
  const { argv } = parseLine(/^const hook = (.*);\r?$/m.exec(source)?.[1] ?? "");
  return Array.isArray(argv) ? argv.map(String) : [];
}
