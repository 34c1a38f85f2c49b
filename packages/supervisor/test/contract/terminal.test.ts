import { readFileSync, writeFileSync } from "node:fs";
import { until } from "@lifesign/testkit";
import { describe, expect, test } from "vitest";
import { IS_MAC, WITH_POSIX } from "../rig.js";
import { NATIVE, TerminalRig } from "../terminal-rig.js";

const ESC = "\x1b";
/** The bytes that the kernel keeps of a line, with its newline. */
const LINE_BYTES = IS_MAC ? 1024 : 4096;
const SIZE = { columns: 100, rows: 30 };

describe.each(WITH_POSIX.filter((kind) => !kind.endsWith("portable")))("the %s keeper's terminal", (kind) => {
  test("is the job's controlling terminal, at the size asked for", async (context) => {
    const rig = new TerminalRig(context, kind);
    const listDescriptors = "for n in 0 1 2 3 4 5 6 7 8 9; do [ -e /dev/fd/$n ] && echo $n; done";
    const script = `[ -t 0 ] && [ -t 1 ] && [ -t 2 ] && stty size < /dev/tty >&2; echo $TERM; ${listDescriptors}; exit 7`;
    const { report, stdout } = await rig.run(script, {
      tty: true,
      size: SIZE,
      env: { ...rig.world.env, TERM: "dumb" },
    });
    expect(stdout).toBe("30 100\r\nxterm-256color\r\n0\r\n1\r\n2\r\n");
    expect(report).toMatchObject({ exit: { code: 7 }, outputHeldOpen: false });
  });

  test("keeps the last bytes of a job that exits at once", async (context) => {
    const rig = new TerminalRig(context, kind);
    const runs = Array.from({ length: 5 }, () => rig.run("head -c 300000 /dev/zero; printf end", { tty: true }));
    for (const { stdout } of await Promise.all(runs))
      expect([stdout.length, stdout.slice(-3)]).toEqual([300_003, "end"]);
  });

  test("takes keys, Ctrl-C, the end of input and resizes", async (context) => {
    const rig = new TerminalRig(context, kind);
    const job = await rig.terminal('stty -echo; echo ready; echo "[$(cat)]"; stty size; exec sleep 600');
    await rig.shows(job, "ready");
    await rig.supervisor.resize(job, SIZE);
    await rig.supervisor.send(job, "half a line", { eof: true });
    await rig.shows(job, "[half a line]\r\n30 100");
    await rig.supervisor.send(job, "\x03");
    expect((await rig.end(job)).exit.signal).toBe("SIGINT");
  });
});

