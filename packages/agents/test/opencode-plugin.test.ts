import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "@lifesign/testkit";
import { expect, test } from "vitest";
import { agentNamed } from "../src/index.js";
import { put } from "./samples.js";

const opencode = agentNamed("opencode");

const HOST = `
  import { Lifesign } from "./plugin.mjs";
  const client = { session: { get: async ({ path }) => ({ data: { parentID: path.id === "child" ? "main" : undefined } }) } };
  const hooks = await Lifesign({ client, directory: "/home/user/shop" });
  const emit = (type, properties) => hooks.event({ event: { type, properties } });
  const parts = [{ type: "text", text: "typed" }, { type: "text", text: "added", synthetic: true }];
  await emit("session.created", { info: { id: "main" } });
  await hooks["chat.message"]({ sessionID: "main" }, { parts });
  await hooks["chat.message"]({ sessionID: "child" }, { parts });
  await emit("session.idle", { sessionID: "child" });
  await emit("permission.asked", { sessionID: "main", permission: "bash" });
  await emit("session.error", { sessionID: "main", error: { name: "MessageAbortedError" } });
  await emit("session.status", { sessionID: "main", status: { type: "idle" } });
  await emit("session.idle", { sessionID: "main" });
  await hooks["tool.execute.after"]({ sessionID: "main" });
  await hooks["tool.execute.before"](undefined);
  await hooks.event({});
  await hooks.dispose();
  process.exit(0);
`;

async function runHost(folder, command) {
  put(folder, "plugin.mjs", (await opencode.planSetup({ env: { HOME: folder }, command })).after);
  return execFileSync(process.execPath, [put(folder, "host.mjs", HOST)], { cwd: folder, encoding: "utf8" });
}

test("the plugin stamps and delivers each event before the agent exits, and drops those after a turn's end", async () => {
  const folder = scratchFolder();
  await runHost(folder, ["/bin/sh", "-c", 'printf "%s\\n" "$(cat)" >> events']);
  const events = readFileSync(join(folder, "events"), "utf8")
    .trim()
    .split("\n")
    .map((line) => opencode.parseHook(JSON.parse(line), { env: {} }))
    .sort((a, b) => a.at - b.at);
  expect(events).toMatchObject([
    { type: "start", cwd: "/home/user/shop", pid: expect.any(Number) },
    { type: "prompt", prompt: "typed" },
    { type: "child-start", conversationId: "main", childId: "child" },
    { type: "child-end", conversationId: "main", childId: "child" },
    { type: "waiting", detail: "bash" },
    { type: "interrupted" },
    { type: "end", conversationId: "main" },
  ]);
});

test("the plugin is silent when the program is gone", async () => {
  expect(await runHost(scratchFolder(), ["/moved/lifesign"])).toBe("");
});
