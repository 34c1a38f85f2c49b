import { existsSync, readdirSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { needsLegacySqlite } from "@lifesign/workspace/prepare.js";
import { expect, inject, test } from "vitest";
import { toolbox } from "../src/toolbox.js";
import { User } from "../src/user.js";

const TARGET = `${process.platform}-${process.arch}`;

async function installTarballs(PATH, flags) {
  const user = new User({ PATH });
  writeFileSync(join(user.folder, "package.json"), "{}");
  await user.install("npm", ["install", ...flags, ...Object.values(inject("tarballs"))]);
  user.command = join(user.folder, "node_modules", ".bin", "lifesign");
  return user;
}

/** Commands fail with this advice, and start nothing. Once `mend` has run, a hook's event turns out to have been kept. */
async function expectAdviceToMend(user, advice, mend) {
  await user.ok("setup", "claude");
  await user.fireHook("conversation-1");
  for (const args of [["run", "--", "sh", "-c", ": > ran"], ["ls"], ["daemon", "start"]]) {
    const { code, stdout, stderr } = await user.cli(args);
    expect({ code, stdout, stderr }).toEqual({ code: 1, stdout: "", stderr: expect.stringMatching(advice) });
    expect(stderr).not.toMatch(/^\s+at /m);
  }
  await mend(advice.exec((await user.finding("database")).detail));
  await user.expectJobsToRun("native");
  await user.reaches("conversation-1", { activity: "done" });
  expect(existsSync(join(user.folder, "ran"))).toBe(false);
}

test("on Node 24, npm 10 installs the tarballs globally with no compiler and no scripts", async () => {
  const user = await installTarballs(toolbox(10), ["--ignore-scripts", "--global", "--prefix", "global"]);
  user.command = join(user.folder, "global", "bin", "lifesign");
  await user.expectAllToWork();
});

test("so does npm 12 into a project, and the command says when a native part is missing or broken", async () => {
  const user = await installTarballs(toolbox(12), ["--ignore-scripts"]);
  const modules = join(user.folder, "node_modules");
  const sqlite = join(modules, "better-sqlite3");
  renameSync(sqlite, `${sqlite}-away`);
  await expectAdviceToMend(user, /better-sqlite3, is not installed for Node 24.* Install lifesign again/, () =>
    renameSync(`${sqlite}-away`, sqlite),
  );
  await user.expectAllToWork();

  renameSync(join(modules, "@lifesign/supervisor/dist/keeper", TARGET), join(user.folder, "keeper-away"));
  await user.expectJobsToRun("portable");
  expect(await user.finding("keeper")).toMatchObject({
    status: "warning",
    detail: expect.stringContaining("none was built for this system"),
  });

  for (const name of readdirSync(join(sqlite, "prebuilds")))
    writeFileSync(join(sqlite, "prebuilds", name), "built for another system".repeat(100));
  const fault = /better-sqlite3, does not load in Node 24/;
  expect((await user.cli(["ls"])).stderr).toMatch(fault);
  expect(await user.finding("database")).toMatchObject({ status: "problem", detail: expect.stringMatching(fault) });
  expect((await user.finding("notifications")).detail).toMatch(fault);
});

if (needsLegacySqlite)
  test("on an older Node with install scripts off, commands give the line that builds SQLite", async () => {
    const user = await installTarballs(process.env.PATH, ["--ignore-scripts"]);
    await expectAdviceToMend(user, /better-sqlite3, was not built.* run: (.*)$/m, ([, line]) =>
      user.install("sh", ["-c", line], { env: { npm_config_ignore_scripts: "true" } }),
    );
  });
