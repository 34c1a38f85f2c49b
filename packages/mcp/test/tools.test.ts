import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { openMonitor } from "@lifesign/monitor";
import { emptyCluster, isAlive, StandInAgent, startProcess, until, World } from "@lifesign/testkit";
import { Client, InMemoryTransport } from "@modelcontextprotocol/client";
import { expect, onTestFinished, test } from "vitest";
import { createMcpServer } from "../src/index.js";

function setUp(world = new World()) {
  const monitor = openMonitor({ home: world.home });
  onTestFinished(() => monitor.close());
  async function connect(options = {}, through = monitor) {
    const [near, far] = InMemoryTransport.createLinkedPair();
    await createMcpServer(through, { cwd: world.folder, env: world.env, ...options }).connect(far);
    const client = new Client({ name: "test", version: "1" });
    await client.connect(near);
    onTestFinished(() => client.close());
    return async (name, input, options?) => {
      const { structuredContent, content, isError } = await client.callTool({ name, arguments: input }, options);
      return { isError, ...(structuredContent ?? { refusal: content[0].text }) };
    };
  }
  return { world, monitor, connect, touch: (name) => writeFileSync(join(world.folder, name), "") };
}

const after = (file) => `until [ -e ${file} ]; do sleep 0.05; done`;

test("a pattern that backtracks without end is refused by logs and by wait, and the server goes on", async () => {
  const call = await setUp().connect();
  await call("run", { name: "prose", command: `echo ${"word ".repeat(30)}!` });
  await call("wait", { refs: ["prose"] });
  const slow = String.raw`^(\w+\s?)+: error`;
  const refused = { isError: true, error: { code: "INVALID_OPTION", message: expect.stringContaining("too long") } };
  expect(await call("logs", { ref: "prose", grep: slow })).toMatchObject(refused);
  expect(await call("wait", { refs: ["prose"], pattern: slow })).toMatchObject(refused);
  expect(await call("logs", { ref: "prose", grep: "!$" })).toMatchObject({ text: expect.stringContaining("word !") });
});

test("a wait blocks until the end, and brings the result with the last output", async () => {
  const { connect, touch } = setUp();
  const call = await connect();
  await call("run", { name: "tests", command: `${after("go")}; echo "$WORD"; exit 3`, env: { WORD: "broken" } });
  expect(await call("wait", { refs: ["tests"], timeout: "10ms" })).toMatchObject({
    verdict: "timed-out",
    sessions: [{ state: "running" }],
  });
  const waiting = call("wait", { refs: ["tests"] });
  touch("go");
  expect(await waiting).toMatchObject({
    verdict: "met",
    sessions: [{ outcome: "failed", exitCode: 3, output: { text: "broken\n" } }],
  });
  expect(await call("wait", { refs: ["tests"], pattern: "never" })).toMatchObject({ verdict: "failed" });
  expect(await call("wait", { refs: ["tests"], pattern: "^bro" })).toMatchObject({ verdict: "met" });
});

test("a cancelled wait ends in the server too, and leaves the job running", async () => {
  const { connect, monitor } = setUp();
  let waiting;
  const call = await connect({}, { ...monitor, waitFor: (...args) => (waiting = monitor.waitFor(...args)) });
  await call("run", { name: "web", command: "exec sleep 600" });
  const cancel = new AbortController();
  const reply = call("wait", { refs: ["web"], timeout: "1h" }, { signal: cancel.signal });
  await until("the wait to begin", () => waiting !== undefined);
  cancel.abort();
  expect((await Promise.allSettled([reply, waiting])).map(({ status }) => status)).toEqual(["rejected", "rejected"]);
  expect(await call("show", { ref: "web" })).toMatchObject({ session: { state: "running", own: true } });
});

test("run waits for readiness, starts a live name once, and brings the last output of an early death", async () => {
  const call = await setUp().connect();
  const web = { name: "web", command: "echo listening; exec sleep 600", readyLog: "listening" };
  const { session } = await call("run", web);
  expect(await call("logs", { ref: "web" })).toMatchObject({ text: "listening\n" });
  expect(await call("run", web)).toMatchObject({ isError: true, error: { code: "NAME_HELD" } });
  expect(await call("run", { ...web, ifNotRunning: true })).toMatchObject({ session: { id: session.id } });
  expect(await call("run", { command: "echo port in use >&2; exit 1", readyLog: "listening" })).toMatchObject({
    ...{ isError: true, error: { code: "NOT_READY" } },
    ...{ session: { exitCode: 1 }, output: { text: "port in use\n" } },
  });
});

