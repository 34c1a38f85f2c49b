import { appendFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "@lifesign/testkit";
import { expect, test } from "vitest";
import { createLogWriter, openLog, resumeLogWriter } from "../src/index.js";

async function contentOf(directory) {
  let text = "";
  for await (const item of openLog(directory).read())
    text += item.type === "gap" ? `[${item.bytes}]` : Buffer.from(item.bytes);
  return text;
}

test("a log that is resumed for each piece keeps and drops the same as one written at once", async () => {
  const [whole, pieces] = [scratchFolder(), scratchFolder()];
  const options = { maxBytes: 65_536 };
  const writer = createLogWriter(whole, options);
  for (let n = 0; n < 100; n++) {
    const bytes = Buffer.from(`${n} `.repeat(500));
    const resumed = resumeLogWriter(pieces, options);
    for (const each of [writer, resumed]) each.write("stdout", bytes);
    resumed.suspend();
  }
  writer.close();
  resumeLogWriter(pieces, options).close();
  expect(openLog(whole).stats().droppedBytes).toBeGreaterThan(0);
  expect({ ...openLog(pieces).stats() }).toEqual({ ...openLog(whole).stats() });
  expect(await contentOf(pieces)).toBe(await contentOf(whole));
  expect(resumeLogWriter(pieces, options)).toBeUndefined();
});

test("resuming goes on after the last whole frame of a writer that died, and a skip is a counted gap", async () => {
  const directory = scratchFolder();
  createLogWriter(directory).write("stdout", Buffer.from("one "));
  const segment = readdirSync(directory).find((name) => name.endsWith(".seg"));
  appendFileSync(join(directory, segment), Buffer.from([0xf1, 9, 0]));
  const writer = resumeLogWriter(directory);
  expect(writer.writtenBytes).toBe(4);
  writer.write("stderr", Buffer.from("two"));
  writer.skip(100);
  writer.suspend();
  resumeLogWriter(directory).write("stdout", Buffer.from("three"));
  expect(await contentOf(directory)).toBe("one two[100]three");
  expect(openLog(directory).stats()).toMatchObject({ writtenBytes: 112, droppedBytes: 100, closed: false });
});