describe.each(NATIVE)("the %s keeper's terminal", (kind) => {
  test("outlasts a job that closes it and opens it again", async (context) => {
    const rig = new TerminalRig(context, kind);
    const job = await rig.terminal(
      "exec <&- >&- 2>&-; echo $$ > ready; read word < /dev/tty; echo got-$word > /dev/tty",
    );
    await rig.pidIn("ready");
    await rig.supervisor.send(job, "it\r");
    await rig.end(job);
    expect((await rig.bytes(job)).toString()).toBe("it\r\ngot-it\r\n");
  });

  test("refuses a line that the kernel would cut short, and takes the longest that it keeps", async (context) => {
    const rig = new TerminalRig(context, kind);
    const job = await rig.terminal("stty -echo; echo ready; wc -c | tr -d ' '");
    await rig.shows(job, "ready");
    await rig.supervisor.send(job, "x".repeat(LINE_BYTES - 96));
    await expect(rig.supervisor.send(job, `${"x".repeat(96)}\r`)).rejects.toThrow(/line mode.*Nothing was typed/);
    await rig.supervisor.send(job, `${"x".repeat(95)}\r${"short\r".repeat(20_000)}`, { eof: true });
    await rig.shows(job, `\n${LINE_BYTES + 120_000}\r`);
  });

  test("fails a send to a job that does not read, and goes on with its output and its stop", async (context) => {
    const rig = new TerminalRig(context, kind);
    const job = await rig.terminal("stty raw -echo; echo ready; exec sleep 600");
    await rig.shows(job, "ready");
    const { connection } = await rig.watch(job);
    const full = Buffer.alloc(2 ** 20, "x");
    await expect(rig.supervisor.send(job, full, { timeoutMs: 50 })).rejects.toMatchObject({ code: "INPUT_NOT_TAKEN" });
    const writes = [full, full, "x"].map((keys) => connection.write(keys).catch((error) => error.code));
    expect(await writes[2]).toBe("INPUT_NOT_TAKEN");
    expect(await rig.supervisor.stop(job)).toEqual({ verdict: "stopped" });
    expect(["INPUT_CLOSED", "JOB_ENDED"]).toContain(await writes[0]);
    expect(await writes[1]).toBe("JOB_ENDED");
  });

  test("shows several viewers the same output and resizes, each from its own offset to the end", async (context) => {
    const rig = new TerminalRig(context, kind);
    const job = await rig.terminal("echo before; read word; echo after-$word");
    await rig.shows(job, "before\r\n");
    const [typist, watcher] = [await rig.watch(job), await rig.watch(job, { readOnly: true })];
    expect(watcher.connection).toMatchObject({ offset: 8, size: { columns: 80, rows: 24 }, canonical: true });
    await expect(watcher.connection.write("no")).rejects.toMatchObject({ code: "NOT_PERMITTED" });
    typist.connection.resize(SIZE);
    await Promise.all([..."one\r"].map((key) => typist.connection.write(key)));
    for (const { connection, events, text } of [typist, watcher]) {
      await connection.closed;
      expect(rig.supervisor.observe(job).report.exit.code).toBe(0);
      expect(events[0]).toEqual({ type: "resize", offset: 8, size: SIZE });
      expect(text()).toBe("one\r\nafter-one\r\n");
    }
  });

  test("delivers the keys that were typed just before a viewer left", async (context) => {
    const rig = new TerminalRig(context, kind);
    const job = await rig.terminal("read word; echo got-$word");
    const { connection } = await rig.watch(job);
    const writes = [..."bye\r"].map((key) => connection.write(key));
    connection.close();
    await Promise.all(writes);
    await rig.shows(job, "got-bye");
  });

  test("is not held up by a frozen viewer, which is told exactly what it missed", async (context) => {
    const rig = new TerminalRig(context, kind);
    const job = await rig.terminal("read go; seq 400000; echo $$ > done; read go");
    const { connection, events } = await rig.watch(job);
    connection.pause();
    await rig.supervisor.send(job, "\r");
    await rig.pidIn("done");
    await rig.shows(job, "400000\r\n");
    await rig.supervisor.resize(job, SIZE);
    connection.resume();
    await until("the viewer to catch up", () => events.at(-1)?.type === "resize");
    const log = await rig.bytes(job);
    let offset = 0;
    for (const event of events) {
      expect(event.offset).toBe(offset);
      offset = event.end ?? offset + (event.bytes?.length ?? 0);
      if (event.bytes) expect(log.subarray(event.offset, offset).equals(event.bytes)).toBe(true);
    }
    expect([offset, events.some(({ type }) => type === "gap")]).toEqual([log.length, true]);
  });

  test("limits its viewers, and still takes input", async (context) => {
    const rig = new TerminalRig(context, kind);
    const job = await rig.terminal("read go");
    await Promise.all(Array.from({ length: 32 }, () => rig.watch(job, { readOnly: true })));
    await expect(rig.watch(job)).rejects.toThrow("32 viewers");
    await rig.supervisor.send(job, "\r");
    expect((await rig.end(job)).exit.code).toBe(0);
  });

  test("answers queries with nobody attached, also when they arrive in pieces", async (context) => {
    const rig = new TerminalRig(context, kind);
    const queries = `${ESC}[?u${ESC}]11;?\x07${ESC}[c${ESC}[>c${ESC}[5n${ESC}[18t`;
    const { job, print, hears } = await rig.asker([`one\r\n${ESC}[1m日本é${ESC}[`, `6n${queries}`], { size: SIZE });
    await rig.watch(job, { readOnly: true });
    await print();
    await rig.shows(job, "é");
    await print();
    expect(await hears("t")).toBe(`${ESC}[2;6R${ESC}[?1;2c${ESC}[>0;276;0c${ESC}[0n${ESC}[8;30;100t`);
  });

  test("lets through one answer when several viewers give one, and none that was not asked for", async (context) => {
    const rig = new TerminalRig(context, kind);
    const { job, print, hears } = await rig.asker([`${ESC}[?u${ESC}[6n`]);
    const [earlier, latest] = [await rig.watch(job), await rig.watch(job)];
    latest.connection.answer(`${ESC}[7;7R`);
    latest.connection.answer(`${ESC}]11;rgb:0/0/0\x07`);
    await latest.connection.write("");
    await print();
    await latest.shows("6n");
    for (const reply of ["[?1u", "[1;1R"]) earlier.connection.answer(ESC + reply);
    for (const reply of ["[?2u", "[2;2R", "[3;3R"]) latest.connection.answer(ESC + reply);
    await latest.connection.write("a");
    await earlier.connection.write("b");
    expect(await hears("b")).toBe(`${ESC}[?2u${ESC}[2;2Rab`);
  });

  test.for(["freezes", "leaves"])("answers for a viewer that %s, and drops its late answer", async (what, context) => {
    const rig = new TerminalRig(context, kind);
    const { job, print, hears } = await rig.asker([`${ESC}[?u${ESC}[4;9H${ESC}[6n`]);
    const { connection, shows } = await rig.watch(job);
    await print();
    await shows("6n");
    if (what === "leaves") connection.close();
    await hears("R");
    const typist = what === "leaves" ? (await rig.watch(job)).connection : connection;
    await typist.write("a");
    for (const reply of ["[?1u", "[1;1R"]) typist.answer(ESC + reply);
    await typist.write("b");
    expect(await hears("b")).toBe(`${ESC}[4;9Rab`);
  });

  test("marks where a replay can begin, with the modes that were set long before", async (context) => {
    const rig = new TerminalRig(context, kind);
    const modes = `${ESC}[?1;1000;1002;1006;2004h${ESC}[?25l${ESC}[>1u${ESC}[?1049h${ESC}[>5u${ESC}[1;38;5;208m`;
    writeFileSync(rig.path("first"), `hi${modes}${ESC}[2J`);
    writeFileSync(rig.path("second"), `${`${ESC}[3;4Hé`.repeat(200_000)}${ESC}[?1049l${ESC}c`);
    const job = await rig.terminal("stty -echo; cat first; read go; cat second", { maxLogBytes: 65_536 });
    await rig.shows(job, "[2J");
    await rig.supervisor.resize(job, SIZE);
    await rig.supervisor.send(job, "\r");
    await rig.end(job);
    const marks = rig.supervisor.terminalMarks(job);
    const [first, second] = ["first", "second"].map((name) => readFileSync(rig.path(name)).length);
    expect(marks.filter(({ kind }) => kind !== "periodic")).toMatchObject([
      { kind: "start", offset: 0, size: { columns: 80, rows: 24 }, restore: `${ESC}[1;1H` },
      { kind: "enter-alternate", alternate: true },
      { kind: "clear", offset: first, alternate: true },
      { kind: "resize", offset: first, size: SIZE },
      { kind: "leave-alternate", offset: first + second - 2, alternate: false },
      { kind: "clear", offset: first + second, restore: `${ESC}[1;1H` },
    ]);
    const periodic = marks.filter(({ kind, alternate }) => kind === "periodic" && alternate);
    const state = [
      "[>1u",
      "[1;3H",
      "[?1049h",
      "[>5u",
      "[?1002h",
      "[?1h",
      "[?1006h",
      "[?2004h",
      "[?25l",
      "[0;1;38;5;208m",
    ];
    expect(periodic.length).toBeGreaterThan(3);
    for (const { offset, restore } of periodic) {
      const cursor = { 0: "[3;5H", 6: "[3;4H" }[(offset - first) % 8];
      expect(restore).toBe([...state, cursor].map((sequence) => ESC + sequence).join(""));
    }
  });

  test("marks places to replay from, even if every write ends inside an escape sequence", async (context) => {
    const rig = new TerminalRig(context, kind);
    writeFileSync(rig.path("piece"), `H${"x".repeat(2_000)}${ESC}[3;4`);
    const job = await rig.terminal("for n in $(seq 100); do cat piece; sleep 0.01; done", { maxLogBytes: 65_536 });
    await rig.end(job);
    expect(rig.supervisor.terminalMarks(job).filter(({ kind }) => kind === "periodic").length).toBeGreaterThan(3);
  });

  test("survives any bytes, and keeps them exactly", async (context) => {
    const rig = new TerminalRig(context, kind);
    const pieces = [
      ..."[[[;;:?>=<$ ]P_\\0169mHJhlurbnctqABCDEFGLMZI7(\r\n\t\b\x07日",
      "65535",
      "1049",
      "38",
      ESC,
      `${ESC}[`,
    ];
    let seed = 1;
    const next = () => (seed = (seed * 48_271) % 2_147_483_647);
    const piece = () => (next() % 4 === 0 ? `${ESC}[` : pieces[next() % pieces.length]);
    const noise = Buffer.concat([
      Buffer.from(Array.from({ length: 400_000 }, piece).join("")),
      Buffer.from(Array.from({ length: 100_000 }, next)),
    ]);
    writeFileSync(rig.path("noise"), noise);
    const { job } = await rig.run("stty raw -echo; cat noise", { tty: true, size: { columns: 2, rows: 3 } });
    expect((await rig.bytes(job)).equals(noise)).toBe(true);
  });
});
