import { parseLine } from "../json-lines.js";

const HEADER = "// Written by `lifesign setup opencode`, which replaces any edits.\n";

/** It runs inside OpenCode, where a throw can block a tool and output would spoil the screen. */
const BODY = `
import { spawn } from "node:child_process";

export const Lifesign = async ({ directory }) => {
  const parents = new Map();
  const errors = new Map();
  const open = new Set();
  const busy = new Set();
  const deliveries = new Set();
  let at = 0;

  const rootOf = (id) => (parents.has(id) ? rootOf(parents.get(id)) : id);

  // Each event is sent at once, because a queue would be lost at exit. The stamps give the order.
  function send(event, sessionID, fields) {
    if (!sessionID) return;
    at = Math.max(at + 1, Date.now());
    const rootID = parents.has(sessionID) ? rootOf(sessionID) : undefined;
    open.add(rootID ?? sessionID);
    const child = spawn(hook.argv[0], hook.argv.slice(1), { stdio: ["pipe", "ignore", "ignore"], timeout: 5000 });
    const delivery = new Promise((resolve) => child.on("error", resolve).on("exit", resolve));
    deliveries.add(delivery);
    delivery.then(() => deliveries.delete(delivery));
    child.stdin.on("error", () => {});
    child.stdin.end(JSON.stringify({ event, sessionID, rootID, at, pid: process.pid, cwd: directory, ...fields }));
  }

  function onEvent({ event: { type, properties } }) {
    const id = properties.sessionID ?? properties.info?.id;
    if (type.startsWith("session.") && properties.info?.parentID) parents.set(id, properties.info.parentID);
    if (type === "session.created" || /^(permission|question)\\.(asked|replied|rejected)$/.test(type)) {
      send(type, id, { detail: properties.permission });
    } else if (type === "session.error") {
      errors.set(id, { error: properties.error?.name, detail: properties.error?.data?.message });
    } else if (type === "session.idle" && busy.delete(id)) {
      send(type, id, errors.get(id));
      errors.delete(id);
    } else if (type === "session.deleted" && open.has(id)) {
      send(type, id);
      open.delete(id);
    }
  }

  const guarded = (handler) => async (input, output) => {
    try {
      await handler(input, output);
    } catch {
      // A monitor must never harm the agent.
    }
  };

  return {
    event: guarded(onEvent),
    "chat.message": guarded(({ sessionID }, { parts }) => {
      busy.add(sessionID);
      errors.delete(sessionID);
      const typed = parts.filter((part) => part.type === "text" && !part.synthetic);
      send("chat.message", sessionID, { prompt: typed.map((part) => part.text).join("\\n") });
    }),
    "tool.execute.before": guarded(({ sessionID, tool }) => send("tool.execute.before", sessionID, { detail: tool })),
    "tool.execute.after": guarded(({ sessionID }) => send("tool.execute.after", sessionID)),
    dispose: guarded(() => {
      for (const id of open) send("dispose", id);
      return Promise.all(deliveries);
    }),
  };
};
`;

export const pluginSource = (argv: string[]) => `${HEADER}const hook = ${JSON.stringify({ argv })};\n${BODY}`;

/** The argv that a plugin of ours runs. Undefined for anyone else's file. */
export function pluginArgv(source: string): string[] | undefined {
  if (!source.includes(HEADER.trim())) return undefined;
  const { argv } = parseLine(/^const hook = (.*);\r?$/m.exec(source)?.[1] ?? "");
  return Array.isArray(argv) ? argv.map(String) : [];
}
