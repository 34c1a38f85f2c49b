import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ensureDaemon } from "@lifesign/control";
import { openStore } from "@lifesign/store";
import { isAlive, StandInAgent, until } from "@lifesign/testkit";
import { Validator } from "@seriousme/openapi-schema-validator";
import { expect, test } from "vitest";
import { serving, setUp } from "./fixtures.js";

test("sessions are started, listed, restarted, stopped, acknowledged and removed", async () => {
  const { client, job, finish, monitor } = await serving();
  const name = "web/ü <b>?#%";
  const web = await client.run(job("exec sleep 300", { name, project: "shop" }));
  await finish("exit 3", { name: "build", project: "shop", owner: "ci" });
  await finish("echo needle", { name: "lint", project: "blog" });
  const { evidence, ...shown } = await client.show(name);
  const [listed] = (await monitor.list({ states: ["running"] })).sessions;
  expect(shown).toEqual({ ...listed, model: null, tokens: null, cost: null });
  expect([shown.owner, evidence.length > 0]).toEqual([null, true]);

  const names = async (query) => (await client.list(query)).sessions.map((session) => session.name);
  expect(await names({ state: ["ended", "paused"], project: "shop", kind: "job", all: true })).toEqual(["build"]);
  expect(await names({ owner: "ci" })).toEqual(["build"]);
  expect(await names({ search: "NEEDLE blog" })).toEqual(["lint"]);
  expect(await client.list({ limit: 2 })).toMatchObject({ total: 3, nextOffset: 2 });
  expect(await client.list({ limit: 2, offset: 2 })).toMatchObject({ sessions: [{ name: "lint" }], nextOffset: null });

  await expect(client.remove(web.id)).rejects.toMatchObject({ status: 409, code: "STILL_LIVE" });
  await expect(client.stop(web.id, { owner: "ci" })).rejects.toMatchObject({ status: 403, code: "WRONG_OWNER" });
  const again = await client.restart(name);
  expect([again.restartOf, isAlive(web.pid)]).toEqual([web.id, false]);
  expect(await client.stop(name)).toMatchObject({ verdict: "stopped", problem: null, session: { id: again.id } });
  expect(await client.timeline("build", { limit: 1 })).toMatchObject({
    events: [{ type: "ended", name: "build", data: { exitCode: 3, endedAt: expect.stringMatching(/Z$/) } }],
  });
  await client.remove("build");
  await expect(client.show("build")).rejects.toMatchObject({ status: 404, code: "SESSION_NOT_FOUND" });

  const turn = await monitor.report({ status: "done", pid: process.pid, env: {} });
  expect([turn.activity, (await client.acknowledge(turn.id)).activity]).toEqual(["done", "idle"]);
});

test("a job gets the environment that was given or a plain one, and bad requests say what is wrong", async () => {
  const { client, job, finish, ask, world, file } = await serving({ DAEMON_SECRET: "hunter1" });
  const output = async ({ id }) => (await client.downloadLog(id)).text();
  const script = 'echo "$DAEMON_SECRET,$KEY,$HOME"';
  expect(await output(await finish(script, { env: undefined }))).toBe(`,,${world.folder}\n`);
  const given = await finish(script, { env: { PATH: world.env.PATH, HOME: world.folder, KEY: "hunter2" } });
  expect(await output(given)).toBe(`,hunter2,${world.folder}\n`);

  const refusals = await Promise.all([
    ask("/v1/sessions", { method: "POST", body: '{"env": {"KEY": hunter2}}' }),
    ask("/v1/sessions", { method: "POST", body: '{"command": "ls", "cwd": "/", "timeout": 1}' }),
    ask("/v1/sessions?state=asleep"),
  ]);
  expect(refusals.map(({ status, body }) => [status, JSON.parse(body).error.message])).toEqual([
    [400, "The body is not JSON."],
    [400, expect.stringMatching(/command: .*expected array.*"timeout"/)],
    [400, expect.stringMatching(/state.*"running"/)],
  ]);
  await expect(client.run(job("true", { cwd: "here" }))).rejects.toMatchObject({ status: 400 });
  await expect(client.run(job("", { command: ["no-such-program"] }))).rejects.toMatchObject({
    status: 422,
    code: "START_FAILED",
  });

  const answers = await Promise.all(
    ["", `/${given.id}`, `/${given.id}/timeline`].map((path) => ask(`/v1/sessions${path}`)),
  );
  expect(JSON.stringify([answers, readFileSync(file("daemon.log"), "utf8")])).not.toContain("hunter");
});

