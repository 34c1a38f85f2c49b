import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { isAlive, killProcess } from "@lifesign/testkit";
import { describe, expect, test } from "vitest";
import { writeClaudeCorpus } from "../src/claude-corpus.js";
import { PROFILES } from "../src/profiles.js";
import { TOKENS } from "../src/protocols.js";
import { Stage } from "../src/stage.js";

type Total = { tokens: typeof TOKENS; cost: number | null };

async function run({ world, project }: Stage, program: string, ...args: string[]): Promise<string> {
  const running = promisify(execFile)(program, args, { cwd: project, env: world.env });
  running.child.stdin?.end();
  return (await running).stdout;
}

describe.each(Object.keys(PROFILES) as (keyof typeof PROFILES)[])("%s", (name) => {
  test("has its tokens counted as the model reported them", async () => {
    const subagent = { subagent_type: "general-purpose", description: "look", prompt: "look around" };
    const stage = await Stage.open(name, { hooks: false, script: { sub: { tool: "Agent", input: subagent } } });
    await run(stage, stage.kind, ...stage.profile.headless(name === "claude" ? "ask cue-sub" : "say something"));
    const { tokens, cost } = (await stage.world.json("usage")).total as Total;
    const peer = await run(stage, "ccusage", stage.kind, "daily", "--offline", "--json").then(JSON.parse, String);
    console.log(
      `${name}: lifesign ${JSON.stringify({ tokens, cost })}, ccusage ${JSON.stringify(peer.totals ?? peer)}`,
    );
    const calls = stage.requests.length;
    expect(tokens).toEqual({
      input: calls * TOKENS.input,
      output: calls * TOKENS.output,
      cacheRead: calls * TOKENS.cacheRead,
      cacheWrite: name === "claude" ? calls * TOKENS.cacheWrite : 0,
    });
  });
});

test("ccusage gives the same totals and cost for 2,000 made-up answers", async () => {
  const stage = await Stage.open("claude", { hooks: false });
  writeClaudeCorpus(stage.world.folder);
  const { tokens, cost } = (await stage.world.json("usage")).total as Total;
  const { totals } = JSON.parse(await run(stage, "ccusage", "claude", "daily", "--offline", "--json"));
  console.log(`made-up: lifesign ${JSON.stringify({ tokens, cost })}, ccusage ${JSON.stringify(totals)}`);
  expect(totals).toMatchObject({
    inputTokens: tokens.input,
    outputTokens: tokens.output,
    cacheReadTokens: tokens.cacheRead,
    cacheCreationTokens: tokens.cacheWrite,
    totalCost: expect.closeTo(cost as number, 4),
  });
});

test("claude leaves its background server behind when killed, and owns its job again once resumed", async () => {
  const serve = `exec node -e 'require("net").createServer().listen(8123, "127.0.0.1")'`;
  const script = {
    serve: { tool: "Bash", input: { command: "sh serve.sh", run_in_background: true } },
    run: { tool: "mcp__lifesign__run", input: { name: "web", command: "exec sleep 600" } },
    stop: { tool: "mcp__lifesign__stop", input: { ref: "web" } },
  };
  const stage = await Stage.open("claude", { script });
  const { world } = stage;
  writeFileSync(join(stage.project, "serve.sh"), serve);
  await world.ok("setup", "claude", "--mcp");
  await stage.launch(["claude"]);
  for (const prompt of ["first cue-serve", "second cue-run"]) {
    await stage.say(prompt);
    await stage.press("Enter", stage.profile.asks);
    await stage.reaches({ kind: "agent", activity: "done" });
  }
  const { id, pid } = await stage.reaches({ kind: "agent" });
  await stage.reaches({ name: "web", owner: id });

  await killProcess(pid as number);
  const { leftovers } = await stage.reaches({ id, outcome: "lost" });
  const server = (leftovers as { pid: number; ports: number[] }[]).find(({ ports }) => ports.includes(8123));
  expect(server).toBeDefined();
  await world.ok("stop", id as string);
  expect(isAlive(server?.pid as number)).toBe(false);

  await stage.resume(id);
  await stage.say("third cue-stop");
  await stage.press("Enter", stage.profile.asks);
  await stage.reaches({ name: "web", outcome: "stopped" });
});

test("codex owns the job that it starts over MCP, beside another conversation in its server", async () => {
  const input = { name: "web", command: "exec sleep 600" };
  const stage = await Stage.open("codex", { script: { run: { tool: "run", namespace: "mcp__lifesign", input } } });
  await stage.world.ok("setup", "codex", "--mcp");
  await stage.launch(["codex"]);
  await stage.say("the other one");
  await stage.launch(["codex"]);
  await stage.say("start cue-run");
  await stage.press("Enter", /Allow/);
  const { owner } = await stage.reaches({ name: "web" });
  expect(await stage.world.json("show", owner as string)).toMatchObject({ prompt: "start cue-run" });
});
