import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "@lifesign/testkit";
import { expect, onTestFinished, test, vi } from "vitest";
import { readFooter, readLastSessionId } from "../src/index.js";

const NOW = Date.now();
const HOUR = 3_600_000;
const stamp = (time) => new Date(time).toISOString().replace("T", " ").slice(0, -1);
const footer = (code, time = stamp(NOW)) => `\n${"=".repeat(50)}\nFinished: ${time}\nExit Code: ${code}\n`;
function file(content) {
  const path = join(scratchFolder(), "run.log");
  writeFileSync(path, content);
  return path;
}
const read = (content) => readFooter(file(content), { startedAt: NOW - 60_000 });

test.for([
  ["after much output", "x".repeat(100_000) + footer(3), 3],
  ["with CRLF and blank lines after it", `${footer(0).replaceAll("\n", "\r\n")}\r\n\r\n`, 0],
  ["in whole seconds", footer(255, stamp(NOW).slice(0, -4)), 255],
  ["from the date of BSD", footer(4, `${stamp(NOW).slice(0, -4)}.3N`), 4],
  ["after an older one", footer(1, stamp(NOW - HOUR)) + footer(2), 2],
  ["that says -1", footer(-1), null],
])("a footer %s is read", ([, content, exitCode]) => {
  expect(read(content)).toMatchObject({ verdict: "found", exitCode });
});

test.for([
  ["that output follows", `${footer(1)}still working\n`],
  ["from before the run", footer(1, stamp(NOW - 30 * HOUR))],
  ["from after the last write", footer(1, stamp(NOW + 30 * HOUR))],
  ["that is quoted", footer(1).replaceAll("\n", "\n> ")],
  ["without its rule", footer(1).replaceAll("=", "")],
  ["cut before its code", footer("")],
])("a footer %s does not count", ([, content]) => {
  expect(read(content)).toEqual({ verdict: "none" });
});

test("a footer's time may be UTC or local", () => {
  vi.stubEnv("TZ", "Asia/Tokyo");
  onTestFinished(() => vi.unstubAllEnvs());
  expect(read(footer(0))).toMatchObject({ endedAt: NOW });
  expect(read(footer(0, stamp(NOW + 9 * HOUR)))).toMatchObject({ endedAt: NOW });
});

test("a log that cannot be read is not one without a footer", () => {
  expect(readFooter(scratchFolder(), { startedAt: 0 }).verdict).toBe("unknown");
});

test("the last real session id is found, wherever a block's edge falls", () => {
  const id = "0b1c2d3e-aaaa-bbbb-cccc-1234567890ab";
  const marker = `📌 Session ID: \x1b[1m${id}\x1b[0m\n`;
  for (const cut of [0, 3, 20, 45, 55]) {
    const after = "Session ID: unknown\nSession ID: <id-1234567>\n".padEnd(256 * 1024 - cut, ".");
    expect(readLastSessionId(file(`Session ID: older-123\n${marker}${after}`))).toBe(id);
  }
  expect(readLastSessionId(file("Session ID: --flag-1234\nSession ID: 12\n"))).toBeUndefined();
});
