import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { killProcess, needs, until } from "@lifesign/testkit";
import { describe, expect, test } from "vitest";
import { encodeMessage, MESSAGE } from "../../src/files/messages.js";
import { openSupervisor } from "../../src/index.js";
import { pause, Rig, WITH_POSIX } from "../rig.js";

const EVERY_BYTE = Buffer.from(Array.from({ length: 256 }, (_, byte) => byte));
const MIB = 2 ** 20;
const HOLD = "until [ -e go ]; do sleep 0.01; done";

describe.each(WITH_POSIX)("the %s keeper", (kind) => {
  test("passes exact bytes to an open input, then its end, and stores none of them", async (context) => {
    const rig = new Rig(context, kind);
    const job = await rig.start("cat > got", { stdin: true });
    const large = Buffer.alloc(MIB, EVERY_BYTE);
    await rig.supervisor.send(job, "sécret\n");
    await rig.supervisor.send(job.id, large, { eof: true });
    expect((await rig.end(job)).exit.code).toBe(0);
    expect(readFileSync(rig.path("got")).equals(Buffer.concat([Buffer.from("sécret\n"), large]))).toBe(true);
    await expect(rig.supervisor.send(job, "more")).rejects.toMatchObject({ code: "JOB_ENDED" });
    await until("the socket to go", () => !existsSync(rig.path("jobs", job.id, "socket")));
    for (const name of readdirSync(rig.path("jobs", job.id), { recursive: true })) {
      const path = rig.path("jobs", job.id, name);
      if (statSync(path).isFile()) expect(readFileSync(path, "utf8")).not.toContain("sécret");
    }
  });

  test("never mixes the input of senders, however many there are", async (context) => {
    const rig = new Rig(context, kind);
    const job = await rig.start("cat > got", { stdin: true });
    const lines = Array.from({ length: 100 }, (_, index) => `${index} `.repeat(index % 10 === 0 ? 40_000 : 1));
    await Promise.all(lines.map((line) => rig.supervisor.send(job, `${line}\n`, { timeoutMs: 20_000 })));
    await rig.supervisor.send(job, "", { eof: true });
    await rig.end(job);
    expect(readFileSync(rig.path("got"), "utf8").split("\n").slice(0, -1).sort().join() === lines.sort().join()).toBe(
      true,
    );
  });

  test("says how much a job that does not read has taken, and never delivers the rest", async (context) => {
    const rig = new Rig(context, kind);
    const job = await rig.start(`${HOLD}; wc -c`, { stdin: true });
    const error = await rig.supervisor.send(job, Buffer.alloc(MIB), { timeoutMs: 50 }).catch((error) => error);
    expect(error.code).toBe("INPUT_NOT_TAKEN");
    const [, taken] = /Only the first (\d+) of 1048576 bytes/.exec(error.message);
    await expect(rig.supervisor.send(job, "x", { timeoutMs: 10 })).rejects.toThrow("Nothing was sent.");
    await expect(rig.supervisor.send(job, Buffer.alloc(MIB + 1))).rejects.toMatchObject({ code: "INVALID_OPTION" });
    writeFileSync(rig.path("go"), "");
    await rig.supervisor.send(job, "", { eof: true });
    await rig.end(job);
    expect((await rig.bytes(job)).toString().trim()).toBe(taken);
  });

  test.for([
    ["the job has closed it", "exec <&-; echo $$ > ready; exec sleep 600", {}],
    ["its end was sent", "echo $$ > ready; exec sleep 600", { eof: true }],
  ])("refuses input once %s", async ([, script, first], context) => {
    const rig = new Rig(context, kind);
    const job = await rig.start(script, { stdin: true });
    await rig.pidIn("ready");
    await rig.supervisor.send(job, "", first);
    await expect(rig.supervisor.send(job, "x")).rejects.toMatchObject({ code: "INPUT_CLOSED" });
    expect(rig.supervisor.observe(job).presence).toBe("present");
  });

  test("takes nothing from a caller that has not proved its right to write, or that talks nonsense", async (context) => {
    const rig = new Rig(context, kind);
    const job = await rig.start(["cat"], { stdin: true });
    await rig.supervisor.send(job, "first ");
    const input = encodeMessage(MESSAGE.input, Buffer.from("\0stranger"));
    const attempts = [input, Buffer.concat([encodeMessage(MESSAGE.prove), input]), Buffer.alloc(64, 0xff)];
    for (const bytes of attempts) {
      const socket = connect(rig.path("jobs", job.id, "socket")).on("error", () => undefined);
      socket.resume().write(bytes);
      await new Promise((resolve) => socket.on("close", resolve));
    }
    await rig.supervisor.send(job, "last", { eof: true });
    await rig.end(job);
    expect((await rig.bytes(job)).toString()).toBe("first last");
  });

  test("serves a state folder whose path is too long for a socket", async (context) => {
    const rig = new Rig(context, kind);
    const supervisor = openSupervisor({ ...rig.options, directory: rig.path("é".repeat(100), "x".repeat(200)) });
    const job = await supervisor.start(rig.recipe("read code; exit $code", { stdin: true }));
    await supervisor.send(job, "7\n");
    expect((await supervisor.wait(job)).report.exit.code).toBe(7);
  });

  test("gives a file, text or bytes as the whole input", async (context) => {
    const rig = new Rig(context, kind);
    writeFileSync(rig.path("data"), EVERY_BYTE);
    for (const [input, expected] of [
      [{ file: "data" }, EVERY_BYTE],
      [{ base64: EVERY_BYTE.toString("base64") }, EVERY_BYTE],
      [{ text: "héllo" }, Buffer.from("héllo")],
    ]) {
      const { job } = await rig.run(["cat"], { input });
      expect(await rig.bytes(job)).toEqual(expected);
    }
  });
});

