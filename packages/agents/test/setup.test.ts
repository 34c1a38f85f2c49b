import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { needs, scratchFolder } from "@lifesign/testkit";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { AGENTS, agentNamed, applySetup } from "../src/index.js";
import { put } from "./samples.js";

const command = [process.execPath];
const withCode = (code) => expect.objectContaining({ code });

function userOf(kind, settings?) {
  const [agent, env] = [agentNamed(kind), { HOME: scratchFolder() }];
  if (settings !== undefined) put(agent.home(env), "settings.json", settings);
  const plan = (options?) => agent.planSetup({ env, command, ...options });
  const setUp = async (options?) => {
    const planned = await plan(options);
    applySetup(planned);
    return planned;
  };
  return { home: env.HOME, plan, setUp, status: () => agent.hookStatus(env) };
}

describe.each(AGENTS)("$title", ({ kind }) => {
  test("installs once, follows a moved program, and leaves no file when removed", async () => {
    const { setUp, plan, status } = userOf(kind);
    expect(await status()).toMatchObject({ verdict: "missing", agentFound: false });
    const fresh = (await plan()).after;

    await setUp({ command: [process.execPath, "/moved/lifesign.js"] });
    expect(await status()).toMatchObject({ verdict: "partial", detail: expect.stringContaining("/moved/lifesign.js") });
    const { file } = await setUp();
    expect(await plan()).toMatchObject({ before: fresh, after: fresh });
    expect(await status()).toMatchObject({ verdict: kind === "codex" ? "inactive" : "installed", agentFound: true });

    await setUp({ remove: true });
    expect(fs.readdirSync(dirname(file))).toEqual([]);
    expect(await plan({ remove: true })).toMatchObject({ before: null, after: null });
  });
});

test.each([
  '{"model":"a"}',
  '\uFEFF{\r\n\t"model": "a"\r\n}\r\n',
  '// mine\n{\n    "model": "a" // why, and so on\n    /* last */\n}\n',
  "{\n  // nothing yet\n}\n",
  '{\n  "hooks": {\n    "AfterAgent": [\n      { "hooks": [{ "command": "x hook gemini" }] } // mine\n    ]\n  },\n  "z": 1e3\n}',
  '{"hooks":{"AfterAgent":[{"matcher":"*","hooks":[]}]}}',
])("removal gives back every byte of %j", async (settings) => {
  const { setUp, status } = userOf("gemini", settings);
  const { after } = await setUp();
  expect((await status()).verdict).toBe("installed");
  if (settings.includes("\r")) expect(after).not.toMatch(/[^\r]\n|\n /);
  expect((await setUp({ remove: true })).after).toBe(settings);
});

test("any settings survive installation and removal", async () => {
  const { home, plan } = userOf("claude");
  const group = fc.record({ hooks: fc.array(fc.record({ command: fc.string() }), { maxLength: 2 }) });
  const groups = fc.array(group, { minLength: 1, maxLength: 2 });
  const hooks = fc.dictionary(fc.constantFrom("Stop", "PreCompact", "PreToolUse"), groups, { minKeys: 1 });
  const settings = fc.record({ first: fc.jsonValue(), hooks, last: fc.jsonValue() }, { requiredKeys: ["first"] });
  const property = fc.asyncProperty(settings, fc.constantFrom("", "  ", "\t"), async (value, indent) => {
    const text = JSON.stringify(value, null, indent);
    put(home, ".claude/settings.json", text);
    const { after } = await plan();
    expect(JSON.parse(after).hooks.Stop.slice(0, -1)).toEqual(value.hooks?.Stop ?? []);
    put(home, ".claude/settings.json", after);
    expect((await plan({ remove: true })).after).toBe(text);
  });
  await fc.assert(property, { seed: 1, numRuns: 30 });
});

test("keeps a user's handler that shares a group with ours, and drops our duplicates and retired events", async () => {
  const { setUp, home } = userOf("claude");
  const { hooks } = JSON.parse((await setUp()).after);
  const [[ours], mine] = [hooks.Stop[0].hooks, { type: "command", command: "say done" }];
  const edited = { ...hooks, Stop: [{ hooks: [ours, mine] }, { hooks: [ours] }], Retired: [{ hooks: [ours] }] };
  put(home, ".claude/settings.json", JSON.stringify({ hooks: edited }, null, 2));
  expect(JSON.parse((await setUp()).after).hooks).toEqual({ ...hooks, Stop: [{ hooks: [ours, mine] }] });
  expect(JSON.parse((await setUp({ remove: true })).after)).toEqual({ hooks: { Stop: [{ hooks: [mine] }] } });
});

test.each([
  ['{\n  "a": 1,\n}', /line 3: .*a comma after the last item/],
  ["{\n  // note\n}", /line 2: .*allows no comments/],
  ["[]", /line 1: .*JSON object/],
  ['{\n"hooks": []}', /line 2: "hooks" must be an object/],
  ['{"hooks": {"Stop": "x"}}', /"hooks.Stop" must be a list/],
  [Buffer.from('{"a":"\xe9"}', "latin1"), /not UTF-8/],
])("refuses the settings %j", async (settings, message) => {
  await expect(userOf("claude", settings).plan()).rejects.toThrow(message);
});

