import { existsSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { openMonitor } from "@lifesign/monitor";
import { CLI, killProcess, needs, TmuxTerminal, until, World } from "@lifesign/testkit";
import { beforeEach, expect, onTestFinished, test } from "vitest";

beforeEach((context) => needs(context, "linux", "tmux"));

/** An agent that records its keys. SIGUSR2 makes it ask another question, and `e` opens an editor. */
const AGENT = `
const { execFileSync, spawn } = require("node:child_process");
const { appendFileSync } = require("node:fs");
const [cli, mode] = process.argv.slice(2);
const ask = (command) => {
  const first = { done: "Stop", working: "UserPromptSubmit", unknown: "SubagentStop" }[mode];
  const input = JSON.stringify({ session_id: "c1", agent_id: mode === "unknown" ? "a1" : undefined, hook_event_name: (command === "make" && first) || "PermissionRequest", tool_name: "Bash", tool_input: { command } });
  execFileSync(process.execPath, [cli, "hook", "claude"], { input });
  console.log("May I run " + command + "?");
};
if (mode === "headless") setInterval(() => {}, 1000);
else process.stdin.setRawMode(true).on("data", (keys) => {
  appendFileSync("typed", keys);
  if (mode === "working") ask("rm -r data"), console.log(String(keys));
  if (String(keys) === "e") spawn("sh", ["-c", "echo editing; exec sleep 600"], { stdio: "inherit" });
});
process.on("SIGUSR2", () => ask("rm -r data"));
ask("make");`;

function setUp() {
  const world = new World();
  const at = (name) => join(world.folder, name);
  symlinkSync(process.execPath, at("claude"));
  writeFileSync(at("agent.cjs"), AGENT);
  const typed = () => (existsSync(at("typed")) ? readFileSync(at("typed"), "utf8") : "");
  const refusal = async (...args) => JSON.parse((await world.cli(["send", "--json", ...args])).stdout).error;
  return { world, typed, refusal, line: `./claude agent.cjs ${CLI}` };
}

async function inPane(mode = "") {
  const made = setUp();
  const terminal = await TmuxTerminal.open(made.world);
  terminal.enter(`TMUX=${terminal.tells("#{socket_path},#{pid},0")} TMUX_PANE=%0 ${made.line} ${mode}`);
  await terminal.shows("May I run make?");
  return { ...made, terminal, session: await made.world.json("show", "%0") };
}

test("text for an agent in a pane stays text, and reaches that pane alone", async () => {
  const { world, terminal, typed } = await inPane("done");
  expect(await world.json("peek", "%0")).toMatchObject({
    text: expect.stringContaining("May I run make?\n"),
    size: { columns: 80 },
  });
  terminal.tmux("split-window", "-d", "-c", world.folder, "cat > neighbour");
  terminal.tmux("set-option", "-w", "synchronize-panes", "on");
  terminal.tmux("copy-mode");
  await world.ok("send", "%0", "C-c");
  await world.ok("send", "%0", "--no-enter", "--key", "up", "--", "-é #{pid} \\n;");
  await world.ok("send", "%0", "two\nlines");
  const wanted = "C-c\r-é #{pid} \\n;\u001b[A\u001b[200~two\rlines\u001b[201~\r";
  await until("the keys", () => typed().length >= wanted.length);
  expect(typed()).toBe(wanted);
  expect(readFileSync(join(world.folder, "neighbour"), "utf8") + terminal.tmux("list-buffers")).toBe("");
});

test("raw input that holds a line meets the guards for text, and single keys pass", async () => {
  const { world, typed, line } = setUp();
  const monitor = openMonitor({ home: world.home, env: world.env });
  onTestFinished(() => monitor.close());
  const id = await world.run(`sh -c 'echo $$ > pid; exec ${line}'; read rest`, "--tty");
  await until("the question", async () => (await monitor.screen(id)).text.includes("May I run make?"));
  for (const raw of ["no\r", "no\n", "y\r\r", "\u001b[200~no\u001b[201~\r"])
    await expect(monitor.send(id, { raw })).rejects.toMatchObject({ code: "INVALID_OPTION" });
  await expect(monitor.send(id, { text: "yes" }, { unlessAsking: true })).rejects.toMatchObject({
    code: "QUESTION_GONE",
  });
  const keys = ["n", "\u001b[B", "\u001b[200~a\rb\u001b[201~", "\u001b\r", "\r", "y\r"];
  for (const raw of keys) await monitor.send(id, { raw });
  await until("the keys", () => typed().length >= keys.join("").length);
  expect(typed()).toBe(keys.join(""));

  await killProcess(await world.pidIn("pid"));
  await expect(monitor.send(id, { raw: "rm -r data\r" })).rejects.toMatchObject({ code: "NOT_IN_FOREGROUND" });
});

test("a late answer does not reach the next question", async () => {
  const { world, terminal, typed, refusal, session } = await inPane();
  process.kill(session.pid, "SIGUSR2");
  await terminal.shows("May I run rm -r data?");
  expect(await refusal("%0", "yes", "--if-asking", session.askingToken)).toMatchObject({ code: "QUESTION_GONE" });
  await world.ok("send", "%0", "yes", "--if-asking", (await world.json("show", "%0")).askingToken);
  await until("the answer", () => typed() === "yes\r");
});

test("words are refused in a dialog, where their Enter would approve", async () => {
  const { world, typed, refusal } = await inPane();
  expect((await refusal("%0", "no")).message).toContain("esc to refuse");
  await world.ok("send", "%0", "--no-enter", "no", "--key", "enter");
  await until("the answer", () => typed() === "no\r");
});

test("nothing is typed while an editor or the shell has the pane", async () => {
  const { world, terminal, refusal, session } = await inPane();
  await world.ok("send", "%0", "--key", "e");
  await terminal.shows("editing");
  expect((await refusal("%0", "yes")).message).toMatch(/given its terminal to (sh|sleep)/);
  process.kill(session.pid, "SIGSTOP");
  await terminal.shows("Stopped");
  expect((await refusal("%0", "yes")).message).toContain("suspended");
  process.kill(session.pid, "SIGCONT");
  expect((await refusal("%0", "yes")).message).toContain("another program is in the foreground");
  await killProcess(session.pid);
  expect(await refusal(session.id, "yes")).toMatchObject({ code: "NOT_RUNNING" });
  expect(terminal.screen()).not.toContain("yes");
});

test("nothing is typed for a headless agent, as the shell would get it afterwards", async () => {
  const { refusal } = await inPane("headless");
  expect(await refusal("%0", "yes")).toMatchObject({
    code: "NOT_IN_FOREGROUND",
    message: expect.stringContaining("not reading keys"),
  });
});

test("an agent in a job's terminal is answered, and the shell that follows it is not", async () => {
  const { world, typed, refusal, line } = setUp();
  const id = await world.run(`exec 3<&0; ${line} <&3 & echo $! > pid; wait; read line`, "--tty");
  const { askingToken } = await world.reaches(id, { asking: "make" });
  await world.ok("send", id, "yes", "--if-asking", askingToken);
  await until("the answer", () => typed() === "yes\r");
  await killProcess(await world.pidIn("pid"));
  for (const input of [["yes"], ["--key", "i", "--key", "d"], ["--key", "enter"], ["--key", "ctrl-j"]])
    expect(await refusal(id, ...input)).toMatchObject({ code: "NOT_IN_FOREGROUND" });
  await world.ok("send", id, "--key", "ctrl-c");
});

test("a job's shell that has started an agent has that agent's guards", async () => {
  const { world, typed, refusal, line } = setUp();
  const id = await world.run("exec sh -i", "--tty");
  // Without the job's variable, the agent is a session of its own.
  await world.ok("send", id, `env -u LIFESIGN_JOB ${line}`);
  await until("the dialog", async () => (await world.ok("peek", id)).includes("May I run make?"));
  const agent = await world.json("show", "c1");
  expect(agent.id).not.toBe(id);
  expect((await refusal(id, "no")).message).toContain("esc to refuse");
  await world.ok("send", id, "1", "--if-asking", agent.askingToken);
  await world.ok("send", id, "--key", "x");
  await until("the keys", () => typed().endsWith("x"));
  expect(typed()).toBe("1x");

  process.kill(agent.pid, "SIGSTOP");
  const { askingToken } = await world.reaches(id, { activity: "waiting" });
  expect((await refusal(id, "--key", "enter")).message).toContain("suspended");
  await world.ok("send", id, "--no-enter", "fg", "--if-asking", askingToken);
});

test("a dialog that opens while a prompt is typed does not get its Enter", async () => {
  const { world, typed, refusal, line } = setUp();
  const id = await world.run(`exec ${line} working`, "--tty");
  await until("the agent", async () => (await world.ok("peek", id)).includes("May I run make?"));
  expect((await refusal(id, "also add tests")).message).toContain("only the start");
  expect(typed()).toBe("also add tests");
});

test("words and Enter are refused for an agent that may be at a dialog", async () => {
  const { world, typed, refusal, session } = await inPane("unknown");
  expect(session.activity).toBe("unknown");
  expect((await refusal("%0", "no")).message).toContain("--no-enter TEXT --key enter");
  await world.ok("send", "%0", "--no-enter", "go on", "--key", "enter");
  await until("the prompt", () => typed() === "go on\r");
});

test("a token answers once, and is not spent by a send that is refused", async () => {
  const { world, typed, refusal, session } = await inPane();
  const token = ["--if-asking", session.askingToken];
  expect(await refusal("%0", "no", ...token)).toMatchObject({ code: "INVALID_OPTION" });
  const errors = await Promise.all([refusal("%0", "yes", ...token), refusal("%0", "yes", ...token)]);
  expect(errors.map((error) => error?.code).sort()).toEqual(["QUESTION_GONE", undefined]);
  await world.ok("send", "%0", "--key", "x");
  await until("the keys", () => typed().endsWith("x"));
  expect(typed()).toBe("yes\rx");
});