test("a prepared start and a later attempt have the input, though the earlier job is gone", async (context) => {
  const rig = new Rig(context);
  const later = (options) => JSON.parse(JSON.stringify(rig.supervisor.prepare(rig.recipe(["cat"], options))));
  const { job, stdout } = await rig.run(["cat"], later({ input: { text: "kept" } }));
  expect(readFileSync(rig.path("jobs", job.id, "job.json"), "utf8")).not.toContain(btoa("kept"));
  expect(job.input).toEqual(rig.supervisor.get(job.id).input);
  const again = later({ input: job.input });
  rig.supervisor.remove(job);
  expect([stdout, (await rig.run(["cat"], again)).stdout]).toEqual(["kept", "kept"]);
});

test.for([
  [{ input: { file: "missing" } }, /Cannot read the input .*missing: no such file/],
  [{ input: { file: "fifo" } }, /not a regular file/],
  [{ input: { file: "." } }, /not a regular file/],
  [{ input: { base64: "not base64!" } }, /not valid base64/],
  [{ input: { text: "é".repeat(9 * MIB) } }, /limited to 16 MiB/],
  [{ input: { text: "a", file: "b" } }, /cannot be used with/],
  [{ input: { text: "a" }, tty: true }, /cannot be used with tty/],
  [{ input: { text: "a" }, stdin: true }, /cannot be used with stdin/],
  [{ input: "data.txt" }, /input must be/],
  [{ input: { bytes: "a" } }, /input has no option "bytes"/],
  [{ size: { columns: 80, rows: 24 } }, /needs tty/],
  [{ tty: true, size: { columns: 0, rows: 24 } }, /from 2 to 1000/],
])("wrong input options are refused before anything starts: %#", async ([options, message], context) => {
  const rig = new Rig(context);
  execFileSync("mkfifo", [rig.path("fifo")]);
  await expect(rig.start(["cat"], options)).rejects.toMatchObject({
    code: "INVALID_OPTION",
    message: expect.stringMatching(message),
  });
  expect(rig.supervisor.list().jobs).toEqual([]);
});

test("a job without an open input or a terminal says so", async (context) => {
  const rig = new Rig(context);
  const [plain, open] = [await rig.start(["sleep", "600"]), await rig.start(["cat"], { stdin: true })];
  await expect(rig.supervisor.send(plain, "x")).rejects.toMatchObject({ code: "NO_INPUT" });
  await expect(rig.supervisor.resize(open, { columns: 9, rows: 9 })).rejects.toMatchObject({ code: "NO_TERMINAL" });
  await expect(rig.supervisor.connect(open, { onEvent: () => undefined })).rejects.toMatchObject({
    code: "NO_TERMINAL",
  });
  expect(rig.supervisor.terminalMarks(open)).toEqual([]);
});

