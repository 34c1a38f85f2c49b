// Builds the last release from git history in a temporary folder. RELEASE_FOLDER names a checkout to use instead.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ROOT } from "../src/installed.js";

const LAST_RELEASE = "6b4e385";

export default function buildRelease() {
  if (process.env.RELEASE_FOLDER) return undefined;
  const folder = mkdtempSync(join(tmpdir(), "lifesign-release-"));
  const remove = () => rmSync(folder, { recursive: true, force: true });
  try {
    const archive = execFileSync("git", ["archive", LAST_RELEASE], { cwd: ROOT, maxBuffer: 2 ** 28 });
    execFileSync("tar", ["-x"], { cwd: folder, input: archive });
    // A checkout installs and builds itself when it is first started.
    execFileSync(process.execPath, ["tooling/workspace/start.js", "--version"], { cwd: folder, stdio: "inherit" });
  } catch (error) {
    remove();
    throw error;
  }
  process.env.RELEASE_FOLDER = folder;
  return remove;
}
