import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const PACKAGE = fileURLToPath(new URL("..", import.meta.url));
export const BUILT_KEEPERS = join(PACKAGE, "dist", "keeper");
const BUILD_SCRIPT = join(PACKAGE, "..", "..", "tooling", "native", "build.js");

export const fixture = (name: string) => join(PACKAGE, "test", "fixtures", name);

/** The native keeper built with other flags. It is kept under a hash of its sources, so test files share one build. */
export function buildNative(...flags: string[]): string {
  const hash = createHash("sha256").update(JSON.stringify([flags, process.env.CC]));
  for (const entry of readdirSync(join(PACKAGE, "native"), { recursive: true, withFileTypes: true }))
    if (entry.isFile()) hash.update(readFileSync(join(entry.parentPath, entry.name)));
  const program = join(PACKAGE, "node_modules", ".cache", `keeper-${hash.digest("hex").slice(0, 16)}`);
  if (existsSync(program)) return program;
  mkdirSync(dirname(program), { recursive: true });
  const keeper = ["--package", PACKAGE, "--program", "lifesign-keeper", "--output", program];
  const build = [process.execPath, BUILD_SCRIPT, "--strict", ...keeper, ...flags];
  execFileSync("flock", [`${program}.lock`, "sh", "-c", '[ -e "$0" ] || exec "$@"', program, ...build]);
  return program;
}
