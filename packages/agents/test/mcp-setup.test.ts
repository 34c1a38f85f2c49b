import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "@lifesign/testkit";
import { parse } from "smol-toml";
import { expect, test } from "vitest";
import { AGENTS, agentNamed, applySetup } from "../src/index.js";
import { put } from "./samples.js";

const command = ["/bin/sh", '/home/o"dd é/lifesign/hook.sh'];

async function change(kind, HOME, more = {}) {
  const plan = await agentNamed(kind).planMcpSetup({ env: { HOME }, command, ...more });
  applySetup(plan);
  return plan;
}

test.each(AGENTS.map(({ kind }) => kind))("%s gets the server once, and its removal leaves no file", async (kind) => {
  const home = scratchFolder();
  const { file, after } = await change(kind, home);
  expect(after).toContain(JSON.stringify(command[1]));
  expect(await change(kind, home)).toMatchObject({ before: after, after });
  await change(kind, home, { remove: true });
  expect(existsSync(file)).toBe(false);
});

test.each([
  ["claude", ".claude.json", '{\n  "projects": {},\n  "mcpServers": {\n    "db": { "command": "db" }\n  }\n}'],
  ["gemini", ".gemini/settings.json", '\uFEFF{\r\n\t// mine\r\n\t"theme": "dark"\r\n}\r\n'],
  ["opencode", ".config/opencode/opencode.jsonc", '{ "model": "a/b" /* mine */ }'],
  ["opencode", ".config/opencode/opencode.jsonc", '{\n  "model": "a/b", // mine\n}\n'],
  ["opencode", ".config/opencode/opencode.jsonc", '{\n  "mcp": {\n    "db": { "command": ["db",], },\n  },\n}\n'],
  ["opencode", ".config/opencode/opencode.json", '{ "mcp": { "db": {}, }, }'],
  ["codex", ".codex/config.toml", 'model = "a"\r\n[features]\napps = false\n'],
  ["codex", ".codex/config.toml", 'model = "a" # mine\n\n[mcp_servers.db]\ncommand = "db"\n'],
  ["codex", ".codex/config.toml", '\uFEFFmodel = "a"\r\n[features]\r\napps = false'],
])("removal restores every byte of %s's %s", async (kind, name, text) => {
  const home = scratchFolder();
  const file = put(home, name, text);
  expect((await change(kind, home)).after).toContain("lifesign");
  await change(kind, home, { remove: true });
  expect(readFileSync(file, "utf8")).toBe(text);
});

test("removal takes the tables that Codex added to the server, and keeps those after them", async () => {
  const home = scratchFolder();
  const { after } = await change("codex", home);
  expect(parse(after).mcp_servers.lifesign).toMatchObject({ command: "/bin/sh", args: [command[1], "mcp"] });
  const added = '\n[mcp_servers.lifesign.tools.run]\napproval_mode = "approve"\n\n# mine\n[tui]\ntheme = "x"\n';
  put(home, ".codex/config.toml", after + added);
  expect((await change("codex", home, { remove: true })).after.trim()).toBe('# mine\n[tui]\ntheme = "x"');
});

test("a server that the user registered stays, and a file that cannot be edited safely is refused", async () => {
  const home = scratchFolder();
  const own = '{ "mcpServers": { "lifesign": { "command": "lifesign", "args": ["mcp", "--stop-any"] } } }';
  put(home, ".claude.json", own);
  for (const remove of [false, true]) expect((await change("claude", home, { remove })).after).toBe(own);
  for (const text of ['mcp_servers = { db = { command = "db" } }\n', "model = \n"]) {
    put(home, ".codex/config.toml", text);
    await expect(change("codex", home)).rejects.toMatchObject({ code: "SETTINGS_INVALID" });
  }
  const moved = await change("claude", home, { env: { HOME: home, CLAUDE_CONFIG_DIR: join(home, "work") } });
  expect(moved.file).toBe(join(home, "work/.claude.json"));
});
