import { cpSync, existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { publishedPackages } from "@lifesign/workspace/members.js";
import { pnpm, root } from "@lifesign/workspace/prepare.js";
import { run } from "./run.js";

export { manifestIn } from "@lifesign/workspace/members.js";

export const ROOT = resolve(root);
export const PNPM = pnpm;

export const PACKAGES = publishedPackages();
/** The two packages that only hand on better-sqlite3 have no build, and are tested through those that use them. */
export const LIBRARIES = publishedPackages(["packages"]).filter(({ scripts }) => scripts?.build);
/** The packages that have C programs. */
export const WITH_PROGRAMS = PACKAGES.filter(({ folder }) => existsSync(join(folder, "native")));

/** Makes a git repository of the working tree as it is now, with nothing installed or built. */
export async function copyCheckout(folder: string): Promise<void> {
  const files = await run("git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"], { cwd: ROOT });
  for (const file of files.split("\0").filter((name) => name && existsSync(join(ROOT, name))))
    cpSync(join(ROOT, file), join(folder, file));
  const git = (...args: string[]) => run("git", args, { cwd: folder, env: { GIT_CONFIG_GLOBAL: "/dev/null" } });
  await git("init", "--initial-branch", "main");
  await git("config", "user.name", "test");
  await git("config", "user.email", "test@example.invalid");
  await git("add", "--all");
  await git("commit", "--message", "Copy the working tree");
}