test("the OpenAPI document is valid, and the metrics count what runs and what ended", async () => {
  const { ask, client, job, finish } = await serving();
  const document = JSON.parse((await ask("/v1/openapi.json")).body);
  expect(await new Validator().validate(document)).toEqual({ valid: true });
  const list = document.paths["/sessions"].get;
  expect(list.parameters.map(({ name }) => name)).toContain("search");
  expect(list.responses[200].content["application/json"].schema).toEqual({ $ref: "#/components/schemas/SessionPage" });
  const { Session, SessionDetail } = document.components.schemas;
  expect(Session.required).toContain("reason");
  expect(SessionDetail.allOf).toMatchObject([
    { $ref: "#/components/schemas/Session" },
    { properties: { evidence: {} } },
  ]);
  // One of a session's fields stands for its shape.
  expect(JSON.stringify(document).match(/"activitySince":/g)).toHaveLength(1);

  await client.run(job("exec sleep 300", { name: 'a"b' }));
  await finish("exit 1");
  const metrics = await until("the ending to be counted", async () => {
    const { body } = await ask("/v1/metrics");
    return body.includes('lifesign_sessions_ended_total{outcome="failed"} 1\n') && body;
  });
  expect(metrics).toContain('lifesign_sessions{kind="job",state="running"} 1\n');
  for (const line of metrics.trimEnd().split("\n"))
    expect(line).toMatch(/^(# (HELP|TYPE) \w+ .+|\w+(\{(\w+="[\w.-]+",?)+\})? [\d.]+)$/);
});

test("on a damaged store it serves, says so, never lists nothing, and recovers after a repair", async () => {
  const { world, options, client, job, monitor, ask, collect } = setUp();
  const { id } = await monitor.run(job("exec sleep 300"));
  monitor.close();
  writeFileSync(join(world.home, "lifesign.db"), "not a database".repeat(500));

  expect((await ensureDaemon(options)).problems).toEqual([expect.stringContaining("is damaged")]);
  await expect(client.list()).rejects.toMatchObject({ status: 503, code: "STORE_DAMAGED" });
  expect((await ask("/v1/metrics")).body).toMatch(/^(?![\s\S]*lifesign_sessions\{)[\s\S]*\nlifesign_problems 1\n/);
  const events = await collect((how) => client.events({ after: 900 }, how));
  expect(events.connections.at(-1).problems).toHaveLength(1);

  await world.cli(["doctor", "--repair"]);
  await until("it to recover", () => events.connections.at(-1).problems?.length === 0 && events.items.length > 0);
  expect(events.items[0]).toMatchObject({ cursor: 1, type: "created", sessionId: id });
  expect((await client.list()).sessions).toMatchObject([{ id, state: "running" }]);
});

test("it applies retention with nobody asking", async () => {
  const { world, options, monitor } = setUp();
  const store = openStore(join(world.home, "lifesign.db"));
  for (const days of [1, 31]) {
    const at = Date.now() - days * 86_400_000;
    const ending = { outcome: "lost", exitCode: null, signal: null, endedAt: at, noticedAt: at, reason: "It is gone." };
    store.sessions.create({ kind: "tracked", name: `${days} days`, state: "ended", ending });
  }
  store.close();
  await ensureDaemon(options);
  await until("a removal", () => monitor.events().some(({ type }) => type === "removed"));
  expect((await monitor.list({ all: true })).sessions).toMatchObject([{ name: "1 days" }]);
});

test("as with the command, an outcome serves as a state, and a line's time is ISO 8601", async () => {
  const { world, client, finish } = await serving();
  const [{ id }] = await Promise.all([finish("echo broken; exit 1"), finish("true")]);
  expect((await client.list({ state: ["failed"] })).sessions).toMatchObject([{ id }]);
  expect((await client.log(id)).items).toEqual([await world.json("logs", id)]);
});

test("an action whose condition was put in the query is refused, not done without it", async () => {
  const { client, job, ask } = await serving();
  const { id } = await client.run(job("exec sleep 600", { owner: "one" }));
  expect((await ask(`/v1/sessions/${id}/stop?owner=other`, { method: "POST" })).status).toBe(400);
  expect(JSON.parse((await ask("/v1/sessions?all=1")).body).sessions).toMatchObject([{ id, state: "running" }]);
});

test("an agent's tokens are in its detail, in a list that asks for them, and in the usage report", async () => {
  const { client, world } = await serving();
  const agent = new StandInAgent(world).start();
  const message = { id: "msg_1", model: "claude-opus-4-5", usage: { input_tokens: 1_000_000 } };
  agent.addToTranscript({ type: "assistant", timestamp: "2026-03-01T10:00:00Z", message });
  await agent.fire("Stop");
  const counted = { model: "claude-opus-4-5", tokens: { input: 1_000_000, context: 1_000_000 }, cost: 5 };
  expect(await client.show(agent.conversationId)).toMatchObject(counted);
  expect((await client.list({ tokens: true })).sessions).toMatchObject([counted]);
  expect((await client.list()).sessions[0]).not.toHaveProperty("tokens");
  expect((await client.usage({ by: ["agent"] })).rows).toMatchObject([{ agent: "claude", cost: 5 }]);
  expect((await client.usage({ since: "2026-03-02T00:00:00Z" })).rows).toEqual([]);
  await expect(client.usage({ agent: "nobody" })).rejects.toMatchObject({ status: 400 });
});

test("an agent is filtered, renamed and read through the API", async () => {
  const { client, world } = await serving();
  const agent = new StandInAgent(world).start();
  agent.addToTranscript({ type: "user", message: { content: "one\ntwo\nthree" } });
  await agent.fire("PermissionRequest", { tool_name: "Bash", tool_input: { command: "make" } });
  await client.rename(agent.conversationId, "builder");
  expect((await client.list({ activity: ["waiting"] })).sessions).toMatchObject([{ name: "builder", asking: "make" }]);
  expect((await client.list({ activity: ["done"] })).total).toBe(0);
  expect((await client.list({ repository: "/elsewhere" })).total).toBe(0);

  const first = await client.log("builder", { limit: 2 });
  const rest = await client.log("builder", { cursor: first.cursor });
  expect([first, rest].map(({ items }) => items.map(({ text }) => text))).toEqual([["> one", "> two"], ["> three"]]);
});

test("a job that asks for a free port gets it as PORT, and is checked on it", async () => {
  const { client, job, monitor } = await serving();
  const serve = `exec '${process.execPath}' -e 'net.createServer().listen(process.env.PORT)'`;
  const { id, port } = await client.run(job(serve, { port: "auto" }));
  expect(await monitor.awaitReady(id)).toMatchObject({ port, health: "healthy" });
  await expect(client.run(job("true", { port }))).rejects.toMatchObject({ code: "PORT_HELD", status: 409 });
});
