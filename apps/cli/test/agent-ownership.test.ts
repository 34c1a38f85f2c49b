import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CLI, killProcess, needs, StandInAgent, startProcess, until, World } from "@lifesign/testkit";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect, onTestFinished, test } from "vitest";

test("a resumed conversation owns its jobs and their later attempts, but takes none from a run that lives", async () => {
  const world = new World();
  const first = new StandInAgent(world).start();
  await first.fire("Stop");
  await first.cli(["run", "--name", "web", "--", "sleep", "600"]);
  const { owner } = await world.json("show", "web");

  const twin = new StandInAgent(world, first.conversationId).start();
  await twin.fire("SessionStart", { source: "resume" });
  expect(await world.json("show", "web")).toMatchObject({ owner });

  await Promise.all([first, twin].map(async (agent) => killProcess(await agent.pid())));
  const resumed = new StandInAgent(world, first.conversationId).start();
  await resumed.fire("SessionStart", { source: "resume" });
  const { id } = await world.json("show", first.conversationId);
  expect(id).not.toBe(owner);
  expect(await world.json("restart", "web")).toMatchObject({ owner: id });
  expect(await world.json("stop", "web", "--owner", id)).toMatchObject({ verdict: "stopped" });
});

/** A stand-in for Codex's shared server, which reports these conversations and then runs the MCP server. */
function codexServer(world, conversations, last) {
  symlinkSync(execFileSync("sh", ["-c", "command -v sh"], { encoding: "utf8" }).trim(), join(world.folder, "codex"));
  const hook = (id) =>
    `echo '${JSON.stringify({ session_id: id, hook_event_name: "Stop", cwd: world.folder })}' | "$1" "$2" hook codex`;
  writeFileSync(join(world.folder, "app-server"), `${conversations.map(hook).join("\n")}\n${last}\nexit`);
  return { command: join(world.folder, "codex"), args: ["app-server", process.execPath, CLI] };
}

test("a job that Codex starts over MCP belongs to the conversation that the call names", async () => {
  const world = new World();
  const client = new Client({ name: "test", version: "1" });
  const server = codexServer(world, ["one", "two"], '"$1" "$2" mcp');
  await client.connect(new StdioClientTransport({ ...server, env: world.env, cwd: world.folder }));
  onTestFinished(() => client.close());
  const input = { name: "web", command: "exec sleep 600", stopWithOwner: true };
  const call = async (threadId) =>
    (await client.callTool({ name: "run", arguments: input, _meta: { threadId } })).structuredContent;
  expect(await call("three")).toMatchObject({ error: { code: "INVALID_OPTION" } });
  expect(await call("one")).toMatchObject({ session: { own: true } });
  expect((await world.json("show", "web")).owner).toBe((await world.json("show", "one")).id);
  await killProcess((await world.json("show", "one")).pid);
  await world.reaches("web", { outcome: "stopped" });
});

test("a shared server counts once, and its tool for the conversation that started it", async (context) => {
  needs(context, "linux");
  const world = new World();
  const tool = "CODEX_THREAD_ID=three sh -c 'echo $$ > tool; exec sleep 600'";
  const { command, args } = codexServer(world, ["one", "two", "three"], tool);
  startProcess(command, args, { cwd: world.folder, env: world.env });
  await world.pidIn("tool");
  const { sessions } = await world.json("ls", "--wide");
  const processes = sessions.map(({ conversationId, resources }) => [conversationId, resources?.processes]);
  expect(Object.fromEntries(processes)).toEqual({ one: 1, two: undefined, three: 1 });
});

/** A killed agent whose store is not in the usual place, and a `claude` that notes what it was given. */
async function killedElsewhere() {
  const world = new World();
  const [bin, store, calls] = ["bin", "my store", "calls"].map((name) => join(world.folder, name));
  mkdirSync(bin);
  const script = `#!/bin/sh\necho "$PWD $CLAUDE_CONFIG_DIR $*" >> '${calls}'\n[ -t 0 ] && exec sleep 600\nexit 0\n`;
  writeFileSync(join(bin, "claude"), script, { mode: 0o755 });
  writeFileSync(calls, "");
  world.env.PATH = `${bin}:${world.env.PATH}`;
  const agent = new StandInAgent(world).start({ CLAUDE_CONFIG_DIR: store });
  await agent.fire("UserPromptSubmit", { prompt: "go" });
  await killProcess(await agent.pid());
  const { id } = await world.reaches(agent.conversationId, { outcome: "lost" });
  const expected = `${world.folder} ${store} --resume ${agent.conversationId}\n`;
  return { world, id, expected, calls: () => readFileSync(calls, "utf8") };
}

test("the resume commands that are shown work in a fresh shell", async () => {
  const { world, id, expected, calls } = await killedElsewhere();
  const lines = [
    await world.ok("resume", id, "--dry-run"),
    await world.ok("resume", "--all", "--dry-run"),
    /^resume +(.*)$/m.exec(await world.ok("show", id))[1],
  ];
  for (const line of lines) execFileSync("sh", ["-c", line], { cwd: "/", env: world.env });
  const [program, ...args] = (await world.json("show", id)).resume;
  execFileSync(program, args, { cwd: world.folder, env: world.env });
  expect(calls()).toBe(expected.repeat(4));
});

test.each([false, true])("resume --tty opens one terminal job (with --all: %s)", async (all) => {
  const { world, id, expected, calls } = await killedElsewhere();
  await world.ok("resume", all ? "--all" : id, "--tty");
  await until("the agent to start", calls);
  expect(await world.cli(["resume", id, "--tty"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("open already"),
  });
  expect((await world.json("resume", "--all", "--tty")).resumed).toEqual([]);
  expect((await world.json("ls", "--kind", "job")).sessions).toMatchObject([{ state: "running", input: "terminal" }]);
  expect(calls()).toBe(expected);
});
