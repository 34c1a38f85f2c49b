import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CLI, killProcess, needs, TmuxTerminal, until, World } from "@lifesign/testkit";
import { expect, test } from "vitest";

const DETACH = "C-\\";
/** A full-screen program's modes, then every byte of its input into a file. */
const RECORDER = String.raw`stty raw -echo; printf '\033[?1049h\033[?1h\033[?25l\033[?1002h\033[?1006h\033[?2004h\033[2;9r\033[41mrecording'; exec cat > typed`;
const SIZES = "echo banner; while read line; do echo $line-$(stty size | tr ' ' x); done";
const MODES = "#{alternate_on} #{cursor_flag} #{keypad_cursor_flag} #{mouse_any_flag} #{scroll_region_upper}";

async function open(context, size?) {
  needs(context, "linux", "tmux");
  const world = new World();
  return { world, person: await TmuxTerminal.open(world, size) };
}

const typed = (world) =>
  existsSync(join(world.folder, "typed")) ? readFileSync(join(world.folder, "typed"), "utf8") : "";
const settingsOf = (person) => execFileSync("stty", ["-g", "-F", person.tells("#{pane_tty}")], { encoding: "utf8" });

/** Attaches through a shell that leaves its PID in a file and then becomes the viewer. */
function attachWithPid(person, ref) {
  person.enter(`sh -c 'echo $$ > viewer; exec "$0" "$1" attach ${ref}' '${process.execPath}' '${CLI}'`);
}

test("run --attach gives the job this terminal's size, follows a resize, and exits as the job does", async (context) => {
  const { person } = await open(context, { columns: 70, rows: 20 });
  person.enter(`lifesign run --attach -- sh -c "${SIZES.replaceAll("$", "\\$")}; exit 7"`);
  await person.shows(/^banner$/m);
  person.enter("one");
  await person.shows("one-20x70");
  person.resize(90, 30);
  await until("the new size", async () => {
    person.enter("two");
    return person.screen().includes("two-30x90");
  });
  person.press("C-d");
  await person.shows(/failed.*\n\[7\]$/);
  expect(person.screen("-S", "-")).toContain("[0]lifesign run --attach");
});

test("a job that ends before the viewer is there still shows all that it printed", async (context) => {
  const { person } = await open(context);
  person.enter("lifesign run --attach -- seq 100");
  await person.shows(/^100\nlifesign: .*succeeded.*\n\[0\]$/m);
  expect(person.screen("-S", "-")).toContain("\n1\n2\n3\n");
});

test("keys, pastes and the mouse reach the job as they are, and old queries are not answered again", async (context) => {
  const { world, person } = await open(context);
  await world.run(
    String.raw`stty raw -echo; printf '\033[c'; head -c 3 > answer; stty -icanon min 0 time 2; cat > answer; ${RECORDER}`,
    "--tty",
    "--name",
    "j",
  );
  await until("the recorder", () => existsSync(join(world.folder, "typed")));
  person.enter("lifesign attach j");
  await person.shows("recording");
  person.press("Up", "C-c", "C-z", "é");
  person.tmux("set-buffer", "a\nb");
  person.tmux("paste-buffer", "-p");
  person.press("-l", "\x1b[<0;3;4M");
  await expect.poll(() => typed(world)).toBe("\x1bOA\x03\x1aé\x1b[200~a\rb\x1b[201~\x1b[<0;3;4M");
});

test.for([
  ["detaching", "[0]", ({ person }) => person.press(DETACH)],
  ["the job's end", "[143]", ({ world }) => world.ok("stop", "j")],
  ["SIGTERM", "[143]", ({ viewer }) => process.kill(viewer, "SIGTERM")],
  ["SIGKILL", "[137]", ({ viewer }) => killProcess(viewer)],
])("the terminal is restored after %s", async ([_name, prompt, end], context) => {
  const { world, person } = await open(context);
  const found = [person.tells(MODES), settingsOf(person)];
  await world.run(RECORDER, "--tty", "--name", "j");
  attachWithPid(person, "j");
  await person.shows("recording");
  expect(person.tells(MODES)).toBe("1 0 1 1 1");
  await end({ world, person, viewer: await world.pidIn("viewer") });
  await expect.poll(() => [person.tells(MODES), settingsOf(person)], { timeout: 20_000 }).toEqual(found);
  person.enter("echo [$?]plain");
  await person.shows(`${prompt}plain`);
  expect(person.screen("-e")).not.toContain("\x1b[41m");
});