test("only a job with input needs a newer reader", async (context) => {
  const rig = new Rig(context);
  const versionOf = async (options) => {
    const { job } = await rig.run(["true"], options);
    return JSON.parse(readFileSync(rig.path("jobs", job.id, "job.json"), "utf8")).version;
  };
  const kinds = [{ tty: false, stdin: false }, { tty: true }, { stdin: true }, { input: { text: "a" } }];
  expect(await Promise.all(kinds.map(versionOf))).toEqual([1, 2, 2, 2]);
});

test("a sender hears of a keeper that is killed, and can give up on one that is paused", async (context) => {
  const rig = new Rig(context);
  const job = await rig.start("head -c 1 > got; exec sleep 600", { stdin: true });
  await pause(job.keeper.pid);
  await expect(rig.supervisor.send(job, "x", { signal: AbortSignal.timeout(20) })).rejects.toThrow(/timeout/);
  process.kill(job.keeper.pid, "SIGCONT");
  const sending = rig.supervisor.send(job, Buffer.alloc(MIB, "y"), { timeoutMs: 60_000 }).catch((error) => error);
  await until("the first byte", () => existsSync(rig.path("got")) && readFileSync(rig.path("got"), "utf8") === "y");
  await killProcess(job.keeper.pid);
  expect(await sending).toMatchObject({
    code: "JOB_ENDED",
    message: expect.stringMatching(/keeper of job .* is gone/),
  });
});

test("a refused connection does not prove that the keeper is gone", async (context) => {
  const rig = new Rig(context);
  const job = await rig.start(["cat"], { stdin: true });
  // Linux refuses a connection to a plain file with the error that macOS gives for a full queue.
  const socket = rig.path("jobs", job.id, "socket");
  rmSync(socket);
  writeFileSync(socket, "");
  await expect(rig.supervisor.send(job, "x")).rejects.toMatchObject({ code: "KEEPER_UNRESPONSIVE" });
});

test.for(["native", "portable"])("a read-only mount cannot type into a job of the %s keeper", async (kind, context) => {
  needs(context, "namespaces");
  const rig = new Rig(context, kind);
  const job = await rig.start(["cat"], { stdin: true });
  const script = 'mount --bind jobs jobs && mount -o remount,bind,ro jobs && exec "$@"';
  const refused = rig.outside(["unshare", "-m", "sh", "-c", script, "-", ...rig.caller("send", job.id, "stranger")]);
  await expect(refused).rejects.toThrow(/NOT_PERMITTED/);
  await rig.supervisor.send(job, "owner", { eof: true });
  await rig.end(job);
  expect((await rig.bytes(job)).toString()).toBe("owner");
});

test("the portable keeper refuses a terminal", async (context) => {
  const rig = new Rig(context, "portable");
  await expect(rig.start(["true"], { tty: true })).rejects.toMatchObject({
    code: "KEEPER_UNAVAILABLE",
    message: expect.stringMatching(/portable keeper cannot give a job a terminal, which needs the native one/),
  });
});

test("a keeper of the first release, which knows only version 1, is refused for input", async (context) => {
  const rig = new Rig(context);
  const script = '#!/bin/sh\n[ "$1" = 1 ] || exit 2\n';
  writeFileSync(rig.path("lifesign-keeper"), script, { mode: 0o755 });
  const supervisor = openSupervisor({ ...rig.options, keeperDirectory: rig.folder });
  await expect(supervisor.start(rig.recipe(["cat"], { stdin: true }))).rejects.toMatchObject({
    code: "KEEPER_UNAVAILABLE",
    message: expect.stringMatching(/older release.*stdin/),
  });
});

test("Python is unbuffered unless the caller has decided otherwise", async (context) => {
  const rig = new Rig(context);
  const valueWith = async (env) =>
    (await rig.run("echo [$PYTHONUNBUFFERED]", { env: { ...rig.world.env, ...env } })).stdout;
  expect([await valueWith({}), await valueWith({ PYTHONUNBUFFERED: "" })]).toEqual(["[1]\n", "[]\n"]);
});
