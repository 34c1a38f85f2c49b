import { existsSync, readdirSync } from "node:fs";
import { join, relative } from "node:path";
import { ROOT } from "./paths.js";

/** The tests of the installed command. */
export const SUITE = join(ROOT, "tooling", "windows", "suite");

/** Files and folders of the main suite that need no POSIX program, and so run on Windows too. */
const PORTABLE = ["packages/format/test/format.test.ts"];

/** Tests for Windows alone are in each package's `test/windows`, which the main suite leaves out. */
const windowsOnly = () => readdirSync(join(ROOT, "packages")).map((name) => `packages/${name}/test/windows`);

/** @param {string} path */
function testFilesAt(path) {
  if (path.endsWith(".test.ts")) return [path];
  const names = existsSync(path) ? readdirSync(path) : [];
  return names.filter((name) => name.endsWith(".test.ts")).map((name) => join(path, name));
}

export const allTestFiles = () =>
  [...PORTABLE, ...windowsOnly(), relative(ROOT, SUITE)].flatMap((path) => testFilesAt(join(ROOT, path)));
