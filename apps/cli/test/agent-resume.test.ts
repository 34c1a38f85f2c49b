import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { killProcess, needs, StandInAgent, until, World } from "@lifesign/testkit";
import { describe, expect, test } from "vitest";

/** A world with a tmux of its own, in which `claude` notes how it was called. */
function setUp() {
  const world = new World();
  const bin = join(world.folder, "bin");
  const calls = join(world.folder, "calls");
  mkdirSync(bin);
  writeFileSync(join(bin, "claude"), `#!/bin/sh\necho "$PWD $*" >> '${calls}'\n`, { mode: 0o755 });
  // The user's own shell may be one that refuses logins.
  Object.assign(world.env, { PATH: `${bin}:${world.env.PATH}`, TMUX_TMPDIR: world.folder, SHELL: "/bin/sh" });
  const tmux = (...args) => execFileSync("tmux", args, { env: world.env, encoding: "utf8" }).trim();
  return { world, tmux, calls: () => (existsSync(calls) ? readFileSync(calls, "utf8") : "") };
}

async function killedAgent(world) {
  const agent = new StandInAgent(world).start();
  await agent.fire("UserPromptSubmit", { prompt: "go" });
  await killProcess(await agent.pid());
  return agent;
}

describe("resume", () => {
  test("runs the agent's command in the recorded folder, and only when asked", async () => {
    const { world, calls } = setUp();
    const { conversationId } = await killedAgent(world);
    expect(await world.ok("ls")).toMatch(/lost +can resume/);
    expect(await world.ok("resume", conversationId, "--dry-run")).toBe(
      `cd ${world.folder} && claude --resume ${conversationId}\n`,
    );
    expect(calls()).toBe("");
    expect(await world.cli(["resume", conversationId], { cwd: "/" })).toMatchObject({ code: 0 });
    expect(calls()).toBe(`${world.folder} --resume ${conversationId}\n`);
  });

  test("is refused for an agent that lives", async () => {
    const { world, calls } = setUp();
    const agent = new StandInAgent(world).start();
    await agent.fire("Stop");
    expect(await world.cli(["resume", agent.conversationId])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("it is running"),
    });
    expect(calls()).toBe("");
  });

  test("takes the last conversation id from the output of a job without hooks", async () => {
    const { world } = setUp();
    const [older, newer] = [new StandInAgent(world), new StandInAgent(world)];
    for (const agent of [older, newer]) agent.addToTranscript({ type: "user" });
    const init = ({ conversationId }) => `echo '{"type":"system","subtype":"init","session_id":"${conversationId}"}'`;
    const job = await world.run(`${init(older)}; ${init(newer)}; kill -9 $$`);
    await world.reaches(job, { outcome: "killed", resume: ["claude", "--resume", newer.conversationId] });
  });

  test("a deleted conversation is not offered and is pruned, but a missing store proves nothing", async () => {
    const { world } = setUp();
    const agent = await killedAgent(world);
    const store = join(world.folder, ".claude");
    renameSync(store, `${store}.away`);
    await world.reaches(agent.conversationId, { outcome: "lost", resume: null });
    expect(await world.cli(["resume", agent.conversationId])).toMatchObject({ code: 3 });
    expect((await world.json("prune", "--expired")).removed).toEqual([]);
    renameSync(`${store}.away`, store);
    expect((await world.json("prune", "--expired")).removed).toEqual([]);
    rmSync(agent.transcript);
    expect((await world.json("prune", "--expired")).removed).toMatchObject([{ conversationId: agent.conversationId }]);
  });

  test("--all reopens each lost conversation in tmux, once", async (context) => {
    needs(context, "tmux");
    const { world, calls } = setUp();
    const agents = await Promise.all([killedAgent(world), killedAgent(world)]);
    expect((await world.json("resume", "--all", "--dry-run")).resumed).toHaveLength(2);
    expect(calls()).toBe("");
    await world.ok("resume", "--all");
    await until("both to be reopened", () => agents.every(({ conversationId }) => calls().includes(conversationId)));
    expect((await world.json("resume", "--all")).resumed).toEqual([]);
  });
});

describe("panes", () => {
  test("jump goes to what has needed a person longest, says whom it skipped, and takes a turn as seen once it is shown", async (context) => {
    needs(context, "tmux");
    const { world, tmux } = setUp();
    const [first, second] = [new StandInAgent(world), new StandInAgent(world)];
    tmux("-f", "/dev/null", "new-session", "-d", "sleep 60");
    const panes = [first, second].map(({ argv }) => tmux("new-window", "-d", "-P", "-F", "#{pane_id}", ...argv));
    await new StandInAgent(world)
      .start()
      .fire("PermissionRequest", { tool_name: "Bash", tool_input: { command: "make" } });
    await first.fire("Stop");
    await second.fire("PermissionRequest", { tool_name: "Bash" });
    expect((await world.cli(["jump"])).stderr).toMatch(/Skipped claude .*wants to run: make\n.*no terminal shows it/);
    expect(await world.json("show", panes[0])).toMatchObject({ activity: "done" });

    tmux(
      "new-session",
      "-d",
      "-s",
      "viewer",
      `TMUX= exec tmux -S ${tmux("display-message", "-p", "#{socket_path}")} attach -t 0`,
    );
    await until("a terminal to attach", () => tmux("list-clients"));
    for (const [index, activity] of ["idle", "waiting"].entries()) {
      expect((await world.json("jump")).session).toMatchObject({
        activity,
        pane: { backend: "tmux", id: panes[index] },
      });
      expect(tmux("display-message", "-p", "-t", "0:", "#{pane_id}")).toBe(panes[index]);
    }
  });

  test("a restarted server's reissued pane id is another pane", async (context) => {
    needs(context, "tmux");
    const { world, tmux } = setUp();
    const agent = new StandInAgent(world);
    const open = (...argv) => tmux("-f", "/dev/null", "new-session", "-d", "-P", "-F", "#{pane_id}", ...argv);
    const pane = open(...agent.argv);
    await agent.fire("Stop");
    await killProcess(Number(tmux("display-message", "-p", "#{pid}")));
    await until("the server to go", () => spawnSync("tmux", ["has-session"], { env: world.env }).status !== 0);
    expect(open("sleep 60")).toBe(pane);
    expect(await world.cli(["jump", agent.conversationId])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("Cannot focus"),
    });
  });

  test("an inherited pane variable neither joins sessions nor places them", async () => {
    const { world } = setUp();
    const stale = { TMUX: `${world.folder}/socket,1,0`, TMUX_PANE: "%1" };
    const agents = [stale, stale, {}].map((env) => new StandInAgent(world).start(env));
    await Promise.all(agents.map((agent) => agent.fire("Stop")));
    expect((await world.json("ls")).sessions).toMatchObject(agents.map(() => ({ activity: "done", pane: null })));
  });
});
