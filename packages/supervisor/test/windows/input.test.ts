import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { isAlive, killProcess, skipUnderWine, until } from "@lifesign/testkit";
import { expect, onTestFinished, test } from "vitest";
import { stubborn, WindowsRig } from "./rig.js";

const CAT = "process.stdin.pipe(process.stdout)";
const ECHO = `process.on("SIGINT", () => process.exit(9));
  process.stdin.on("data", (line) => {
    process.stdout._refreshSize();
    console.log("got:" + line.toString().trim() + ":" + process.stdout.columns);
  });
  console.log("ready");`;
const SIZE = { columns: 100, rows: 30 };

test("an open input takes exact bytes, and then its end", async () => {
  const rig = new WindowsRig();
  const job = await rig.start(CAT, { stdin: true });
  const bytes = Buffer.alloc(2 ** 20, Buffer.from(Array.from({ length: 251 }, (_, byte) => byte)));
  await rig.supervisor.send(job, bytes, { eof: true, timeoutMs: 60_000 });
  await rig.end(job);
  expect((await rig.bytes(job)).equals(bytes)).toBe(true);
});

test("the input of senders never mixes, however many there are", async () => {
  const rig = new WindowsRig();
  const job = await rig.start(CAT, { stdin: true });
  const lines = Array.from({ length: 80 }, (_, index) => `${index},`.repeat(2_000));
  await Promise.all(lines.map((line) => rig.supervisor.send(job, `${line}\n`, { timeoutMs: 60_000 })));
  await rig.supervisor.send(job, "", { eof: true });
  await rig.end(job);
  expect((await rig.bytes(job)).toString().trim().split("\n").sort()).toEqual(lines.sort());
});

test("a job that does not read fails a send, and can still be stopped", async () => {
  const rig = new WindowsRig();
  const job = await rig.start(stubborn(), { stdin: true });
  const sent = rig.supervisor.send(job, Buffer.alloc(2 ** 20), { timeoutMs: 500 });
  await expect(sent).rejects.toMatchObject({ code: "INPUT_NOT_TAKEN" });
  expect(await rig.supervisor.stop(job, { graceMs: 0 })).toEqual({ verdict: "stopped" });
  await until("the keeper to exit", () => !isAlive(job.keeper.pid));
  await expect(rig.supervisor.send(job, "late")).rejects.toMatchObject({ code: "JOB_ENDED" });
});

test("a file, text or nothing is the whole input", async () => {
  const rig = new WindowsRig();
  writeFileSync(rig.path("ввод.txt"), "from\r\na file\x1a!");
  const inputs = [{ file: "ввод.txt" }, { text: "given" }, undefined];
  const runs = await Promise.all(inputs.map((input) => rig.run(CAT, { input })));
  expect(runs.map(({ stdout }) => stdout)).toEqual(["from\r\na file\x1a!", "given", ""]);
});

test("nothing is sent to a pipe that has taken the name of a dead keeper's", async () => {
  const rig = new WindowsRig();
  const job = await rig.start(CAT, { stdin: true });
  await killProcess(job.keeper.pid);
  const impostor = createServer((caller) => expect.fail(`${caller} connected`));
  onTestFinished(() => void impostor.close());
  impostor.listen(readFileSync(rig.fileOf(job, "socket"), "utf8"));
  await expect(rig.supervisor.send(job, "secret")).rejects.toMatchObject({ code: "JOB_ENDED" });
});

test("a terminal is all three streams, at the size asked for, and keeps the last output", async () => {
  const script =
    'console.log([0, 1, 2].map(tty.isatty).join(), process.stdout.getWindowSize().join("x")); process.exitCode = 7';
  const { report, stdout } = await new WindowsRig().run(script, { tty: true, size: SIZE });
  expect(stdout).toMatch(/true,true,true.*100x30/s);
  expect(report).toMatchObject({ exit: { code: 7 }, outputHeldOpen: false });
});

test("a terminal takes lines, and shows them to a viewer", async () => {
  const rig = new WindowsRig();
  const job = await rig.start(ECHO, { tty: true });
  await rig.shows(job, "ready");
  const events = [];
  (await rig.supervisor.connect(job, { onEvent: (event) => events.push(event) })).resume();
  await rig.supervisor.send(job, "wörd\r");
  await rig.shows(job, "got:wörd:80");
  await until("the viewer to see it", () =>
    Buffer.concat(events.flatMap((event) => event.bytes ?? [])).includes("got:"),
  );
  await rig.supervisor.resize(job, SIZE);
  await until("a mark of the resize", () => rig.supervisor.terminalMarks(job).some(({ kind }) => kind === "resize"));
});

test("a program in a terminal learns of a resize, and of Ctrl-C", async (context) => {
  skipUnderWine(context, "neither resizes a pseudoconsole nor makes an event of Ctrl-C in one");
  const rig = new WindowsRig();
  const job = await rig.start(ECHO, { tty: true });
  await rig.shows(job, "ready");
  await rig.supervisor.resize(job, SIZE);
  await until("the new size", async () => {
    await rig.supervisor.send(job, "size\r");
    return (await rig.bytes(job)).includes("got:size:100");
  });
  await rig.supervisor.send(job, "\x03");
  expect((await rig.end(job)).exit.code).toBe(9);
});

test("the end of a terminal's input is Ctrl-Z on a line of its own", async (context) => {
  skipUnderWine(context, "passes Ctrl-Z on as text");
  const rig = new WindowsRig();
  const script = 'console.log("ready"); console.log("[" + fs.readFileSync(0, "utf8").trim() + "]")';
  const job = await rig.start(script, { tty: true });
  await rig.shows(job, "ready");
  await rig.supervisor.send(job, "half", { eof: true });
  await rig.shows(job, "[half]");
});

test("a job with a terminal is stopped", async () => {
  const rig = new WindowsRig();
  const job = await rig.start(stubborn(), { tty: true });
  await rig.pidIn("ready");
  expect(await rig.supervisor.stop(job, { graceMs: 100 })).toEqual({ verdict: "stopped" });
  expect(await rig.end(job)).toMatchObject({ stop: { cause: "request" }, outputHeldOpen: false });
});