test("log replies are bounded, and their cursors give every line once", async () => {
  const { connect, touch } = setUp();
  const call = await connect();
  await call("run", { name: "long", command: `seq 3000; ${after("go")}; echo later`, readyLog: "^3000$" });
  const tail = await call("logs", { ref: "long", tail: 1000, maxBytes: 1024 });
  expect(tail).toMatchObject({ text: expect.stringMatching(/^2797\n.*\n3000\n$/s), omittedLines: 796 });

  let text = "";
  for (let page = { cursor: 0, more: true }; page.more; text += page.text) {
    page = await call("logs", { ref: "long", cursor: page.cursor, maxBytes: 4096 });
    expect(page.text.length).toBeLessThanOrEqual(4096);
  }
  expect(text).toBe(Array.from({ length: 3000 }, (_, at) => `${at + 1}\n`).join(""));
  expect(await call("logs", { ref: "long", cursor: tail.cursor })).toMatchObject({ text: "", cursor: tail.cursor });
  touch("go");
  await call("wait", { refs: ["long"] });
  expect(await call("logs", { ref: "long", cursor: tail.cursor })).toMatchObject({ state: "ended", text: "later\n" });
  expect(await call("logs", { ref: "long", grep: "^299[89]" })).toMatchObject({ text: "2998\n2999\n" });
});

test("an agent stops only its own jobs, unless the user allows more, and never what is not a job", async () => {
  const { connect, monitor, world } = setUp();
  const [mine, other, trusted] = [await connect(), await connect(), await connect({ stopAny: true })];
  const users = await monitor.run({ name: "users", command: ["sleep", "600"], env: world.env });
  const tracked = await monitor.track({ name: "tracked", pid: startProcess("sleep", ["600"]).pid });
  await mine("run", { name: "mine", command: "exec sleep 600" });
  expect((await mine("ls", { own: true })).sessions.map(({ name }) => name)).toEqual(["mine"]);
  expect(await other("ls", { limit: 1 })).toMatchObject({ sessions: [{ own: false }], omitted: 2 });

  for (const [call, ref] of [
    [mine, "users"],
    [other, "mine"],
    [trusted, "tracked"],
  ])
    expect(await call("stop", { ref })).toMatchObject({ isError: true, error: { code: "WRONG_OWNER" } });
  expect([users, tracked].map(({ pid }) => isAlive(pid))).toEqual([true, true]);
  expect(await mine("stop", { ref: "mine" })).toMatchObject({ verdict: "stopped", session: { outcome: "stopped" } });
  expect(await trusted("stop", { ref: "users" })).toMatchObject({ verdict: "stopped" });
  expect(isAlive(users.pid)).toBe(false);
});

test("jobs belong to the agent session that the server runs within, once there is one", async () => {
  const { connect, monitor } = setUp();
  const call = await connect();
  const early = await call("run", { command: "exec sleep 600" });
  const agent = await monitor.report({ name: "agent", status: "working", pid: process.ppid });
  const { session } = await call("run", { command: "exec sleep 600" });
  expect((await monitor.show(session.id)).owner).toBe(agent.id);
  expect(await (await connect())("stop", { ref: session.id })).toMatchObject({ verdict: "stopped" });
  expect(await call("stop", { ref: early.session.id })).toMatchObject({ verdict: "stopped" });
});

test("bad input is refused with its cause, and starts nothing", async () => {
  const call = await setUp().connect();
  for (const [name, input, cause] of [
    ["run", { command: "true", timeout: "5" }, "must be a duration"],
    ["run", { command: "true", ready_port: 1 }, "ready_port"],
    ["run", { command: "true", maxRestarts: 1 }, "needs restart"],
    ["logs", { ref: "a", grep: "(" }, "Invalid regular expression"],
    ["logs", { ref: "a" }, "SESSION_NOT_FOUND"],
    ["wait", { refs: ["a"], for: "log" }, "go together"],
  ]) {
    const reply = await call(name, input);
    expect([reply.isError, JSON.stringify(reply)]).toEqual([true, expect.stringContaining(cause)]);
  }
  expect((await call("ls", {})).sessions).toEqual([]);
});

