import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";

/**
 * @typedef {import("./programs.js").Program} Program
 * @typedef {{ dynamic?: boolean, sanitize?: boolean, strict?: boolean }} Options
 */

export const STANDARD = ["-std=c11", "-D_XOPEN_SOURCE=700", "-D_DARWIN_C_SOURCE", "-D_FILE_OFFSET_BITS=64"];
const WARNINGS = ["-Wall", "-Wextra", "-Wpedantic", "-Wshadow", "-Wconversion"];
export const SANITIZERS = ["-g", "-O1", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"];

/**
 * Compiles in another folder and renames, so that running keepers keep their old program. Each of `commands` is tried
 * in turn. A failure also removes the old program, which is of older sources.
 * @param {Program} program
 * @param {string} output
 * @param {string[][]} commands
 * @param {Options} options
 */
function compile({ folder, sources, flags }, output, commands, { sanitize, strict }) {
  mkdirSync(dirname(output), { recursive: true });
  // The draft has the final file name, which a macOS program's signature includes.
  const draft = join(mkdtempSync(`${output}.draft-`), basename(output));
  // A warning that a newer compiler adds must not cost its users the keeper.
  const checks = strict ? [...WARNINGS, "-Werror"] : WARNINGS;
  const args = [...STANDARD, ...checks, ...(sanitize ? SANITIZERS : ["-O2"]), "-I.", "-o", draft, ...sources, ...flags];
  try {
    for (const [index, [compiler = "", ...first]] of commands.entries()) {
      const words = [...first, ...args];
      if (index === commands.length - 1) execFileSync(compiler, words, { cwd: folder, stdio: ["ignore", 2, 2] });
      else if (spawnSync(compiler, words, { cwd: folder, stdio: "ignore" }).status === 0) break;
    }
    renameSync(draft, output);
  } catch (error) {
    rmSync(output, { force: true });
    throw error;
  } finally {
    rmSync(dirname(draft), { recursive: true, force: true });
  }
}

/**
 * Compiles for this machine with `$CC`, or else `cc`. On Windows, where few have that, zig and gcc come first.
 * @param {Program} program
 * @param {string} output
 * @param {Options} options
 */
export function compileForHost(program, output, options) {
  const chosen = process.env.CC?.trim().split(/\s+/).filter(Boolean) ?? [];
  const cc = chosen.length > 0 ? chosen : ["cc"];
  const commands = [cc];
  if (process.platform === "win32" && chosen.length === 0) commands.unshift(["zig", "cc"], ["gcc"]);
  // A static keeper needs two fifths less memory, but not every system has a static C library.
  if (process.platform === "linux" && !options.dynamic && !options.sanitize) commands.unshift([...cc, "-static"]);
  compile(program, output, commands, options);
}

/**
 * Compiles with zig. The same sources and release of zig give the same bytes, in any folder and at any time.
 * @param {Program} program
 * @param {string} output
 * @param {import("./targets.js").Target} target
 * @param {string} zig
 */
export function compileForTarget(program, output, { triple }, zig) {
  compile(program, output, [[zig, "cc", "-target", triple, "-s"]], { strict: true });
}