test("a viewer whose terminal closes exits, and the job runs on", async (context) => {
  const { world, person } = await open(context);
  await world.run(SIZES, "--tty", "--name", "j");
  attachWithPid(person, "j");
  await person.shows("banner");
  const viewer = await world.pidIn("viewer");
  person.tmux("kill-server");
  await until("the viewer to exit", () => !existsSync(`/proc/${viewer}/fd/0`));
  await world.ok("send", "j", "still");
  await until("the answer", async () => (await world.ok("peek", "j")).includes("still-24x80"));
});

test("the detach key is a setting", async (context) => {
  const { world, person } = await open(context);
  mkdirSync(world.home, { mode: 0o700 });
  writeFileSync(join(world.home, "config.toml"), '[terminal]\ndetachKey = "ctrl-]"\n', { mode: 0o600 });
  person.enter(`lifesign run --attach -- sh -c 'stty raw; echo rea""dy; exec cat > typed'`);
  await person.shows("ready");
  person.press(DETACH, "C-]");
  await person.shows("Detached");
  await expect.poll(() => typed(world)).toBe("\x1c");
});

test("the job has the size of whoever typed last, and a read-only viewer changes nothing", async (context) => {
  const { world, person } = await open(context, { columns: 60, rows: 10 });
  const other = await TmuxTerminal.open(world, { columns: 100, rows: 30 });
  const watcher = await TmuxTerminal.open(world, { columns: 30, rows: 8 });
  await world.run(SIZES, "--tty", "--name", "j");
  for (const [terminal, flag] of [
    [person, ""],
    [other, ""],
    [watcher, "--read-only"],
  ]) {
    terminal.enter(`lifesign attach j ${flag}`);
    await terminal.shows(/^banner/);
  }
  watcher.enter("ignored");
  other.enter("one");
  await person.shows("one-30x100");
  await until("the first viewer's size", () => {
    person.enter("two");
    return person.screen().includes("two-10x60");
  });
  for (const terminal of [other, watcher]) await terminal.shows("two-10x60");
  watcher.press(DETACH);
  await watcher.shows(/\[0\]$/);
  expect(await world.ok("logs", "j")).not.toContain("ignored");
});

test("a frozen viewer does not hold up the job, and catches up when it wakes", async (context) => {
  const { world, person } = await open(context);
  await world.run(
    String.raw`echo ready; read go; seq 500000; printf '\033[?1hfinished'; exec sleep 600`,
    "--tty",
    "--name",
    "j",
  );
  attachWithPid(person, "j");
  await person.shows(/^ready/);
  const viewer = await world.pidIn("viewer");
  process.kill(viewer, "SIGSTOP");
  await world.ok("send", "j", "go");
  await until("the job to print all", async () => (await world.ok("peek", "j")).endsWith("finished\n"));
  // The terminal is still raw, so Enter would not end the shell's line.
  person.press("fg", "C-j");
  await person.shows(/500000\nfinished$/);
  expect(`${person.screen()}\n`).toBe(await world.ok("peek", "j"));
  expect(person.tells("#{keypad_cursor_flag}")).toBe("1");
});

test("attach waits for a queued job to start", async (context) => {
  const { world, person } = await open(context);
  await world.run("read go", "--stdin", "--name", "first");
  await world.run("tty; read go; exit 3", "--tty", "--name", "j", "--after", "first");
  person.enter("lifesign attach j");
  await person.shows("once it starts");
  await world.ok("send", "first", "go");
  await person.shows("/dev/pts/");
  person.press("Enter");
  await person.shows(/\[3\]$/);
});

test("attach refuses a job without a terminal, and run --attach starts nothing without one of its own", async (context) => {
  const { world, person } = await open(context);
  expect(await world.cli(["run", "--attach", "--", "true"])).toMatchObject({
    code: 125,
    stderr: expect.stringContaining("needs a terminal"),
  });
  expect(await world.json("ls", "--all")).toMatchObject({ sessions: [] });
  await world.run("exec sleep 600", "--name", "j");
  person.enter("lifesign attach j");
  await person.shows(/has no terminal.*\[125\]$/s);
});
