// The native recorder, through the command that `setup` installs. A spooled `.call` file shows that Node did not run.
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { openMonitor } from "@lifesign/monitor";
import { isAlive, StandInAgent, until, World } from "@lifesign/testkit";
import { expect, onTestFinished, test } from "vitest";

async function workingAgent(config) {
  const world = new World();
  await world.ok("setup", "claude");
  if (config) {
    await world.ok("status");
    writeFileSync(join(world.home, "config.toml"), config);
  }
  const { hooks } = JSON.parse(readFileSync(join(world.folder, ".claude", "settings.json"), "utf8"));
  const command = hooks.PreToolUse[0].hooks[0].command;
  const agent = new StandInAgent(world).start();
  const payloadOf = (event, fields) =>
    JSON.stringify({ session_id: agent.conversationId, hook_event_name: event, ...fields });
  const send = async (text, times = 1) => {
    writeFileSync(join(world.folder, "payload"), text);
    const script = `for _ in $(seq ${times}); do\n{ ${command}\n} < payload\ndone`;
    expect(await agent.shell(script)).toEqual({ code: 0, output: "" });
  };
  const fire = (event, fields = {}, times = 1) => send(payloadOf(event, fields), times);
  const spool = join(world.home, "spool");
  const recorded = () => (existsSync(spool) ? readdirSync(spool) : []);
  await fire("UserPromptSubmit", { prompt: "go" });
  return { world, agent, fire, send, payloadOf, recorded };
}

test("a tool call is recorded, and a read-only monitor sees it at once, as does the next reader", async () => {
  const { world, agent, fire, recorded } = await workingAgent();
  const reader = openMonitor({ home: world.home, env: world.env, readOnly: true });
  onTestFinished(() => reader.close());
  const before = Date.now();
  await fire("PreToolUse", { tool_name: "Bash" });
  expect(recorded()).toEqual([expect.stringMatching(/\.call$/)]);

  const { sessions, warnings } = await reader.list();
  expect(warnings).toEqual([]);
  expect(Date.parse(sessions[0].quietSince)).toBeGreaterThanOrEqual(before);
  expect(recorded()).toHaveLength(1);
  const { quietSince, reason } = sessions[0];
  expect(await world.json("show", agent.conversationId)).toMatchObject({ activity: "working", quietSince, reason });
  expect(recorded()).toEqual([]);
});

test("neither a tool's input nor its output reaches the disk, and with keepPrompts off no text does", async () => {
  const { world, fire, recorded } = await workingAgent("[agents]\nkeepPrompts = false\n");
  await fire("UserPromptSubmit", { prompt: "SECRET" });
  await fire("PreToolUse", { tool_name: "Bash", tool_input: { command: 'echo "SECRET}', cwd: "SECRET" } });
  await fire("PostToolUse", { tool_response: ["SECRET".repeat(100_000)], cwd: world.folder });
  expect(recorded()).toHaveLength(2);
  const holders = () => execFileSync("sh", ["-c", 'grep -rl SECRET "$0" || true', world.home], { encoding: "utf8" });
  expect(holders()).toBe("");
  await fire("PostToolUse", { cwd: { hidden: "SECRET" } });
  expect(holders()).toBe("");
});

test("all else goes to the full hook, whole, and a call that changes the activity enters the history", async () => {
  const { world, agent, fire, recorded } = await workingAgent();
  await fire("PreToolUse", { tool_name: "Read" });
  const questions = [{ question: "Which one?" }];
  await fire("PreToolUse", { filler: "x".repeat(9_000_000), tool_name: "AskUserQuestion", tool_input: { questions } });
  expect(recorded()).toEqual([]);
  expect(await world.json("show", agent.conversationId)).toMatchObject({ activity: "waiting", asking: "Which one?" });
  await fire("PostToolUse");
  await fire("PreToolUse", { tool_name: "AskUserQuestion", tool_input: { questions } });
  await fire("PostToolUse");
  await fire("Stop");
  expect([...recorded(), ...readdirSync(join(world.home, "hooks", "turns"))]).toEqual([]);
  const reader = openMonitor({ home: world.home, env: world.env, readOnly: true });
  onTestFinished(() => reader.close());
  const history = reader.events().flatMap(({ data }) => data.activity ?? []);
  expect(history).toEqual(["working", "waiting", "working", "waiting", "working", "done"]);
});

test("a payload that is cut short, or is no object, is left to the full hook, which tells doctor", async () => {
  const { world, send, payloadOf, recorded } = await workingAgent();
  const whole = payloadOf("PreToolUse", { tool_input: { a: ["]"] } });
  for (const text of [whole.slice(0, -1), whole.slice(0, -5), `${whole}x`, `[${whole}]`, ""]) await send(text);
  expect(recorded()).toEqual([]);
  expect((await world.cli(["doctor"])).stdout).toContain("a hook failed");
});

test("the spool stays short when nobody reads it", async () => {
  const { fire, recorded } = await workingAgent();
  await fire("PreToolUse", { tool_name: "Bash" }, 120);
  // The 51st and the 102nd ran the full hook, which stored those before.
  expect(recorded()).toHaveLength(18);
});

test("the hook of an agent that this one has started is not taken for its own", async () => {
  const { world, agent, payloadOf } = await workingAgent();
  const inner = new StandInAgent(world);
  agent.startInBackground(`exec ${inner.argv.join(" ")}`);
  const pid = await inner.pid();
  const script = join(world.folder, ".local", "share", "lifesign", "hook.sh");
  await inner.shell(`echo '${payloadOf("PreToolUse", { session_id: "inner" })}' | sh ${script} hook claude`);
  expect(await world.json("show", "inner")).toMatchObject({ pid });
});

test("a child that a recorded call saw is a leftover, though the agent is killed before anyone looks", async () => {
  const { world, agent, fire, recorded } = await workingAgent();
  agent.startInBackground("echo $$ > child; exec env -i HOME=$HOME sleep 600");
  const child = await world.pidIn("child");
  await fire("PostToolUse");
  expect(recorded()).toHaveLength(1);
  const pid = await agent.pid();
  process.kill(pid, "SIGKILL");
  await until("the agent to end", () => !isAlive(pid));
  const { outcome, leftovers } = await world.json("show", agent.conversationId);
  expect(outcome).toBe("lost");
  expect(leftovers.map((one) => one.pid)).toContain(child);
});
