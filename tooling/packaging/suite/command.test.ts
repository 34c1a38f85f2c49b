import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { needs } from "@lifesign/testkit";
import { expect, inject, test } from "vitest";
import { User } from "../src/user.js";

async function installTarballs(flags = [], env = {}) {
  const user = new User();
  writeFileSync(join(user.folder, "package.json"), "{}");
  await user.install("npm", ["install", "--prefer-offline", ...flags, ...Object.values(inject("tarballs"))], { env });
  user.command = join(user.folder, "node_modules", ".bin", "lifesign");
  return user;
}

test("from tarballs, the command works, and says so when its addon no longer loads", async () => {
  const user = await installTarballs();
  await user.expectAllToWork();

  const addon = join(user.folder, "node_modules/better-sqlite3/build/Release/better_sqlite3.node");
  writeFileSync(addon, "built for another system".repeat(100));
  const advice = /does not load in Node .* run: npm run install --prefix/;
  expect((await user.cli(["ls"])).stderr).toMatch(advice);
  expect(await user.finding("database")).toMatchObject({ status: "problem", detail: expect.stringMatching(advice) });
  expect((await user.finding("notifications")).detail).toContain("SQLite's addon does not load");
});

test("with no compiler, jobs get the portable keeper, and doctor's advice builds the native one", async (context) => {
  needs(context, "linux");
  const user = await installTarballs([], { CC: "no-such-compiler" });
  await user.expectJobsToRun("portable");
  const { status, detail } = await user.finding("keeper");
  expect(status).toBe("warning");
  await user.install("sh", ["-c", /with a C compiler, `(.*)` builds it/.exec(detail)[1]]);
  await user.expectJobsToRun("native");
});

test("with install scripts off, commands say what is missing, their advice mends it, and no hook's event is lost", async () => {
  const user = await installTarballs(["--ignore-scripts"]);
  const missing = /SQLite's addon, better-sqlite3, was not built.* run: (.*)$/m;
  await user.ok("setup", "claude");
  await user.fireHook("conversation-1");
  for (const args of [["run", "--", "touch", "ran"], ["ls"], ["daemon", "start"]]) {
    const { code, stdout, stderr } = await user.cli(args);
    expect({ code, stdout, stderr }).toEqual({ code: 1, stdout: "", stderr: expect.stringMatching(missing) });
    expect(stderr).not.toMatch(/^\s+at /m);
  }
  const { detail } = await user.finding("database");
  await user.install("sh", ["-c", missing.exec(detail)[1]], { env: { npm_config_ignore_scripts: "true" } });
  await user.expectJobsToRun("portable");
  await user.reaches("conversation-1", { activity: "done" });
  expect(existsSync(join(user.folder, "ran"))).toBe(false);
});
