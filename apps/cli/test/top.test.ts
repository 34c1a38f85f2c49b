import { existsSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { openMonitor } from "@lifesign/monitor";
import { CLI, killProcess, needs, TmuxTerminal, until, World } from "@lifesign/testkit";
import { beforeEach, expect, test } from "vitest";

beforeEach((context) => needs(context, "linux", "tmux"));

const newWorld = (env) => new World({ LANG: "C.UTF-8", ...env });
const fileIn = ({ folder }, name) => (existsSync(join(folder, name)) ? readFileSync(join(folder, name), "utf8") : "");

async function openTop(world, line = "lifesign top") {
  const terminal = await TmuxTerminal.open(world);
  terminal.enter(line);
  await terminal.shows("q quit");
  return terminal;
}

function paste(terminal, text) {
  terminal.tmux("set-buffer", text);
  terminal.tmux("paste-buffer", "-p");
}

/** An agent that records its keys. Each SIGUSR2 makes it ask to run another command. */
const AGENT = `
const { execFileSync } = require("node:child_process");
const fire = (hook_event_name, command) => {
  const input = JSON.stringify({ session_id: "c1", hook_event_name, tool_name: "Bash", tool_input: { command } });
  execFileSync(process.execPath, [process.argv[2], "hook", "claude"], { input });
  console.log("the agent's screen after " + hook_event_name);
};
process.stdin.setRawMode(true).on("data", (keys) => require("node:fs").appendFileSync("typed", keys));
const commands = ["make", "rm -r data"];
process.on("SIGUSR2", () => fire("PermissionRequest", commands.shift()));
fire("Stop");`;

/** Starts the agent in a terminal's first pane, where it has finished a turn. */
async function agentInPane(world) {
  symlinkSync(process.execPath, join(world.folder, "claude"));
  writeFileSync(join(world.folder, "agent.cjs"), AGENT);
  const terminal = await TmuxTerminal.open(world);
  terminal.enter(`TMUX=${terminal.tells("#{socket_path},#{pid},0")} TMUX_PANE=%0 ./claude agent.cjs ${CLI}`);
  await terminal.shows("after Stop");
  const { pid } = await world.json("show", "%0");
  return { terminal, ask: () => process.kill(pid, "SIGUSR2") };
}

test("a failure leads many successes at 80 by 24, a search reaches past the cap, and q leaves the terminal as it was", async () => {
  // Ink by itself draws nothing where CI is set.
  const world = newWorld({ CI: "true" });
  await world.run("echo expected 200; exit 3", "--name", "tests");
  await world.run("true", "--name", "earliest");
  const monitor = openMonitor({ home: world.home });
  for (let job = 0; job < 52; job++) await monitor.wait((await monitor.run({ command: ["true"], env: world.env })).id);
  monitor.close();
  const terminal = await openTop(world, "before=$(stty -g); lifesign top");
  await terminal.shows(/^1 failed .*\n.*NAME.*\n>! tests +failed \(3\).*\nexpected 200\n/s);
  expect(terminal.screen().split("\n")).toHaveLength(24);
  terminal.press("/", "earl", "Enter");
  await terminal.shows(/\/earl {2}1\/1\n.*\n> +earliest +succeeded/);
  terminal.press("Escape");
  await terminal.shows(">! tests");
  terminal.press("a");
  await terminal.shows(/^nothing is running.*Acknowledged tests/s);
  terminal.press("q");
  await terminal.shows(/lifesign top\n\[0\]/);
  terminal.enter('[ "$before" = "$(stty -g)" ] && echo "same settings" | tr a-z A-Z');
  await terminal.shows("SAME SETTINGS");
  expect(terminal.tells("#{alternate_on} #{cursor_flag} #{wrap_flag}")).toBe("0 1 1");
  expect(await world.json("daemon", "status")).toMatchObject({ state: "stopped" });
});

test("the preview follows a log, text stays text, and the frame fits each size", async () => {
  const world = newWorld();
  const script = String.raw`printf '\033]2;forged\007\033[2J\033[8mfirst\n'; read line; echo "then $line"; exec sleep 600 #`;
  await world.run(`${script}\x1b]2;forged\x07\n\u202e`, "--name", "日本語", "--stdin");
  const terminal = await openTop(world);
  await terminal.shows(/\\e\]2;forged\\x07\\n\\u202e.*\nfirst\n/s);
  await world.ok("send", "日本語", "more");
  await terminal.shows("\nfirst\nthen more\n");
  expect(terminal.tells("#{pane_title}")).not.toBe("forged");
  for (const [columns, rows] of [
    [36, 10],
    [5, 3],
    [140, 40],
  ]) {
    terminal.resize(columns, rows);
    if (columns < 36) continue;
    await terminal.shows(new RegExp(`^1 running {${columns - 12}}1/1\n(.*\n){${rows - 2}}.*q quit$`));
    expect(terminal.screen()).toMatch(/> +日本語 +running/);
  }
});

