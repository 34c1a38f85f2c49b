import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { killProcess, startProcess, UNDER_WINE, until, windowsFixture } from "@lifesign/testkit";
import { expect, test } from "vitest";
import { IDLE, User } from "../src/user.js";

const CONVERSATION = "0b8f6c1e-5d0a-4c57-9d53-3f1f3c1f7a10";

/** Runs a script where Claude Code's own would be. */
function startAgent(user, script, ...args) {
  const program = user.write("npm/node_modules/@anthropic-ai/claude-code/cli.js", `${script}; ${IDLE}`);
  return startProcess(process.execPath, [program, ...args], { env: user.env, cwd: user.folder, stdio: "pipe" });
}

test("a hook that cmd.exe runs reports on its agent in silence, and can be removed again", async () => {
  const user = new User();
  user.env.APPDATA = join(user.folder, "Zoe & O'Neil (2)");
  await user.ok("setup", "claude");
  const settings = join(user.folder, ".claude", "settings.json");
  const { command } = JSON.parse(readFileSync(settings, "utf8")).hooks.UserPromptSubmit[0].hooks[0];
  const payload = { session_id: CONVERSATION, hook_event_name: "UserPromptSubmit", prompt: "почини", cwd: user.folder };
  const fire = `const { status, output } = require("child_process").spawnSync(process.argv[2], { shell: true, input: process.argv[3] });
    console.log(JSON.stringify([status, output.join("")]))`;
  const agent = startAgent(user, fire, command, JSON.stringify(payload));
  expect(JSON.parse((await once(agent.stdout, "data"))[0])).toEqual([0, ""]);
  const session = { agent: "claude", pid: agent.pid, state: "running", activity: "working" };
  expect(await user.json("show", CONVERSATION)).toMatchObject(session);
  expect((await user.cli(["doctor"])).stdout).toMatch(/ok\s+claude\s+hooks installed/);

  await killProcess(agent.pid);
  expect(await user.json("show", CONVERSATION)).toMatchObject({ state: "ended" });
  expect((await user.json("setup", "claude", "--remove")).agents).toMatchObject([{ changed: true }]);
});

test("agents that have no hooks are found by their status file, or by the file that they hold open", async (context) => {
  // Finding agents looks at other processes. Under Wine, only this suite's own can be seen.
  if (!UNDER_WINE && !process.env.CI) context.skip("it would look at this user's processes");
  const user = new User();
  const claude = startAgent(user, "");
  const status = { pid: claude.pid, sessionId: CONVERSATION, cwd: user.folder, status: "busy" };
  const now = Date.now() + 1_000;
  user.write(
    `.claude/sessions/${claude.pid}.json`,
    JSON.stringify({ ...status, startedAt: now, statusUpdatedAt: now }),
  );
  const other = CONVERSATION.replace("0b", "1c");
  const hold = user.write(`.copilot/session-state/${other}/inuse.1.hold`, "");
  const script = user.write(
    "npm/node_modules/@github/copilot/index.js",
    `require("fs").openSync(process.argv[2]); ${IDLE}`,
  );
  const copilot = startProcess(process.execPath, [script, hold], { env: user.env });

  const list = async () =>
    JSON.parse((await user.cli(["ls", "--json"], { env: { LIFESIGN_FIND_AGENTS: "1" } })).stdout);
  const found = await until("both agents", async () => ((await list()).sessions.length === 2 ? list() : undefined));
  const pids = Object.fromEntries(found.sessions.map(({ agent, pid }) => [agent, pid]));
  expect(pids).toEqual({ claude: claude.pid, copilot: copilot.pid });
});

test("the MCP server that is registered runs a line through cmd.exe, and names a crash", async () => {
  const user = new User();
  await user.ok("setup", "claude", "--mcp");
  const { command, args } = JSON.parse(readFileSync(join(user.folder, ".claude.json"), "utf8")).mcpServers.lifesign;
  const server = startProcess(command, args, { env: user.env, cwd: user.folder, stdio: "pipe" });
  const lines = createInterface(server.stdout)[Symbol.asyncIterator]();
  const ask = async (method, params) => {
    server.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id: method, method, params })}\n`);
    return JSON.parse((await lines.next()).value).result;
  };
  await ask("initialize", {
    protocolVersion: "2025-06-18",
    capabilities: {},
    clientInfo: { name: "test", version: "1" },
  });
  await ask("tools/call", { name: "run", arguments: { command: `"${windowsFixture("crash")}"`, name: "crash" } });
  const reply = JSON.stringify(await ask("tools/call", { name: "wait", arguments: { refs: ["crash"] } }));
  expect(reply).toContain("0xC0000005 (crash: access violation)");
  await killProcess(server.pid);
});
