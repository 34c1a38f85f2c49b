import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { shellCommand } from "@lifesign/internal/shell-command";
import { windowsShell } from "@lifesign/internal/windows-program";
import { skipUnderWine } from "@lifesign/testkit";
import { expect, test } from "vitest";
import { node, WindowsRig } from "./rig.js";

const PRINT_ARGUMENTS = "console.log(JSON.stringify(process.argv.slice(1)))";

/** Makes a batch file that passes its arguments on to Node, as npm.cmd does. */
function writeShim(rig, folder: string, name: string): string {
  mkdirSync(rig.path(folder), { recursive: true });
  writeFileSync(rig.path("print.cjs"), "console.log(JSON.stringify(process.argv.slice(2)))");
  writeFileSync(rig.path(folder, name), `@"${process.execPath}" print.cjs %*\r\n`);
  return rig.path(folder);
}

test("a program gets its arguments exactly", async () => {
  const args = [
    "",
    " ",
    "a b",
    '"',
    '\\"',
    "\\",
    "a b\\",
    "a\\\\\\b",
    '"a" "b',
    "%PATH%",
    "a&b|c",
    "*",
    "a\nb\tc",
    "ü 作 😀",
  ];
  expect(JSON.parse((await new WindowsRig().run(node(PRINT_ARGUMENTS, ...args))).stdout)).toEqual(args);
});

test.for([
  ["spaces and other scripts", ["plain", "", "a b", "ü 作", "a b\\", "c\\", "a=b;c,d"]],
  ["operators", ["a&b", "& echo injected", "a|b", "a>b", "<a", "(a)", "^", "a^b", "!PATH!"]],
  ["quotes", ['"', 'a"b', '"a b"', '\\"', '"&echo injected&"']],
  ["percent signs", ["%", "100%", "%PATH%", "%%", "%1", "%PATH:~0,1%"]],
])("a batch file passes on %s as text", async ([kind, args], context) => {
  if (kind === "percent signs") skipUnderWine(context, "expands a batch file's arguments a second time");
  const rig = new WindowsRig();
  const PATH = writeShim(rig, "my tools & more", "tool.cmd");
  const { stdout } = await rig.run(["tool", ...args], { env: { ...rig.env, PATH } });
  expect(stdout).toBe(`${JSON.stringify(args)}\n`);
});

test("npm runs by its bare name", async () => {
  const { stdout, report } = await new WindowsRig().run(["npm", "--version"]);
  expect([stdout, report.exit.code]).toEqual([expect.stringMatching(/^\d+\.\d+\.\d+$/m), 0]);
});

test("a program is found by the job's own PATH and PATHEXT, in any case", async () => {
  const rig = new WindowsRig();
  mkdirSync(rig.path("a;b"));
  for (const name of ["tool", "tool.js", "tool.bat", "tool.cmd"]) writeFileSync(rig.path("a;b", name), `@echo ${name}`);
  const env = { ...rig.env, pAtH: `nowhere;"${rig.path("a;b")}"`, PathExt: ".JS;.CMD;.BAT" };
  expect((await rig.run(["tool"], { env })).stdout).toBe("tool.cmd\r\n");
  expect((await rig.run(["tool.bat"], { env })).stdout).toBe("tool.bat\r\n");
  expect((await rig.run(["./a;b/tool"], { env })).stdout).toBe("tool.cmd\r\n");
});

test("a program's path may have over 260 characters", async (context) => {
  skipUnderWine(context, "starts no program with so long a path");
  const rig = new WindowsRig();
  const folder = rig.path(...Array(4).fill("программы ".repeat(7).trim()));
  mkdirSync(folder, { recursive: true });
  copyFileSync(windowsShell(), join(folder, "shell.exe"));
  expect((await rig.run([join(folder, "shell"), "/c", "exit", "7"])).report.exit.code).toBe(7);
});

test("a job gets each variable once, in its last spelling, and none of its starter's", async () => {
  const rig = new WindowsRig();
  const env = {
    Colour: "red",
    COLOUR: "blü=e",
    gone: "1",
    GONE: undefined,
    lifesign_job: "outer",
    pythonunbuffered: "0",
  };
  const { job, stdout } = await rig.run("console.log(JSON.stringify(process.env))", { env });
  const expected = { COLOUR: "blü=e", LIFESIGN_JOB: job.id, pythonunbuffered: "0", SystemRoot: process.env.SystemRoot };
  expect(rig.supervisor.environment(job.id)).toEqual(expected);
  expect(JSON.parse(stdout)).toMatchObject(expected);
  expect(Object.keys(JSON.parse(stdout)).filter((name) => /^(gone|colour|electron.*)$/i.test(name))).toEqual([
    "COLOUR",
  ]);
});

test("a shell line reaches cmd.exe as it was written", async () => {
  const rig = new WindowsRig();
  const line = `"${process.execPath}" -p "'a & b'" && echo %WORD%& exit 3`;
  const { stdout, report } = await rig.run(shellCommand(line), { env: { ...rig.env, WORD: "word" } });
  expect([stdout, report.exit.code]).toEqual(["a & b\nword\r\n", 3]);
});

test("what Windows would cut short is refused", async () => {
  const rig = new WindowsRig();
  writeShim(rig, ".", "tool.cmd");
  const refusalOf = (command) => rig.start(command).catch(({ code, message }) => `${code} ${message}`);
  expect(await refusalOf(["tool", "a\nb"])).toMatch(/^INVALID_OPTION .*line break/);
  expect(await refusalOf(shellCommand("echo a\necho b"))).toMatch(/^INVALID_OPTION .*line break/);
  expect(await refusalOf(["tool", "x".repeat(8_200)])).toMatch(/^INVALID_OPTION .*8,191/);
  expect(await refusalOf(node("", "x".repeat(33_000)))).toMatch(/^INVALID_OPTION .*32,766/);
});
