import { mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { scratchFolder, until } from "@lifesign/testkit";
import { describe, expect, test } from "vitest";
import { selectFiles } from "../src/policies/files/selection.js";
import { attend, openPolicyWorld } from "./policy-world.js";

function write(folder, files) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
}

const SERVER = "cat src/word >> seen; exec sleep 60";

async function watched(script, options = {}) {
  const opened = openPolicyWorld();
  const { world, run, lines } = opened;
  const save = (word, path = "src/word") => write(world.folder, { [path]: `${word}\n` });
  const sees = (...words) => until(`it to see ${words}`, () => lines("seen").join() === words.join());
  save("one");
  const first = await run(script, { name: "web", watch: ["src/**"], ...options });
  await sees("one");
  return { ...opened, first, save, sees };
}

describe("a job with watched files", () => {
  test("restarts once for a burst, for a save by rename, and after its folder is replaced", async () => {
    const { world, monitor, first, save, sees } = await watched(SERVER);
    attend(monitor);
    for (const word of ["a", "b", "two"]) save(word);
    await sees("one", "two");
    expect(await monitor.get(first.id)).toMatchObject({
      outcome: "stopped",
      reason: expect.stringContaining("because src/word changed"),
    });
    save("three", "draft");
    renameSync(join(world.folder, "draft"), join(world.folder, "src/word"));
    await sees("one", "two", "three");
    rmSync(join(world.folder, "src"), { recursive: true });
    save("four");
    await sees("one", "two", "three", "four");
    save("five");
    await sees("one", "two", "three", "four", "five");
    // As git does. The new file may well get the old one's inode.
    rmSync(join(world.folder, "src/word"));
    save("six");
    await sees("one", "two", "three", "four", "five", "six");
    save("seven");
    await sees("one", "two", "three", "four", "five", "six", "seven");
    await monitor.stop(first.id);
    expect((await monitor.list({ all: true })).sessions.map(({ outcome }) => outcome)).toEqual(
      Array(7).fill("stopped"),
    );
  });

  test("restarts for a change made while nothing watched, with no further call to apply the policies", async () => {
    const { monitor, first, save } = await watched(SERVER);
    save("two");
    await monitor.applyPolicies();
    expect((await monitor.wait(first.id)).reason).toContain("because src/word changed");
    await monitor.stop("web");
  });

  test("is an open failure after it fails, and starts again at the next change", async () => {
    const { monitor, first, save, sees } = await watched(
      `grep -q two src/word || { cat src/word >> seen; exit 1; }; ${SERVER}`,
    );
    expect(await monitor.wait(first.id)).toMatchObject({ outcome: "failed", openFailure: true });
    await monitor.applyPolicies();
    expect(await monitor.get("web")).toMatchObject({
      state: "queued",
      reason: "It waits for a change to its files.",
      watch: { patterns: ["src/**"], awaitsChange: true, problem: null },
    });
    attend(monitor);
    save("two");
    await sees("one", "two");
    expect((await monitor.get(first.id)).openFailure).toBe(false);
    await monitor.stop("web");
  });

  test("does not wait out a restart's delay after a change", async () => {
    const restart = { policy: "on-failure", delayMs: 3_600_000 };
    const { monitor, first, save, sees } = await watched("cat src/word >> seen; exit 1", { restart });
    await monitor.wait(first.id);
    attend(monitor);
    save("two");
    await sees("one", "two");
    await monitor.stop("web");
  });

  test("leaves nothing waiting if its very first start fails", async () => {
    const { monitor, run } = openPolicyWorld();
    await expect(run("", { command: ["no-such-program"], watch: ["src"] })).rejects.toMatchObject({
      code: "START_FAILED",
    });
    expect((await monitor.list()).sessions.map(({ outcome }) => outcome)).toEqual(["not-started"]);
  });
});

describe("patterns", () => {
  const FILES = [
    ...[".env", "a.js", "app/[id]/page.js", "dist/out.js", "node_modules/x/i.js", ".git/HEAD", "state/db"],
    ...["src/.a.js.swp", "src/a.js", "src/a.js~", "src/a.log", "src/deep/b.js", "src/deep/keep.log", "src/gen/c.js"],
  ];

  function selected(watch, ignore = []) {
    const cwd = scratchFolder();
    write(cwd, Object.fromEntries(FILES.map((path) => [path, ""])));
    write(cwd, {
      ".gitignore": ".env\ndist/\n*.log\n",
      "src/deep/.gitignore": "!keep.log\n",
      ".git/info/exclude": "gen\n",
    });
    const { hasFile, leadsToFiles } = selectFiles({ cwd, watch, ignore }, join(cwd, "state"));
    const isReached = (folder) => folder === cwd || (leadsToFiles(folder) && isReached(dirname(folder)));
    return FILES.filter((path) => hasFile(join(cwd, path)) && isReached(dirname(join(cwd, path))));
  }

  test.each([
    [["."], [], ["a.js", "app/[id]/page.js", "src/a.js", "src/deep/b.js", "src/deep/keep.log"]],
    [["**/*.js"], ["app", "src/deep/"], ["a.js", "src/a.js"]],
    [["*.js", "./src/*.{js,log}"], [], ["a.js", "src/a.js"]],
    [["src/"], ["*.js"], ["src/deep/keep.log"]],
    [["src/**"], ["**/deep/**"], ["src/a.js"]],
    [
      [".env", "dist/**", "node_modules/x", "app/[id]"],
      [],
      [".env", "app/[id]/page.js", "dist/out.js", "node_modules/x/i.js"],
    ],
  ])("%j without %j", (watch, ignore, files) => expect(selected(watch, ignore)).toEqual(files));
});
