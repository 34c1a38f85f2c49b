import { expect, test } from "vitest";
import {
  activityText,
  commandLine,
  exitText,
  formatDuration,
  formatSize,
  placeText,
  projectName,
  rowTitle,
  statusText,
} from "../src/index.js";

test("commands, durations and sizes read as people write them", () => {
  expect(commandLine(["sh", "-c", "it's $HOME", ""])).toBe(String.raw`sh -c 'it'\''s $HOME' ''`);
  expect([-5, 9_999, 59_999, 3_599_999, 90_000_000].map((ms) => formatDuration(ms))).toEqual([
    "0.0s",
    "9.9s",
    "59s",
    "59m59s",
    "1d01h",
  ]);
  expect([0, 1_536, 2 ** 26].map(formatSize)).toEqual(["0 B", "1.5 kB", "64 MB"]);
});

test("without tenths, less than a second is not shown as none", () => {
  expect([999, 9_999].map((ms) => formatDuration(ms, { tenths: false }))).toEqual(["<1s", "9s"]);
});

test("a wait has an age only if its start is known", () => {
  const now = Date.parse("2026-03-01T12:00Z");
  const waiting = (activitySince) => activityText({ kind: "tracked", activity: "waiting", activitySince }, now);
  expect([waiting("2026-03-01T11:56:55Z"), waiting(null)]).toEqual(["waiting 3m05s", "waiting"]);
});

test("Windows's exit codes are named, and a program's own stay numbers", () => {
  const status = (exitCode) => statusText({ state: "ended", outcome: "failed", exitCode, signal: null });
  expect([3, 256, 0xc0000005, 0xc0000135, 0xffffffff].map(status)).toEqual([
    "failed (3)",
    "failed (256)",
    "failed (crash: access violation)",
    "failed (DLL not found)",
    "failed (0xFFFFFFFF)",
  ]);
  expect(exitText({ code: 0xc00000fd, signal: null })).toBe("exited with code 0xC00000FD (crash: stack overflow)");
});

test("Windows's paths and shell lines give the same titles and places as others", () => {
  const line = "cd web && C:\\tools\\npm.cmd start";
  expect(rowTitle({ id: "a", name: null, command: ["cmd.exe", "/d", "/s", "/c", line] })).toBe("npm.cmd");
  expect(placeText({ project: "C:\\src\\cart", repository: "C:\\src\\shop", branch: null })).toBe("shop/cart");
  expect(projectName("\\\\server\\share\\shop")).toBe("shop");
});
