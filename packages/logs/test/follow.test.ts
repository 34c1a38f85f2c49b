import { appendFileSync, readFileSync, rmSync, truncateSync, watch } from "node:fs";
import { join } from "node:path";
import { scratchFolder, startProcess, until } from "@lifesign/testkit";
import { expect, test, vi } from "vitest";
import { openLog } from "../src/index.js";
import { newLog, SMALL_CAP, textOf } from "./fixtures.js";

vi.mock("node:fs", async (original) => {
  const fs = await original();
  return { ...fs, watch: vi.fn(fs.watch) };
});

function follow(items) {
  const seen = [];
  const done = (async () => {
    for await (const item of items) seen.push(...[item].flat());
  })();
  return { seen, done, count: (count) => until(`${count} items`, () => seen.length >= count) };
}

test("a partial line comes at once, and again under its id until it is finished", async () => {
  const { writer, write, log } = newLog();
  write("old\n");
  const { seen, done, count } = follow(log.lines({ follow: true, tail: 0 }));
  for (const [index, piece] of ["10%", "\r90%", "\rdone\n", "last"].entries()) {
    write(piece);
    await count(index + 1);
  }
  writer.close();
  await done;
  expect(seen.map(({ id, text, partial }) => [id, text, partial])).toEqual([
    [4, "10%", true],
    [4, "90%", true],
    [4, "done", false],
    [17, "last", true],
    [17, "last", false],
  ]);
});

test("a partial line that stops matching is still finished", async () => {
  const { writer, write, log } = newLog();
  write("wait");
  const { seen, done, count } = follow(log.lines({ follow: true, grep: /wait/ }));
  await count(1);
  write("\rdone\nother\n");
  writer.close();
  await done;
  expect(seen).toMatchObject([{ text: "wait" }, { text: "done", partial: false }]);
});

test("a follower waits for a torn frame", async () => {
  const { writer, write, log, segments } = newLog();
  write("one");
  write("two");
  const whole = readFileSync(segments()[0]);
  truncateSync(segments()[0], whole.length - 1);
  const { seen, done, count } = follow(log.read({ follow: true }));
  await count(1);
  appendFileSync(segments()[0], whole.subarray(-1));
  await count(2);
  writer.close();
  await done;
  expect(seen.map((chunk) => String(chunk.bytes))).toEqual(["one", "two"]);
});

test("a log that is never closed is drained once it is said to be finished", async () => {
  const { write, log } = newLog();
  let asked = 0;
  const finished = () => {
    if (++asked === 3) write("last words");
    return asked >= 3;
  };
  expect(await textOf(log, { follow: true, finished })).toBe("last words\n");
});

test("an abort ends a follower quietly, and a removed log ends it with an error", async () => {
  const { directory, write, log } = newLog();
  write("one\n");
  const controller = new AbortController();
  const [aborted, orphaned] = [controller.signal, undefined].map((signal) =>
    follow(log.lines({ follow: true, signal })),
  );
  await Promise.all([aborted.count(1), orphaned.count(1)]);
  controller.abort();
  await aborted.done;
  rmSync(directory, { recursive: true });
  await expect(orphaned.done).rejects.toMatchObject({ code: "LOG_NOT_FOUND" });
});

test("following works when the system has no watches left", async () => {
  vi.mocked(watch)
    .mockClear()
    .mockImplementationOnce(() => {
      throw Object.assign(new Error("no watches"), { code: "ENOSPC", syscall: "watch" });
    });
  const { writer, write, log } = newLog();
  const { seen, done } = follow(log.lines({ follow: true }));
  await until("the attempt to watch", () => vi.mocked(watch).mock.calls.length);
  write("polled\n");
  writer.close();
  await done;
  expect(seen).toMatchObject([{ text: "polled" }]);
});

test.each([
  ["a small cap", SMALL_CAP, true],
  ["a large cap", 100 * SMALL_CAP, false],
])(
  "racing another process under %s, each offset comes once, as its own byte or in a gap",
  async (_name, cap, lossy) => {
    const directory = join(scratchFolder(), "log");
    const total = 4_000_000;
    const source = Buffer.alloc(total, "a pattern of 23 letters");
    const script = `
    const writer = require(process.argv[1]).createLogWriter(process.argv[2], { maxBytes: ${cap} });
    const source = Buffer.alloc(${total}, "a pattern of 23 letters");
    console.log("ready");
    process.stdin.once("data", () => {
      for (let at = 0; at < source.length; at += 500) writer.write("stdout", source.subarray(at, at + 500));
      writer.close();
    });`;
    const child = startProcess(process.execPath, ["-e", script, join(import.meta.dirname, ".."), directory], {
      stdio: "pipe",
    });
    await until("the writer", () => child.stdout.read());
    const { seen, done } = follow(openLog(directory).read({ follow: true }));
    child.stdin.end("go");
    await done;
    let position = 0;
    for (const item of seen) {
      if (item.type === "gap") expect([lossy, item.bytes]).toEqual([true, item.cursor - position]);
      else expect(source.subarray(position, item.cursor).equals(item.bytes)).toBe(true);
      position = item.cursor;
    }
    expect(position).toBe(total);
  },
);
