import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "@lifesign/testkit";
import { expect, test } from "vitest";
import * as z from "zod/mini";
import { formatArguments, parseArguments, parseReadyAnswer } from "../src/files/arguments.js";
import { readVersionedFile } from "../src/files/json.js";
import { writeLaunch } from "../src/files/launch.js";
import { BUILT_KEEPERS } from "./builds.js";

const settings = { timeoutMs: null, graceMs: 2500, maxLogBytes: 65_536, keepChildren: true };

test.for([
  [1, "read"],
  [2, "read"],
  [3, "read"],
  [4, "unreadable"],
  [0, "damaged"],
  [1.5, "damaged"],
  ["1", "damaged"],
  [undefined, "damaged"],
])("a reader of version 3 finds a file of version %j %s", ([version, verdict]) => {
  const path = join(scratchFolder(), "file.json");
  writeFileSync(path, JSON.stringify({ version, name: "web" }));
  expect(readVersionedFile(path, { version: 3, schema: z.object({ name: z.string() }) }).verdict).toBe(verdict);
});

test("a keeper is given version 1 unless it needs an optional argument", () => {
  const plain = { folder: "/jobs/a", settings, oomCounter: null, optional: [] };
  expect(formatArguments(plain)).toEqual(["1", "/jobs/a", "0", "2500", "65536", "1", ""]);
  expect(parseArguments(formatArguments(plain))).toEqual({ ...plain, version: 1 });
  const extended = { ...plain, optional: [["key", "a=b"]] };
  expect(parseArguments(formatArguments(extended))).toEqual({ ...extended, version: 2 });
  expect(parseArguments([...formatArguments(plain), "key=value"])).toBeUndefined();
  expect(parseArguments([...formatArguments(extended), "bare"])).toBeUndefined();
});

test("a ready answer lists capabilities, and no other answer passes for one", () => {
  const answers = ["ready", "ready umask nice", "readyish", "error ready"];
  const capabilities = answers.map((answer) => parseReadyAnswer(answer)?.capabilities);
  expect(capabilities).toEqual([[], ["umask", "nice"], undefined, undefined]);
  expect(parseReadyAnswer("ready tty pid=12 confined")).toEqual({ capabilities: ["tty"], pid: 12, confined: true });
});

test.for([
  ["1", [], /^ready\n$/],
  ["2", [], /^ready( \S+)*\n$/],
  ["2", ["colour=blue"], /^error .*colour/],
])("the portable keeper answers version %s with %j", ([version, optional, answer]) => {
  const folder = join(scratchFolder(), "0123456789ab");
  mkdirSync(folder);
  writeLaunch(folder, { cwd: "/", command: ["true"], env: {} });
  const args = [join(BUILT_KEEPERS, "portable.cjs"), version, folder, "0", "0", "65536", "0", "", ...optional];
  expect(spawnSync(process.execPath, args, { encoding: "utf8", input: "" }).stdout).toMatch(answer);
  expect(readdirSync(folder)).not.toContain("state.json");
});
