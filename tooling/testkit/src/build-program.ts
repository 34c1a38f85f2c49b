import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
/** Folders that other packages' programs are built from too. */
const SHARED_SOURCES = ["packages/probe/native/macos", "tooling/testkit/macos"];

/**
 * One of a package's C programs, built with the flags of tooling/native/build.js. It is kept under a hash of its
 * sources, so test files share one build.
 */
export function buildProgram(packageName: string, name: string, ...flags: string[]): string {
  const folder = join(ROOT, "packages", packageName);
  const hash = createHash("sha256").update(JSON.stringify([flags, process.env.CC]));
  for (const sources of [join(folder, "native"), ...SHARED_SOURCES.map((path) => join(ROOT, path))]) {
    for (const entry of readdirSync(sources, { recursive: true, withFileTypes: true }))
      if (entry.isFile()) hash.update(readFileSync(join(entry.parentPath, entry.name)));
  }
  const program = join(folder, "node_modules", ".cache", `build-${hash.digest("hex").slice(0, 16)}`, name);
  if (existsSync(program)) return program;
  mkdirSync(dirname(program), { recursive: true });
  const script = join(ROOT, "tooling", "native", "build.js");
  const build = [process.execPath, script, "--strict", "--package", folder, "--program", name, "--output", program];
  execFileSync("flock", [`${program}.lock`, "sh", "-c", '[ -e "$0" ] || exec "$@"', program, ...build, ...flags]);
  return program;
}
