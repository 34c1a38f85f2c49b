import { execFileSync } from "node:child_process";
import { appendFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder, until } from "@lifesign/testkit";
import { expect, test } from "vitest";
import { openPlainLog } from "../src/index.js";

function plain(content) {
  const path = join(scratchFolder(), "out.log");
  if (content !== undefined) writeFileSync(path, content);
  return { path, log: openPlainLog(path) };
}

async function textOf(parts) {
  const buffers = [];
  for await (const part of parts) buffers.push(Buffer.from(part.bytes ?? part));
  return Buffer.concat(buffers).toString();
}

test("a plain file reads as exact bytes or as terminal text", async () => {
  const content = "10%\r100%\r\n\x1b[31mred\x1b[0m\nlast";
  const { log } = plain(content);
  expect(await textOf(log.read())).toBe(content);
  expect(await textOf(log.text())).toBe("100%\nred\nlast\n");
  expect(await textOf(log.read({ cursor: content.length - 4 }))).toBe("last");
  expect(log.stats()).toMatchObject({ writtenBytes: content.length, droppedBytes: 0 });
});

test("tail and grep work across the blocks of a large file", async () => {
  const lines = Array.from({ length: 60_000 }, (_, n) => `línea ${n}\n`);
  const { log } = plain(lines.join(""));
  expect(await textOf(log.text())).toBe(lines.join(""));
  expect(await textOf(log.read({ tail: 40_000 }))).toBe(lines.slice(-40_000).join(""));
  expect(await textOf(log.text({ tail: 2, grep: / 1\d$/ }))).toBe("línea 18\nlínea 19\n");
  expect(await textOf(log.text({ tail: 0 }))).toBe("");
});

test("following waits for the file, and goes on after truncation and rotation", async () => {
  const { path, log } = plain();
  const seen = [];
  let finished = false;
  const reading = (async () => {
    for await (const batch of log.lines({ follow: true, finished: () => finished }))
      seen.push(...batch.map((line) => line.text));
  })();
  const steps = {
    one: appendFileSync,
    two: appendFileSync,
    "3": writeFileSync,
    "longer than all that was there": writeFileSync,
    rotated(file, text) {
      renameSync(file, `${file}.1`);
      writeFileSync(file, text);
    },
  };
  const order = ["one", "two", "3", "longer than all that was there", "rotated"];
  for (const line of order) {
    steps[line](path, `${line}\n`);
    await until(line, () => seen.includes(line));
  }
  appendFileSync(path, "unterminated");
  finished = true;
  await reading;
  expect([...new Set(seen)]).toEqual([...order, "unterminated"]);
  expect(seen.slice(0, 5)).toEqual(order);
});

test("what a plain file cannot answer is refused", async () => {
  const { log } = plain("text\n");
  await expect(textOf(log.text({ since: 1 }))).rejects.toThrow(/does not record when/);
  await expect(textOf(log.read({ stream: "stderr" }))).rejects.toMatchObject({ code: "INVALID_OPTION" });
  await expect(textOf(log.read({ cursor: 6 }))).rejects.toMatchObject({ code: "INVALID_CURSOR" });
  const absent = plain();
  await expect(textOf(absent.log.text())).rejects.toMatchObject({ code: "LOG_NOT_FOUND" });
  execFileSync("mkfifo", [absent.path]);
  await expect(textOf(absent.log.text())).rejects.toThrow(/not a regular file/);
});