test("the installed command passes odd paths on as they are, and is harmless when the program is gone", async () => {
  const { home, setUp, status } = userOf("gemini");
  const script = put(
    home,
    `it's a $HOME \\ "x"/run`,
    'printf "%s " "$@" > "$0.args"; cat >> "$0.args"; echo no; exit 2',
  );
  const line = JSON.parse((await setUp({ command: ["/bin/sh", script] })).after).hooks.AfterAgent[0].hooks[0].command;
  const run = () => spawnSync("sh", ["-c", line], { input: "{}", encoding: "utf8" });
  expect(line).not.toMatch(/\$[\w{]/);
  expect(run()).toMatchObject({ status: 0, stdout: "", stderr: "" });
  expect(fs.readFileSync(`${script}.args`, "utf8")).toBe("hook gemini {}");
  expect((await status()).verdict).toBe("installed");
  fs.rmSync(script);
  expect(run()).toMatchObject({ status: 0, stdout: "", stderr: "" });
  await expect(setUp({ command: ["lifesign"] })).rejects.toThrow(withCode("INVALID_COMMAND"));
});

test("writes through a link, keeps the mode, and keeps the link on removal", async () => {
  const { home, setUp } = userOf("claude");
  const target = put(home, "dotfiles/claude.json", "{}\n");
  fs.chmodSync(target, 0o640);
  fs.mkdirSync(join(home, ".claude"));
  fs.symlinkSync("../dotfiles/claude.json", join(home, ".claude/settings.json"));
  const { file, after } = await setUp();
  expect([fs.readFileSync(target, "utf8"), fs.statSync(target).mode & 0o777]).toEqual([after, 0o640]);
  await setUp({ remove: true });
  expect([fs.readFileSync(target, "utf8"), fs.lstatSync(file).isSymbolicLink()]).toEqual(["{}\n", true]);
});

test("keeps the file's owner", async (context) => {
  needs(context, "root");
  const { plan, setUp } = userOf("claude", "{}");
  fs.chownSync((await plan()).file, 1234, 4321);
  expect(fs.statSync((await setUp()).file)).toMatchObject({ uid: 1234, gid: 4321 });
});

test("leaves alone a file that changed after the plan, and a plugin that is someone else's", async () => {
  const planned = await userOf("claude", "{}").plan();
  fs.writeFileSync(planned.file, '{"new":1}');
  expect(() => applySetup(planned)).toThrow(withCode("SETTINGS_CHANGED"));
  expect(fs.readFileSync(planned.file, "utf8")).toBe('{"new":1}');

  const { home, plan } = userOf("opencode");
  put(home, ".config/opencode/plugins/lifesign.js", "// mine");
  await expect(plan()).rejects.toThrow(withCode("SETTINGS_INVALID"));
  expect((await plan({ remove: true })).after).toBe("// mine");
});

test.each([
  ["claude", ".claude/settings.json", '{"disableAllHooks":true}', "disableAllHooks"],
  ["gemini", ".gemini/settings.json", '{"hooksConfig":{"enabled":false}}', "hooksConfig.enabled"],
  ["gemini", ".gemini/settings.json", '{"hooksConfig":{"disabled":["lifesign"]}}', "hooksConfig.disabled"],
  ["codex", ".codex/config.toml", "[features]\napps = true\nhooks = false\n", "features.hooks"],
  ["copilot", ".copilot/settings.json", '// mine\n{ "disableAllHooks": true }', "disableAllHooks"],
])("tells when %s has its hooks switched off in %s", async (kind, name, content, setting) => {
  const { home, setUp, status } = userOf(kind);
  put(home, name, content);
  expect((await setUp()).notes.at(-1)).toContain(setting);
  expect(await status()).toMatchObject({ verdict: "inactive", detail: expect.stringContaining(setting) });
});

test("Codex's hooks count as installed once they are approved, and while the file is whole", async () => {
  const { home, setUp, status } = userOf("codex");
  const { file, after } = await setUp();
  expect((await status()).detail).toContain("approve");
  const events = `pre_tool_use permission_request post_tool_use session_start session_end user_prompt_submit
    subagent_start subagent_stop stop interrupt`.split(/\s+/);
  put(home, ".codex/config.toml", events.map((event) => `[hooks.state."${file}:${event}:0:0"]\n`).join(""));
  expect((await status()).verdict).toBe("installed");
  fs.writeFileSync(file, after.replace('"Stop"', '"Other"'));
  expect(await status()).toMatchObject({ verdict: "partial", detail: "There is no hook for Stop." });
  fs.writeFileSync(file, after.slice(0, 40));
  expect((await status()).verdict).toBe("unreadable");
});
