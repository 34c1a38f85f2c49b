import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { isAlive, Receiver, StandInAgent, until, World } from "@lifesign/testkit";
import { expect, test } from "vitest";

async function setUp() {
  const world = new World();
  const receiver = await Receiver.start();
  const configure = (more = "") =>
    writeFileSync(join(world.home, "config.toml"), `[notify.webhook]\nurl = "${receiver.url}/s3cr3t"\n${more}`);
  mkdirSync(world.home, 0o700);
  configure();
  return { world, receiver, configure };
}

test("notify test tries each channel, or those named, and fails if one does", async () => {
  const { world, receiver, configure } = await setUp();
  configure('[notify.command]\ncommand = ["false"]');
  expect(await world.cli(["notify", "test"])).toMatchObject({
    code: 1,
    stdout: "delivered  webhook\nfailed     command: false exited with code 1\n",
  });
  expect(await world.json("notify", "test", "webhook")).toEqual({
    channels: [{ name: "webhook", type: "webhook", delivered: true, reason: null }],
  });
  expect(await receiver.received(2)).toMatchObject([{ event: "test" }, { event: "test" }]);
});

test("notify test says what to do about a missing channel or wrong usage", async () => {
  const { world } = await setUp();
  const said = (code, text) => ({ code, stderr: expect.stringContaining(text) });
  expect(await new World().cli(["notify", "test"])).toMatchObject(said(1, "[notify.desktop]"));
  expect(await world.cli(["notify", "test", "phone"])).toMatchObject(said(2, "Choose from webhook."));
  expect(await world.cli(["notify", "test", "--all"])).toMatchObject(said(2, "lifesign notify test --help"));
});

test("a message follows a Telegram group that has become a supergroup, and doctor gives the new id", async () => {
  const { world, receiver } = await setUp();
  const NEW_ID = -1_001_234_567_890;
  const setChat = (id) =>
    writeFileSync(
      join(world.home, "config.toml"),
      `[notify.telegram]\nurl = "${receiver.url}"\ntoken = "1:t"\nchatId = ${id}`,
    );
  const moved = JSON.stringify({ description: "upgraded", parameters: { migrate_to_chat_id: NEW_ID } });
  receiver.answer = (response, { json }) =>
    json.chat_id === NEW_ID ? response.end() : response.writeHead(400).end(moved);
  setChat(-42);
  const advice = `Set its chatId to ${NEW_ID}.`;
  expect(await world.cli(["notify", "test"])).toMatchObject({ code: 0, stderr: expect.stringContaining(advice) });
  await world.ok("daemon", "start");
  await world.run("exit 3");
  expect((await receiver.received(4)).map(({ chat_id }) => chat_id)).toEqual([-42, NEW_ID, -42, NEW_ID]);
  const diagnosis = async () => (await world.cli(["doctor", "--json"])).stdout;
  await until("doctor's advice", async () => (await diagnosis()).includes(`${advice} telegram: 1 delivered"`));
  setChat(NEW_ID);
  expect(await diagnosis()).not.toContain("supergroup");
});

async function kill(pid) {
  process.kill(pid, "SIGKILL");
  await until(`${pid} to end`, () => !isAlive(pid));
}

test("a job killed while the daemon was down is announced after the restart, once", async () => {
  const { world, receiver, configure } = await setUp();
  configure("lines = 1");
  const id = await world.run("echo up; echo $$ > pid; exec sleep 600", "--name", "web");
  await kill((await world.json("daemon", "start")).pid);
  await kill(await world.pidIn("pid"));
  await world.ok("daemon", "start");
  expect(await receiver.received(1)).toMatchObject([
    { id: `${id}-ended`, event: "killed", lines: ["up"], session: { name: "web", signal: "SIGKILL" } },
  ]);
  const next = await world.run("true");
  expect(await receiver.received(2)).toMatchObject([{}, { id: `${next}-ended` }]);
});

test("delivery survives a kill of the daemon in the middle of a retry, and its log holds no secret", async () => {
  const { world, receiver } = await setUp();
  receiver.answer = (response) => receiver.requests.length === 1 && response.writeHead(503).end();
  const { pid } = await world.json("daemon", "start");
  const id = `${await world.run("exit 3")}-ended`;
  await receiver.received(2);
  await kill(pid);
  receiver.answer = (response) => response.end();
  await world.ok("daemon", "start");
  expect(await receiver.received(3)).toMatchObject([{ id }, { id }, { id }]);
  await until("the count", async () => (await world.cli(["doctor"])).stdout.includes("webhook: 1 delivered\n"));
  const log = readFileSync(join(world.home, "daemon", "daemon.log"), "utf8");
  expect(log).toContain("HTTP 503");
  expect(log).not.toContain("s3cr3t");
});

test("an agent's wait is announced once, and its death with the command that resumes it", async () => {
  const { world, receiver } = await setUp();
  await world.ok("daemon", "start");
  const agent = new StandInAgent(world).start();
  await agent.fire("UserPromptSubmit", { prompt: "a s3cr3t plan" });
  await agent.fire("PermissionRequest", { tool_name: "Bash", tool_input: { command: "echo s3cr3t" } });
  expect(await receiver.received(1)).toMatchObject([{ event: "waiting", session: { agent: "claude" } }]);
  await agent.fire("Notification", { notification_type: "permission_prompt", message: "It needs your permission" });
  await world.ok("ls");
  await kill(await agent.pid());
  const text = expect.stringContaining(`claude --resume ${agent.conversationId}`);
  expect(await receiver.received(2)).toMatchObject([{}, { event: "lost", text }]);
  expect(receiver.requests.map(({ body }) => body).join()).not.toContain("s3cr3t");
});
