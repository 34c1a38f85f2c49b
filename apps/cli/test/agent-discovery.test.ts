// Finding agents looks at other processes, so each of these tests runs in a PID namespace of its own.
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { needs, StandInAgent, startProcess, until, World } from "@lifesign/testkit";
import { beforeEach, expect, test } from "vitest";

beforeEach((context) => needs(context, "linux", "namespaces", "nsenter"));

async function isolatedWorld() {
  const world = new World({ LIFESIGN_FIND_AGENTS: "1" });
  const { env, folder: cwd } = world;
  const first = "echo $$ > ready; while :; do sleep 600; done";
  const { pid } = startProcess("unshare", ["-pfm", "--mount-proc", "--kill-child", "sh", "-c", first], { env, cwd });
  await world.pidIn("ready");
  const prefix = [
    "nsenter",
    "-t",
    readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").trim(),
    "-p",
    "-m",
    `--wd=${cwd}`,
  ];
  const cli = (args, more = {}) => world.cli(args, { prefix, env: more });
  return {
    world,
    cli,
    start: (argv, more = {}) => startProcess("nsenter", [...prefix.slice(1), ...argv], { env: { ...env, ...more } }),
    shell: (line) => execFileSync("nsenter", [...prefix.slice(1), "sh", "-c", line], { env, encoding: "utf8" }).trim(),
    sessions: async (more?) => JSON.parse((await cli(["ls", "--all", "--json"], more)).stdout).sessions,
    put(name, text) {
      mkdirSync(dirname(join(cwd, name)), { recursive: true });
      writeFileSync(join(cwd, name), text);
      return join(cwd, name);
    },
  };
}

async function startClaude({ world, start, shell, put }) {
  const agent = new StandInAgent(world);
  start(agent.argv);
  const pid = await agent.pid();
  const startedAt = Date.now();
  const own = {
    pid,
    procStart: shell(`cut -d' ' -f22 /proc/${pid}/stat`),
    pidDomain: `linux:0:${shell("readlink /proc/self/ns/pid")}`,
  };
  const writeStatus = (fields) => {
    const file = {
      ...own,
      sessionId: agent.conversationId,
      cwd: world.folder,
      startedAt,
      statusUpdatedAt: Date.now(),
      ...fields,
    };
    put(`.claude/sessions/${pid}.json`, JSON.stringify(file));
  };
  return { agent, pid, writeStatus };
}

test("Claude Code is listed with no set-up, and its first hook claims the same session", async () => {
  const inside = await isolatedWorld();
  const { agent, pid, writeStatus } = await startClaude(inside);
  writeStatus({ status: "idle", name: "shop-58", nameSource: "derived" });
  const [found] = await inside.sessions();
  expect(found).toMatchObject({ agent: "claude", pid, activity: "idle", title: null, hooked: false });
  expect((await inside.cli(["doctor"])).stdout).toContain(`claude (${found.id})`);
  expect((await inside.cli(["setup", "claude"])).stderr).toContain(`claude (${found.id})`);

  const call = { type: "tool_use", id: "a", name: "Edit", input: { file_path: "cart.ts" } };
  agent.addToTranscript({ type: "assistant", timestamp: new Date().toISOString(), message: { content: [call] } });
  writeStatus({ status: "waiting", name: "checkout-bug", nameSource: "user" });
  expect(await inside.sessions()).toMatchObject([
    { activity: "waiting", asking: "cart.ts", askingKind: "edit", title: "checkout-bug" },
  ]);

  await agent.fire("Stop");
  expect(await inside.sessions()).toMatchObject([{ id: found.id, activity: "done", hooked: true }]);
  await agent.fire("SessionEnd");
  expect(await inside.sessions()).toMatchObject([{ id: found.id, outcome: "closed" }]);
});

test("a new conversation in a process without hooks closes the one before", async () => {
  const inside = await isolatedWorld();
  const { writeStatus } = await startClaude(inside);
  writeStatus({ status: "busy" });
  const [{ id }] = await inside.sessions();
  writeStatus({ status: "busy", sessionId: "second" });
  expect(await inside.sessions()).toMatchObject([
    { conversationId: "second", activity: "working" },
    { id, outcome: "closed" },
  ]);
});

test("a stranger's PID, another home and the settings each leave an agent unlisted", async () => {
  const inside = await isolatedWorld();
  const { writeStatus } = await startClaude(inside);
  for (const stale of [{ procStart: "1" }, { pidDomain: "linux:0:pid:[1]" }, { startedAt: 1 }]) {
    writeStatus({ status: "busy", ...stale });
    expect(await inside.sessions()).toEqual([]);
  }
  writeStatus({ status: "busy" });
  expect(await inside.sessions({ CLAUDE_CONFIG_DIR: join(inside.world.folder, "other") })).toEqual([]);
  expect(await inside.sessions({ LIFESIGN_FIND_AGENTS: "0" })).toEqual([]);
  inside.put("state/config.toml", "[agents]\nfind = false\n");
  expect(await inside.sessions()).toEqual([]);
  inside.put("state/config.toml", "[agents]\nfind = true\n");
  expect(await inside.sessions()).toHaveLength(1);
});

test("Codex is found by the transcript that its server holds open, with the client that created it", async () => {
  const inside = await isolatedWorld();
  const { world, start, put } = inside;
  const codex = join(world.folder, "codex");
  symlinkSync("/bin/sh", codex);
  const launch = (name, line, ...args) => {
    start([codex, put(`${name}.sh`, `${line}; echo $$ > ${name}; sleep 600; exit`), ...args]);
    return world.pidIn(name);
  };
  const client = await launch("client", ":");
  const hex = (Date.now() + 2_000).toString(16).padStart(12, "0");
  const id = `${hex.slice(0, 8)}-${hex.slice(8)}-7000-8000-000000000000`;
  const entry = (type, payload) => `${JSON.stringify({ timestamp: new Date(Date.now() + 60_000), type, payload })}\n`;
  const begun = entry("session_meta", { id, cwd: world.folder }) + entry("event_msg", { type: "task_started" });
  const name = `.codex/sessions/2027/01/02/rollout-2027-01-02T03-04-05-${id}.jsonl`;
  const pid = await launch("server", `exec 7< ${put(name, begun)}`, "app-server");
  put(".codex/session_index.jsonl", JSON.stringify({ id, thread_name: "docs" }));
  expect(await inside.sessions()).toMatchObject([
    { agent: "codex", pid, title: "docs", activity: "working", resume: null },
  ]);
  expect((await inside.cli(["resume", "docs", "--dry-run"])).code).toBe(1);

  put(
    name,
    begun + entry("response_item", { type: "function_call", call_id: "a", name: "exec_command", arguments: "{}" }),
  );
  inside.shell(`kill -9 ${client}`);
  await until("the client to go", async () => (await inside.sessions())[0].resume);
  expect(await inside.sessions()).toMatchObject([
    { state: "running", activity: "unknown", resume: ["codex", "resume", id] },
  ]);
  expect((await inside.cli(["resume", "docs", "--dry-run"])).stdout).toContain(`codex resume ${id}`);
});
