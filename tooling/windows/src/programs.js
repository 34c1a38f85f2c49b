import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { ROOT, TARGET } from "./paths.js";

/** @param {string} path */
const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

/** @param {string} folder A package that has a table of native programs. */
function isOutdated(folder) {
  const native = join(folder, "native");
  const { output, programs } = JSON.parse(readFileSync(join(native, "programs.json"), "utf8"));
  const sources = readdirSync(native, { recursive: true, encoding: "utf8" }).map((name) =>
    changedAt(join(native, name)),
  );
  const names = Object.keys(programs).filter((name) => programs[name].win32);
  return names.some((name) => changedAt(join(folder, output, TARGET, `${name}.exe`)) < Math.max(...sources));
}

/** Compiles the packages' programs for Windows, and this suite's own, with zig. */
export function buildPrograms() {
  const packages = readdirSync(join(ROOT, "packages")).map((name) => join(ROOT, "packages", name));
  const build = join(ROOT, "tooling", "native", "build.js");
  for (const folder of [...packages, join(ROOT, "tooling", "windows")]) {
    if (!existsSync(join(folder, "native", "programs.json")) || !isOutdated(folder)) continue;
    execFileSync(process.execPath, [build, "--package", folder, "--target", TARGET], { stdio: "inherit" });
  }
}
