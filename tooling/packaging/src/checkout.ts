import { cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { run } from "./run.js";

export const ROOT = join(fileURLToPath(import.meta.url), "..", "..", "..", "..");
export const PNPM = join(ROOT, "node_modules", ".bin", "pnpm");

export interface Manifest {
  name: string;
  version: string;
  private?: boolean;
  exports?: Record<string, unknown>;
  dependencies?: Record<string, string>;
  devDependencies?: Record<string, string>;
}

export const manifestIn = (folder: string): Manifest => JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));

const publishedIn = (group: string) =>
  readdirSync(join(ROOT, group))
    .map((name) => join(ROOT, group, name))
    .filter((folder) => existsSync(join(folder, "package.json")))
    .map((folder) => ({ ...manifestIn(folder), folder }))
    .filter((manifest) => !manifest.private);

export const LIBRARIES = publishedIn("packages");
export const PACKAGES = [...LIBRARIES, ...publishedIn("apps")];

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
