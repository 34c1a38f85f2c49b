import { execFileSync } from "node:child_process";
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { needs, World } from "@lifesign/testkit";
import { expect, test } from "vitest";
import { gitIgnoreTest } from "../src/policies/files/git-ignore.js";

test("a linked work tree has the excludes of its repository", (context) => {
  needs(context, "git");
  const { folder, env } = new World();
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=t", "-c", "user.email=t@example.com", ...args], { cwd: folder, env });
  git("init", "-q", "main");
  git("-C", "main", "commit", "-q", "--allow-empty", "-m", "first");
  git("-C", "main", "worktree", "add", "-q", "../linked");
  appendFileSync(join(folder, "main/.git/info/exclude"), "out.log\n");
  const isIgnored = gitIgnoreTest(join(folder, "linked"));
  expect(["out.log", "app.js"].map((name) => isIgnored(join(folder, "linked", name), false))).toEqual([true, false]);
});