test("the choice stays on its job as rows move, a restart runs once, and pasted text is not taken for keys", async () => {
  const world = newWorld();
  await world.run("echo ran >> runs; exec sleep 600", "--name", "deploy");
  const terminal = await openTop(world);
  await world.run("exit 1", "--name", "other");
  await terminal.shows(/! other.*\n> +deploy/);
  paste(terminal, "syRyq");
  terminal.press("s");
  await terminal.shows("Stop deploy? y/n");
  terminal.press("n", "RyRy");
  await terminal.shows("Restarted deploy.");
  await terminal.shows(/2\/2\n.*> +deploy +running.*1 earlier run/s);
  terminal.press("s", "y");
  await terminal.shows("Stopped deploy.");
  expect(fileIn(world, "runs")).toBe("ran\nran\n");
});

test("a job's prompt is answered, a password is not shown, and attaching and Ctrl-Z come back to the list", async () => {
  const world = newWorld();
  const script =
    'stty -echo; printf "Passcode: "; read a; echo "$a" > secret; stty echo; printf "\\nNext? "; exec cat > typed';
  await world.run(script, "--name", "login", "--tty");
  const terminal = await openTop(world);
  await terminal.shows("asks: Passcode:");
  terminal.press("r", "hunx", "BSpace");
  paste(terminal, "ter q\n");
  await terminal.shows("> ********█");
  terminal.press("Enter");
  await terminal.shows("Sent to login.");
  await until("the answer", () => fileIn(world, "secret") === "hunter q\n");
  for (const line of ["q one", "q two"]) {
    terminal.press("Enter");
    await until("the job's screen", () => terminal.screen().startsWith("Passcode:"));
    terminal.enter(line);
    await until("each key to reach the job", () => fileIn(world, "typed").endsWith(`${line}\n`));
    terminal.press("C-\\");
    await terminal.shows("Detached from login.");
  }
  terminal.press("C-z");
  await terminal.shows("Stopped");
  terminal.enter("fg");
  await terminal.shows("q quit");
  terminal.press("q");
  await terminal.shows(/\[0\]$/);
});

test("a reply reaches only the question that was shown", async () => {
  const world = newWorld();
  const { ask } = await agentInPane(world);
  const terminal = await openTop(world);
  await terminal.shows("the agent's screen after Stop");
  for (const [shown, refusal] of [
    ["Send to claude", "now asks a question"],
    ["claude wants to run: make", "no longer asks that question"],
  ]) {
    terminal.press("r", "yes");
    await terminal.shows(`${shown}\n> yes`);
    ask();
    await terminal.shows("What it asks has changed");
    terminal.press("Enter");
    await terminal.shows(refusal);
    terminal.press("Escape");
    await terminal.shows("q quit");
  }
  terminal.press("r", "Enter");
  await terminal.shows(/Type a reply first.\nclaude wants to run: rm -r data/);
  terminal.enter("no");
  await terminal.shows("Sent Esc to claude.");
  expect(await until("the refusal", () => fileIn(world, "typed"))).toBe("\x1b");
});

test("in a tmux popup, Enter jumps to the agent's pane and closes the popup", async () => {
  const world = newWorld();
  const { terminal: server } = await agentInPane(world);
  server.tmux("new-window", "sleep 600");
  server.tmux("bind-key", "t", "display-popup", "-E", "-w", "90%", "-h", "90%", `'${process.execPath}' '${CLI}' top`);
  const person = await TmuxTerminal.open(world);
  person.enter(`tmux -S ${server.tells("#{socket_path}")} attach`);
  await person.shows("1:");
  person.press("C-b", "t");
  await person.shows(/>! claude +done.*enter jump.*q quit/s);
  person.press("Enter");
  await until("the popup to close", () => !person.screen().includes("q quit"));
  expect(server.tells("#{pane_id}")).toBe("%0");
  await world.reaches("%0", { activity: "idle" });
});

test("outside tmux, Enter shows the agent's pane here, and detaching comes back", async () => {
  const world = newWorld();
  await agentInPane(world);
  const terminal = await openTop(world);
  terminal.press("Enter");
  await terminal.shows("[0] 0:");
  terminal.press("C-b", "d");
  await terminal.shows(/claude +idle.*Back from claude/s);
});

test("quitting lets a restart finish, and SIGTERM restores the terminal", async () => {
  const world = newWorld();
  const id = await world.run("trap '' TERM; echo $$ > pid; exec sleep 600", "--name", "slow", "--grace", "10m");
  const pid = await world.pidIn("pid");
  const terminal = await openTop(world);
  terminal.press("R", "y", "q");
  await terminal.shows("Waiting for 1 action");
  await world.reaches(id, { state: "stopping" });
  await killProcess(pid);
  await terminal.shows(/Restarted slow.\n\[0\]/);
  terminal.enter(`sh -c 'echo $$ > top; exec "$0" "$1" top' '${process.execPath}' '${CLI}'`);
  await terminal.shows("q quit");
  process.kill(await world.pidIn("top"), "SIGTERM");
  await terminal.shows("[143]");
  expect(terminal.tells("#{alternate_on} #{cursor_flag}")).toBe("0 1");
});

test("without a terminal it says what to use", async () => {
  expect(await newWorld().cli(["top"])).toMatchObject({ code: 2, stderr: expect.stringContaining("ls --watch") });
});
