import { parseLine } from "../json-lines.js";

const HEADER = "// Written by `lifesign setup opencode`, which replaces any edits.\n";

/** It runs inside OpenCode, where a throw can block a tool and output would spoil the screen. */
const BODY = `
import { spawn } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";

export const Lifesign = async ({ client, directory }) => {
  const parents = new Map();
  const errors = new Map();
  const open = new Set();
  const busy = new Set();
  const deliveries = new Set();
  let at = 0;

  const rootOf = (id) => (parents.get(id) ? rootOf(parents.get(id)) : id);

  // Each event is sent at once, because a queue would be lost at exit. The stamps give the order.
  function send(event, sessionID, fields) {
    if (!sessionID) return;
    at = Math.max(at + 1, Date.now());
    const rootID = parents.get(sessionID) ? rootOf(sessionID) : undefined;
    open.add(rootID ?? sessionID);
    const child = spawn(hook.argv[0], hook.argv.slice(1), { stdio: ["pipe", "ignore", "ignore"], timeout: 5000 });
    const delivery = new Promise((resolve) => child.on("error", resolve).on("exit", resolve));
    deliveries.add(delivery);
    delivery.then(() => deliveries.delete(delivery));
    child.stdin.on("error", () => {});
    child.stdin.end(JSON.stringify({ event, sessionID, rootID, at, pid: process.pid, cwd: directory, ...fields }));
  }

  // A tool that was cancelled reports its end after the turn's.
  const sendInTurn = (event, id, fields) => busy.has(id) && send(event, id, fields);

  function onEvent({ event: { type, properties } }) {
    const id = properties.sessionID ?? properties.info?.id;
    if (type.startsWith("session.") && properties.info) parents.set(id, properties.info.parentID);
    if (type === "session.created") send(type, id);
    if (/^(permission|question)\\.(asked|replied|rejected)$/.test(type)) {
      if (type.endsWith("asked")) busy.add(id);
      sendInTurn(type, id, { detail: properties.permission });
    }
    if (type === "session.error") errors.set(id, { error: properties.error?.name, detail: properties.error?.data?.message });
    if (type === "session.compacted") errors.delete(id);
    if (type === "session.idle" || (type === "session.status" && properties.status.type === "idle")) {
      sendInTurn("session.idle", id, errors.get(id));
      busy.delete(id);
    }
    if (type === "session.deleted" && open.has(id)) {
      send(type, id);
      open.delete(id);
    }
  }

  // A session that is continued was not announced, and may be a subagent's.
  async function learnParent(id) {
    const found = await Promise.race([client.session.get({ path: { id } }), sleep(1000, undefined, { ref: false })]);
    if (found?.data) parents.set(id, found.data.parentID);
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
    "chat.message": guarded(async ({ sessionID }, { parts }) => {
      if (!parents.has(sessionID)) await guarded(learnParent)(sessionID);
      busy.add(sessionID);
      errors.delete(sessionID);
      const typed = parts.filter((part) => part.type === "text" && !part.synthetic);
      send("chat.message", sessionID, { prompt: typed.map((part) => part.text).join("\\n") });
    }),
    "tool.execute.before": guarded(({ sessionID, tool }) => sendInTurn("tool.execute.before", sessionID, { detail: tool })),
    "tool.execute.after": guarded(({ sessionID }) => sendInTurn("tool.execute.after", sessionID)),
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