test("a log that may lack output says so", async () => {
  const { world, connect } = setUp((await emptyCluster()).world);
  const ref = await world.run("echo unseen", "--on", "nomad");
  await world.reaches(ref, { outcome: "lost" });
  const call = await connect();
  expect(await call("logs", { ref })).toMatchObject({ text: "", incomplete: expect.stringContaining("collected") });
});

test("run submits only to the cluster that the settings name, and sends only the variables that it was given", async () => {
  const { server, world } = await emptyCluster();
  const { connect } = setUp(world);
  const monitor = openMonitor({ home: world.home, clusterFromSettings: true });
  onTestFinished(() => monitor.close());
  const call = await connect({ env: { UNNAMED: "unnamed-value" } }, monitor);
  const input = { command: "true", on: "nomad", memory: "1GB", env: { NAMED: "named-value" } };
  expect(JSON.stringify(await call("run", input))).toContain("the settings name no Nomad cluster");

  mkdirSync(world.home, { recursive: true });
  writeFileSync(join(world.home, "config.toml"), `[nomad]\naddress = "${server.url}"\n`);
  expect(await call("run", input)).toMatchObject({ session: { kind: "job", own: true } });
  const [task] = server.requests.find(({ json }) => json.Job).json.Job.TaskGroups[0].Tasks;
  expect(task.Resources.MemoryMB).toBe(1024);
  expect(JSON.stringify(task.Env).match(/\w*named-value/g)).toEqual(["named-value"]);
});

test("every tool gives a command as the line that would run it", async () => {
  const { world, connect } = setUp();
  const call = await connect();
  const { session } = await call("run", { command: "echo 'a b' | cat" });
  expect((await call("show", { ref: session.id })).session.command).toBe("echo 'a b' | cat");
  await world.ok("run", "--name", "exact", "--", "echo", "a b", "|");
  expect((await call("show", { ref: "exact" })).session.command).toBe("echo 'a b' '|'");
});

test("in a crash loop, each attempt leads to its neighbour", async () => {
  const { connect } = setUp();
  const call = await connect();
  const { session } = await call("run", { name: "loop", command: "exit 1", restart: "always", restartDelay: "1h" });
  const [{ restartedAs }] = (await call("wait", { refs: [session.id] })).sessions;
  const pointer = { id: restartedAs, text: "", note: expect.stringContaining(session.id) };
  expect(await call("logs", { ref: "loop" })).toMatchObject(pointer);
  await call("stop", { ref: "loop" });
  expect(await call("logs", { ref: "loop" })).toMatchObject(pointer);
});

test("an agent in a second checkout gets a job of its own, unless it asks for the shared name", async () => {
  const { connect, world } = setUp();
  const [a, b] = await Promise.all(
    ["a", "b"].map((name) => {
      mkdirSync(join(world.folder, name, ".git"), { recursive: true });
      return connect({ cwd: join(world.folder, name) });
    }),
  );
  const web = { name: "web", command: "sleep 600", ifNotRunning: true };
  const { session: first } = await a("run", web);
  const { session: second } = await b("run", web);
  expect([first.name, second.name]).toEqual(["web", "web@b"]);
  expect((await b("run", web)).session.id).toBe(second.id);
  expect((await b("run", { ...web, perProject: false })).session).toMatchObject({ id: first.id, cwd: first.cwd });
});

