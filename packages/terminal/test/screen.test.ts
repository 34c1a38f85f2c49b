import { readFileSync } from "node:fs";
import { join } from "node:path";
import { openSupervisor } from "@lifesign/supervisor";
import { cleanEnvironment, needs, scratchFolder, until } from "@lifesign/testkit";
import { expect, onTestFinished, test } from "vitest";
import { readScreen, sendInput } from "../src/index.js";

async function start(context, script, options = {}) {
  needs(context, "linux", "cc");
  const cwd = scratchFolder();
  const supervisor = openSupervisor({ directory: join(cwd, "jobs") });
  onTestFinished(() => supervisor.shutdown({ graceMs: 0 }));
  const terminal = options.stdin ? {} : { tty: true, size: { columns: 20, rows: 4 } };
  const job = await supervisor.start({
    command: ["sh", "-c", script],
    cwd,
    env: cleanEnvironment(cwd),
    ...terminal,
    ...options,
  });
  const shows = (text) => until(text, async () => (await readScreen(supervisor, job)).text.includes(text));
  return { supervisor, job, cwd, shows };
}

async function lastScreen(context, script, options?) {
  const { supervisor, job } = await start(context, script, options);
  await supervisor.wait(job);
  return readScreen(supervisor, job);
}

const COUNT_IN_PLACE = (count) => String.raw`seq ${count} | tr '\n' '\r'`;

test("the screen is text from its first row, with its cursor, size and title", async (context) => {
  expect(await lastScreen(context, String.raw`printf '\033]2;Build\007\n\033[31m漢😀\033[3;5Hwide  '`)).toEqual({
    text: "\n漢😀\n    wide\n",
    size: { columns: 20, rows: 4 },
    cursor: { column: 10, row: 2, visible: true },
    alternate: false,
    title: "Build",
    complete: true,
    offset: 36,
  });
});

test.for([
  ["scrolling output, most of it dropped", "seq 200000", { maxLogBytes: 65_536 }, "199998\n199999\n200000\n"],
  ["a header above updates in place", `echo header; ${COUNT_IN_PLACE(100_000)}`, {}, "header\n100000\n"],
  [
    "the screen that a full-screen program covered",
    String.raw`echo shell; printf '\033[?1049h'; seq 50000; printf '\033[?1049l'`,
    {},
    "shell\n",
  ],
  [
    "a scroll region that was set long before",
    String.raw`printf 'top\033[2;4r\033[2H'; seq 50000`,
    {},
    "top\n49999\n50000\n",
  ],
])("it is exact for %s", async ([_name, script, options, text], context) => {
  expect(await lastScreen(context, script, options)).toMatchObject({ text, complete: true });
});

test("a header whose later updates were dropped is shown, and the screen says that it may be out of date", async (context) => {
  const screen = await lastScreen(context, `echo header; ${COUNT_IN_PLACE(200_000)}`, { maxLogBytes: 262_144 });
  expect(screen).toMatchObject({ text: "header\n200000\n", complete: false });
});

test("output is replayed at the size that the terminal had then", async (context) => {
  const { supervisor, job, shows } = await start(
    context,
    String.raw`printf '\033[1;99Ha\n'; read go; printf '\033[3;99Hb'`,
  );
  await shows("a");
  await supervisor.resize(job, { columns: 30, rows: 5 });
  await sendInput(supervisor, job, { keys: ["enter"] });
  await supervisor.wait(job);
  expect((await readScreen(supervisor, job)).text).toBe(`${"a".padStart(20)}\n\n${"b".padStart(30)}\n`);
});

test("input is encoded for the modes that the job has set", async (context) => {
  const script = String.raw`stty raw -echo; printf '\033[?1h\033[?2004hready'; head -c 20 > typed`;
  const { supervisor, job, cwd, shows } = await start(context, script);
  await shows("ready");
  await sendInput(supervisor, job, { text: "a\nb", keys: ["up", "ctrl-c"] });
  await supervisor.wait(job);
  expect(readFileSync(join(cwd, "typed"), "utf8")).toBe("\x1b[200~a\rb\x1b[201~\r\x1bOA\x03");
});

test("nothing is typed if any part of the input is wrong", async (context) => {
  const { supervisor, job, cwd } = await start(context, "cat > typed");
  for (const input of [{ text: "a", keys: ["upp"] }, { text: "a\x1b" }, {}, { txt: "a" }])
    await expect(sendInput(supervisor, job, input)).rejects.toMatchObject({ code: "INVALID_OPTION" });
  await sendInput(supervisor, job, { text: "b", eof: true });
  await supervisor.wait(job);
  expect(readFileSync(join(cwd, "typed"), "utf8")).toBe("b\n");
});

test("an open input takes any text, and has neither keys nor a screen", async (context) => {
  const { supervisor, job, cwd } = await start(context, "cat > typed", { stdin: true });
  await expect(sendInput(supervisor, job, { keys: ["up"] })).rejects.toMatchObject({ code: "NO_TERMINAL" });
  await expect(readScreen(supervisor, job)).rejects.toMatchObject({ code: "NO_TERMINAL" });
  await sendInput(supervisor, job, { text: "a\x1b" });
  await sendInput(supervisor, job, { text: "b", enter: false, eof: true });
  await supervisor.wait(job);
  expect(readFileSync(join(cwd, "typed"), "utf8")).toBe("a\x1b\nb");
});
