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
  await emit("permission.asked", { sessionID: "main", permission: "bash", patterns: ["sh job.sh"] });
  await emit("session.error", { sessionID: "main", error: { name: "MessageAbortedError" } });
  await emit("session.status", { sessionID: "main", status: { type: "idle" } });
  await emit("session.idle", { sessionID: "main" });
  await hooks["tool.execute.after"]({ sessionID: "main" });
  await hooks["tool.execute.before"](undefined);
  await hooks.event({});
  await hooks.dispose();
  process.exit(0);
`;

async function runHost(folder, command, host = HOST) {
  put(folder, "plugin.mjs", (await opencode.planSetup({ env: { HOME: folder }, command })).after);
  return execFileSync(process.execPath, [put(folder, "host.mjs", host)], { cwd: folder, encoding: "utf8" });
}

async function eventsFrom(host) {
  const folder = scratchFolder();
  await runHost(folder, ["/bin/sh", "-c", 'printf "%s\\n" "$(cat)" >> events'], host);
  return readFileSync(join(folder, "events"), "utf8")
    .trim()
    .split("\n")
    .map((line) => opencode.parseHook(JSON.parse(line), { env: {} }))
    .sort((a, b) => a.at - b.at);
}

test("the plugin stamps and delivers each event before the agent exits, and drops those after a turn's end", async () => {
  expect(await eventsFrom(HOST)).toMatchObject([
    { type: "start", cwd: "/home/user/shop", pid: expect.any(Number) },
    { type: "prompt", prompt: "typed" },
    { type: "child-start", conversationId: "main", childId: "child" },
    { type: "child-end", conversationId: "main", childId: "child" },
    { type: "waiting", detail: "bash", question: { kind: "command", text: "sh job.sh" } },
    { type: "interrupted" },
    { type: "end", conversationId: "main" },
  ]);
});

test("the plugin is silent when the program is gone", async () => {
  expect(await runHost(scratchFolder(), ["/moved/lifesign"])).toBe("");
});

/** Sets the plugin up for two folders, as the server of OpenCode 2 does, and gives each all the events. */
const SERVER = `
  import plugin from "./plugin.mjs";
  const events = [
    ["session.execution.succeeded", { sessionID: "child" }],
    ["session.tool.called", { sessionID: "main", id: "call", input: { command: "a && b" } }],
    ["permission.asked", { sessionID: "main", action: "shell", resources: ["a", "b"], source: { id: "call" } }],
    ["form.created", { form: { sessionID: "main", fields: [{ description: "Which?", options: [{ label: "this" }] }] } }],
    ["session.text.ended", { sessionID: "main", text: "All done." }],
    ["session.execution.succeeded", { sessionID: "main" }],
    ["session.execution.failed", { sessionID: "main", error: { type: "provider", message: "No." } }],
    ["permission.asked", undefined],
  ];
  for (const directory of ["/shop", "/blog"]) {
    let prompted, drained;
    const [afterPrompt, afterEvents] = [new Promise((go) => (prompted = go)), new Promise((go) => (drained = go))];
    const cleanUp = await plugin.setup({
      location: { directory },
      session: {
        get: async ({ sessionID }) => ({ parentID: sessionID === "child" ? "main" : undefined, location: { directory: "/shop" } }),
        hook: (_name, handler) => handler({ sessionID: "main", prompt: { text: "typed" } }).then(prompted),
      },
      event: {
        async *subscribe() {
          await afterPrompt;
          for (const [type, data] of events) yield { type, data, created: Date.now() };
          drained();
        },
      },
    });
    await afterEvents;
    await cleanUp();
  }
`;

test("under OpenCode 2, the plugin reports each event once, with what is asked and answered", async () => {
  expect(await eventsFrom(SERVER)).toMatchObject([
    { type: "prompt", prompt: "typed", cwd: "/shop" },
    { type: "child-end", conversationId: "main", childId: "child" },
    { type: "waiting", question: { kind: "command", text: "a && b" } },
    { type: "waiting", question: { kind: "question", text: "Which? (this)" } },
    { type: "done", message: "All done." },
    { type: "failed", message: "No." },
    { type: "end", conversationId: "main" },
  ]);
});
