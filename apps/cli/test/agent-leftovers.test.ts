import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { freePort, isAlive, killProcess, needs, StandInAgent, until, World } from "@lifesign/testkit";
import { expect, onTestFinished, test } from "vitest";

const server = (port) =>
  `exec '${process.execPath}' -e 'require("net").createServer().listen(${port}, "127.0.0.1", () => require("fs").writeFileSync("server", String(process.pid)))'`;

test("a killed agent's server is listed under it with its port, keeps it from removal, and is stopped", async (context) => {
  needs(context, "linux");
  const [world, port] = [new World(), await freePort()];
  const agent = new StandInAgent(world).start();
  const job = (await agent.cli(["run", "--", "sleep", "600"])).output.trim();
  agent.startInBackground(server(port));
  const pid = await world.pidIn("server");
  await agent.fire("UserPromptSubmit", { prompt: "serve" });
  await agent.fire("PostToolUse", { tool_name: "Bash" });
  await killProcess(await agent.pid());

  const { id, leftovers } = await world.reaches(agent.conversationId, { outcome: "lost" });
  expect(leftovers).toMatchObject([{ pid, ports: [port] }]);
  expect(await world.ok("ls")).toMatch(new RegExp(`lost.*\\n +└ left running: PID ${pid} on port ${port}: .*node`));
  expect(await world.ok("show", id)).toContain(`PID ${pid} on port ${port}`);
  expect(await world.cli(["rm", id])).toMatchObject({ code: 1, stderr: expect.stringContaining("left processes") });
  expect((await world.json("prune")).removed).toEqual([]);

  expect(await world.cli(["stop", id])).toMatchObject({
    code: 0,
    stderr: expect.stringContaining("Stopped 1 process"),
  });
  expect(isAlive(pid)).toBe(false);
  expect(await world.json("show", id)).toMatchObject({ outcome: "lost", leftovers: null });
  expect(await world.json("show", job)).toMatchObject({ state: "running" });
});

test("a process that outlived its shell is known by its conversation's mark, and another's is not", async (context) => {
  needs(context, "linux");
  const world = new World();
  const agent = new StandInAgent(world).start();
  const orphan = (mark, file) =>
    `CLAUDE_CODE_SESSION_ID=${mark} sh -c 'echo $$ > ${file}; exec sleep 600' >/dev/null 2>&1 &`;
  await agent.shell(`${orphan(agent.conversationId, "own")}\n${orphan("another", "other")}`);
  const [own, other] = [await world.pidIn("own"), await world.pidIn("other")];
  await agent.fire("Stop");
  expect(await world.json("stop", agent.conversationId)).toMatchObject({ verdict: "stopped", leftoversStopped: 1 });
  expect([isAlive(own), isAlive(other)]).toEqual([false, true]);
});

test("the children of an agent that only cleared its conversation are not leftovers", async (context) => {
  needs(context, "linux");
  const world = new World();
  const agent = new StandInAgent(world).start();
  agent.startInBackground("echo $$ > child; exec sleep 600");
  const child = await world.pidIn("child");
  await agent.fire("Stop");
  await agent.fire("SessionEnd", { reason: "clear" });
  expect(await world.json("stop", agent.conversationId)).toMatchObject({
    session: { outcome: "closed", leftovers: null },
  });
  expect(isAlive(child)).toBe(true);
});

test.for([
  ["has left it", "tmux -S socket -f /dev/null start \\; set -g exit-empty off"],
  ["is its parent", "exec tmux -S socket -f /dev/null -D"],
])("stopping an agent spares the tmux server that it started, when it %s", async ([, start], context) => {
  needs(context, "linux", "tmux");
  const world = new World();
  const tmux = (...args) =>
    execFileSync("tmux", ["-S", "socket", ...args], { cwd: world.folder, env: world.env, encoding: "utf8" });
  const agent = new StandInAgent(world).start();
  agent.startInBackground(`export CLAUDE_CODE_SESSION_ID=${agent.conversationId}; ${start}`);
  await until("the server", () => existsSync(join(world.folder, "socket")));
  tmux("new", "-d", "echo $$ > pane; exec sleep 600");
  onTestFinished(() => void tmux("kill-server"));
  const pane = await world.pidIn("pane");
  await agent.fire("Stop");
  expect(await world.json("stop", agent.conversationId)).toMatchObject({
    verdict: "stopped",
    session: { leftovers: null },
  });
  expect(isAlive(pane)).toBe(true);
});
