import { spawnSync } from "node:child_process";
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { scratchFolder } from "@lifesign/testkit";
import { expect, test } from "vitest";

const SCRIPT = fileURLToPath(new URL("../build.js", import.meta.url));
const SUPERVISOR = fileURLToPath(new URL("../../../packages/supervisor", import.meta.url));

const build = (flags, options = {}) =>
  spawnSync(process.execPath, [SCRIPT, "--package", SUPERVISOR, "--program", "lifesign-keeper", ...flags], {
    encoding: "utf8",
    ...options,
  });

test.for([
  ["no compiler", "no-such-compiler", "keeper"],
  ["a compiler that fails", "false", "keeper"],
  ["a compiler that writes nothing", "true", "keeper"],
  ["nowhere to write", "true", "keeper/inside/a-file"],
])("%s fails only a strict build", ([, CC, output]) => {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, "keeper"), "built from older sources");
  const options = { cwd, env: { PATH: process.env.PATH, CC } };
  expect(build(["--output", output], options)).toMatchObject({
    status: 0,
    stderr: expect.stringContaining("lifesign-keeper was not built"),
  });
  expect(readdirSync(cwd)).toEqual(output === "keeper" ? [] : ["keeper"]);
  expect(build(["--output", output, "--strict"], options).status).toBe(1);
});

test("a build for a target fails without zig, and an unknown target is refused", () => {
  const options = { cwd: scratchFolder(), env: { PATH: "", HOME: scratchFolder() } };
  expect(build(["--target", "linux-x64", "--output", "keeper"], options)).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/needs zig=.*, or micromamba to fetch it/),
  });
  expect(build(["--target", "amiga"])).toMatchObject({ status: 2, stderr: expect.stringContaining("darwin-arm64") });
});