test("an agent sees and answers the prompts of its own jobs, and of no others, even if it may stop any", async () => {
  const { connect } = setUp();
  const [mine, other] = [await connect({ owner: "me" }), await connect({ owner: "other", stopAny: true })];
  const { session } = await mine("run", { command: "printf 'Name? '; read name; echo hello-$name", tty: true });
  const ref = session.id;
  expect((await mine("wait", { refs: [ref], for: "waiting" })).sessions).toMatchObject([{ asking: "Name?" }]);
  for (const [name, input] of [
    ["peek", { ref }],
    ["send", { ref, text: "Eve" }],
  ])
    expect(await other(name, input)).toMatchObject({ isError: true, error: { code: "WRONG_OWNER" } });
  expect(await mine("send", { ref, text: "Ada" })).toMatchObject({ id: ref });
  await mine("wait", { refs: [ref] });
  expect((await mine("peek", { ref })).text).toBe("Name? Ada\nhello-Ada\n");
});

test("restart replaces the caller's own job, waits until it is ready, and refuses another's", async () => {
  const { connect } = setUp();
  const [call, other] = [await connect(), await connect()];
  const { session } = await call("run", { name: "web", command: "echo up; exec sleep 600", readyLog: "up" });
  expect(await other("restart", { ref: "web" })).toMatchObject({ isError: true, error: { code: "WRONG_OWNER" } });
  const again = await call("restart", { ref: "web" });
  expect(again.session).toMatchObject({ name: "web", state: "running", own: true });
  expect((await call("show", { ref: "web" })).session.readyAt).toEqual(expect.any(String));
  expect(await call("show", { ref: session.id })).toMatchObject({ session: { restartedAs: again.session.id } });
  await call("run", { name: "once", command: "true" });
  expect(await call("restart", { ref: "once" })).toMatchObject({ isError: false, session: { name: "once" } });
});

test("run takes a schedule and a priority, and says when the job is due", async () => {
  const { connect, monitor } = setUp();
  const call = await connect();
  const input = { command: "true", cron: "0 9 29 2 *", timezone: "UTC", queue: "q", priority: 2, stopSignal: "INT" };
  const { session } = await call("run", input);
  expect(session).toMatchObject({ state: "queued", nextRunAt: expect.stringContaining("-02-29T09:00:00") });
  expect(await monitor.get(session.id)).toMatchObject({ queue: "q", priority: 2 });
  expect(await call("run", { command: "true", priority: 2 })).toMatchObject({ isError: true });
});

test("a queue is listed and waited for as a whole, with the output of what failed", async () => {
  const { connect, monitor } = setUp();
  const call = await connect();
  await monitor.run({ command: ["true"], queue: "other" });
  await monitor.runEach(["0", "3"], { name: "t", command: ["echo code {}; exit {}"], shell: true, queue: "q" });
  expect((await call("ls", { queue: "q" })).sessions).toHaveLength(2);
  expect(await call("wait", { queue: "q", timeout: "10ms" })).toMatchObject({
    verdict: "timed-out",
    totals: { queued: 2 },
  });
  await until(
    "the queue's turn",
    async () => (await monitor.applyPolicies()) && (await monitor.get("t-2")).openFailure,
  );
  expect(await call("wait", { queue: "q" })).toMatchObject({
    verdict: "met",
    totals: { succeeded: 1, failed: 1 },
    sessions: [{ name: "t-2", output: { text: expect.stringContaining("code 3") } }],
  });
  expect(await call("wait", {})).toMatchObject({ isError: true });
});

test("no tool tells what a person and another agent said to each other", async () => {
  const { world, connect } = setUp();
  const call = await connect();
  const agent = new StandInAgent(world).start();
  const ref = agent.conversationId;
  agent.addToTranscript({ type: "user", message: { content: "feed the walrus" } });
  agent.addToTranscript({ type: "ai-title", aiTitle: "walrus" });
  await agent.fire("Stop", { last_assistant_message: "The walrus is fed." });
  await agent.fire("PermissionRequest", { tool_name: "Bash", tool_input: { command: "sh walrus.sh" } });
  const views = [await call("ls", {}), await call("show", { ref })];
  expect(views).toMatchObject([{ sessions: [{ activity: "waiting" }] }, { session: { activity: "waiting" } }]);
  expect(JSON.stringify(views)).not.toContain("walrus");
  const refused = { error: { code: "NOT_APPLICABLE" } };
  expect(await call("logs", { ref })).toMatchObject(refused);
  expect(await call("wait", { refs: [ref], pattern: "walrus" })).toMatchObject(refused);
});
