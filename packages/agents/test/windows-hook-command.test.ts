import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { cleanEnvironment, needs, runPowerShell, scratchFolder } from "@lifesign/testkit";
import { expect, test } from "vitest";
import { argvOf } from "../src/setup/hook-command.js";
import { windowsHookCommand } from "../src/setup/windows-hook-command.js";

const ARGV = ["C:\\Program Files (x86)\\node.exe", "C:\\Users\\Zoë & O'Neil\\hook.cjs", "hook", "claude"];
const WITH_SLASHES = ARGV.map((word) => word.replaceAll("\\", "/"));

const SHELLS = {
  bash: (line, env, input) => execFileSync("bash", ["-c", line], { env, cwd: env.HOME, input, encoding: "utf8" }),
  pwsh: runPowerShell,
};

// The suite for Windows runs the same line in cmd.exe.
test.for(Object.keys(SHELLS))(
  "%s runs a hook's line for Windows, and takes no failure from it",
  async (shell, context) => {
    needs(context, shell, ...(shell === "pwsh" ? ["namespaces"] : []));
    const folder = scratchFolder();
    // Here a path that begins with a drive is relative, and PowerShell would look for a drive of its own.
    mkdirSync(join(folder, "C:/Program Files (x86)"), { recursive: true });
    writeFileSync(join(folder, WITH_SLASHES[0]), '#!/bin/sh\nprintf "%s\\n" "$@"; cat; exit 2', { mode: 0o755 });
    const printed = await SHELLS[shell](`./${windowsHookCommand(ARGV)}`, cleanEnvironment(folder), "the payload\n");
    expect(printed).toBe(`${[...WITH_SLASHES.slice(1), "the payload"].join("\n")}\n`);
  },
);

test("a hook's line for Windows is known again, and a path that a shell would expand is refused", () => {
  expect(argvOf(windowsHookCommand(ARGV))).toEqual(WITH_SLASHES);
  expect(argvOf("node hook.cjs ; exit 0")).toBeUndefined();
  for (const name of ["a$b", "100%", "a`b"]) expect(() => windowsHookCommand([`C:\\${name}`])).toThrow(name);
});
