import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Database from "@lifesign/sqlite";
import { isAlive, killProcess, StandInAgent, startProcess, World } from "@lifesign/testkit";
import { describe, expect, test } from "vitest";

const sessions = async (world) => (await world.json("ls", "--all")).sessions;

describe("hooks", () => {
  test("a turn goes from working through waiting to done, which stays until it is acknowledged", async () => {
    const world = new World();
    const agent = new StandInAgent(world).start();
    const ref = agent.conversationId;
    await agent.fire("UserPromptSubmit", { prompt: "rename\nthe \x1b[31mcart" });
    await world.reaches(ref, { kind: "agent", agent: "claude", activity: "working", pid: await agent.pid() });
    await agent.fire("PermissionRequest", { tool_name: "Bash" });
    expect(await world.ok("status")).toBe("1 waiting\n");
    expect(await world.ok("ls")).toMatch(/claude +running +waiting .* > rename the \\e\[31mcart\n/);
    await agent.fire("Stop");
    await world.reaches(ref, { activity: "done" });
    expect(await world.json("ack", ref)).toMatchObject({ activity: "idle" });
    await agent.fire("SessionEnd", { reason: "prompt_input_exit" });
    await world.reaches(ref, { outcome: "closed", activity: null, exitCode: null, resume: null });
  });

  test("an interrupt that fires no hook is read from the transcript", async () => {
    const world = new World();
    const agent = new StandInAgent(world).start();
    await agent.fire("UserPromptSubmit", { prompt: "go" });
    const content = [{ type: "text", text: "[Request interrupted by user]" }];
    agent.addToTranscript({ type: "user", timestamp: new Date().toISOString(), message: { role: "user", content } });
    const session = await world.reaches(agent.conversationId, { activity: "idle" });
    expect(session.reason).toContain("interrupted");
  });

  test("the same conversation in a new process inherits nothing", async () => {
    const world = new World();
    const first = new StandInAgent(world).start();
    await first.fire("UserPromptSubmit", { prompt: "old work" });
    await killProcess(await first.pid());
    await new StandInAgent(world, first.conversationId).start().fire("SessionStart", { source: "resume" });
    expect(await sessions(world)).toMatchObject([
      { state: "running", activity: "idle", prompt: null },
      { outcome: "lost", prompt: "old work", resume: null },
    ]);
  });

  test("a new conversation closes the one before it in that process, though its end was never reported", async () => {
    const world = new World();
    const agent = new StandInAgent(world, "first-conversation").start();
    await agent.fire("UserPromptSubmit", { prompt: "one" });
    agent.conversationId = "second-conversation";
    await agent.fire("SessionStart", { source: "clear" });
    expect(await sessions(world)).toMatchObject([
      { conversationId: "second-conversation", activity: "idle" },
      { conversationId: "first-conversation", outcome: "closed" },
    ]);
  });

  test("events that meet a locked store are spooled, and none is lost", async () => {
    const world = new World();
    const agents = Array.from({ length: 4 }, () => new StandInAgent(world).start());
    await world.ok("ls");
    const lock = new Database(join(world.home, "lifesign.db"));
    lock.exec("BEGIN IMMEDIATE");
    const turn = async (agent) => {
      await agent.fire("UserPromptSubmit", { prompt: "go" });
      await agent.fire("Stop");
    };
    await Promise.all(agents.map(turn));
    expect((await world.json("ls")).warnings).toEqual([expect.stringContaining("8 of their events")]);
    lock.close();
    expect(await sessions(world)).toMatchObject(agents.map(() => ({ activity: "done", prompt: "go" })));
    expect(readdirSync(join(world.home, "spool"))).toEqual([]);
  });

  test("whatever goes wrong a hook is silent and exits 0, and doctor tells of it", async () => {
    const world = new World();
    writeFileSync(join(world.folder, "file"), "");
    const calls = [
      world.cli(["hook"]),
      world.cli(["hook", "nobody", "--bad-flag"], { input: "{}" }),
      world.cli(["hook", "claude"], { input: "a secret prompt" }),
      world.cli(["hook", "claude"], {
        input: '{"session_id":"abcdefgh","hook_event_name":"Stop"}',
        env: { LIFESIGN_HOME: join(world.folder, "file") },
      }),
    ];
    for (const result of await Promise.all(calls)) expect(result).toMatchObject({ code: 0, stdout: "", stderr: "" });
    const doctor = await world.ok("doctor");
    expect(doctor).toMatch(/warning +claude .*a hook failed.*is not JSON/);
    expect(doctor).not.toContain("secret");
  });

  test("a payload of very many values is refused unparsed, and one with a large text is taken", async () => {
    const world = new World();
    const silent = { code: 0, stdout: "", stderr: "" };
    expect(await world.cli(["hook", "claude"], { input: "[".repeat(30_000_000) })).toMatchObject(silent);
    expect(await world.ok("doctor")).toMatch(/a hook failed.*more than 500000 values/);
    const payload = { session_id: "large", hook_event_name: "Stop", output: "[é,".repeat(2_000_000) };
    expect(await world.cli(["hook", "claude"], { input: JSON.stringify(payload) })).toMatchObject(silent);
    expect(await world.json("show", "large")).toMatchObject({ conversationId: "large" });
  });

  test("a hook whose input never ends still returns", async () => {
    const child = new World().spawn(["hook", "claude"]);
    expect(await new Promise((resolve) => child.on("exit", resolve))).toBe(0);
  });

  test.each([
    ["turned off", "[agents]\nkeepPrompts = false\n"],
    ["unreadable", "[agents\n"],
  ])("no prompt reaches the disk when the setting is %s", async (_, settings) => {
    const world = new World();
    await world.ok("ls");
    writeFileSync(join(world.home, "config.toml"), settings);
    const agent = new StandInAgent(world).start();
    await agent.fire("UserPromptSubmit", { prompt: "confidential plan" });
    await world.reaches(agent.conversationId, { activity: "working", prompt: null });
    expect(readFileSync(join(world.home, "lifesign.db"), "latin1")).not.toContain("confidential");
  });
});

describe("agents and jobs", () => {
  test("an agent started as a job is one row, with its activity and then its exit result", async () => {
    const world = new World();
    const agent = new StandInAgent(world);
    const id = (await world.ok("run", "--", ...agent.argv)).trim();
    await agent.fire("UserPromptSubmit", { prompt: "go" });
    expect(await sessions(world)).toMatchObject([{ id, kind: "job", agent: "claude", activity: "working" }]);
    await killProcess(await agent.pid());
    const resume = ["claude", "--resume", agent.conversationId];
    await world.reaches(agent.conversationId, { id, outcome: "killed", signal: "SIGKILL", activity: null, resume });
  });

  test("a job that outlives the agent in it is not working", async () => {
    const world = new World();
    const agent = new StandInAgent(world);
    const id = (await world.ok("run", "--", "sh", "-c", '"$@"; sleep 60', "sh", ...agent.argv)).trim();
    await agent.fire("UserPromptSubmit", { prompt: "go" });
    await killProcess(await agent.pid());
    await world.reaches(id, { state: "running", activity: "unknown" });
  });

  test("a job started from within an agent is listed beneath it, and outlives it", async () => {
    const world = new World();
    const agent = new StandInAgent(world).start();
    await agent.fire("Stop");
    const job = (await agent.cli(["run", "--name", "server", "--", "sleep", "60"])).output.trim();
    await world.run("sleep 60", "--name", "unrelated");
    const { id } = await world.json("show", agent.conversationId);
    expect(await world.ok("ls")).toMatch(/claude.*\n.*└ server.*\n.*unrelated/);
    await killProcess(await agent.pid());
    await world.reaches(job, { state: "running", owner: id });
    await world.reaches("unrelated", { owner: null });
  });

  test("a session works for as long as a job runs for it", async () => {
    const world = new World();
    const agent = new StandInAgent(world).start();
    await agent.fire("SessionStart", { source: "startup" });
    const job = await world.run("exec sleep 60", "--for", agent.conversationId);
    await world.reaches(agent.conversationId, { activity: "working" });
    await world.ok("stop", job);
    await world.reaches(agent.conversationId, { activity: "idle" });
  });

  test("stopping with an owner needs an owner, and starts nothing without one", async () => {
    const world = new World();
    expect(await world.cli(["run", "--stop-with-owner", "--", "sleep", "60"])).toMatchObject({ code: 2 });
    expect(await sessions(world)).toEqual([]);
  });
});

describe("report", () => {
  test("any tool can report, and clearing keeps its session", async () => {
    const world = new World();
    const { pid } = startProcess("sleep", ["60"]);
    const report = (...args) => world.json("report", ...args, "--pid", String(pid));
    const first = await report("working", "--name", "bot", "--prompt", "deploy");
    expect(first).toMatchObject({ kind: "agent", agent: null, name: "bot", activity: "working", pid });
    const { id, activitySince } = first;
    expect(await report("working", "--agent", "codex")).toMatchObject({
      id,
      activitySince,
      prompt: "deploy",
      agent: "codex",
    });
    expect(await report("clear", "--agent", "gemini")).toMatchObject({
      id,
      activity: "unknown",
      name: "bot",
      agent: "codex",
    });
    expect(await report("idle", "--clear-prompt")).toMatchObject({ id, activity: "idle", prompt: null });
    await world.ok("stop", "bot");
    expect(isAlive(pid)).toBe(false);
  });

  test("a script that reports is the session, not the shell that it reports through", async () => {
    const world = new World();
    writeFileSync(join(world.folder, "tool.sh"), `echo $$ > pid; sh -c '"$@"; exit $?' sh "$@" > id; exec sleep 60`);
    world.spawn(["report", "waiting", "--name", "tool"], { prefix: ["sh", "tool.sh"] });
    const pid = await world.pidIn("pid");
    await expect
      .poll(() => sessions(world), { timeout: 30_000 })
      .toMatchObject([{ pid, activity: "waiting", state: "running" }]);
  });
});
