// Compiles the native keeper: node build.js [--dynamic] [--posix] [--sanitize] [--strict] [OUTPUT]
// Without --strict a failure is reported but exits with 0, because jobs then use the portable keeper.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";

const here = dirname(fileURLToPath(import.meta.url));
const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    dynamic: { type: "boolean" },
    posix: { type: "boolean" },
    sanitize: { type: "boolean" },
    strict: { type: "boolean" },
  },
});
const output = positionals[0] ?? join(here, "..", "dist", "keeper", "lifesign-keeper");
const system = process.platform === "linux" && !flags.posix ? "linux" : "other-unix";
const sources = ["shared", "shared/interactive", "posix", system].flatMap((folder) =>
  readdirSync(join(here, folder))
    .filter((name) => name.endsWith(".c"))
    .map((name) => join(here, folder, name)),
);
const [compiler = "cc", ...compilerFlags] = (process.env.CC?.trim() || "cc").split(/\s+/);

/** Compiles under another name and renames, so that running keepers keep their old program. */
function build() {
  const draft = `${output}.${process.pid}`;
  mkdirSync(dirname(output), { recursive: true });
  try {
    const args = [
      ...compilerFlags,
      ...["-std=c11", "-D_XOPEN_SOURCE=700", "-D_DARWIN_C_SOURCE", "-D_FILE_OFFSET_BITS=64"],
      ...["-Wall", "-Wextra", "-Wpedantic", "-Wshadow", "-Wconversion"],
      // A warning that a newer compiler adds must not cost its users the keeper.
      ...(flags.strict ? ["-Werror"] : []),
      ...(flags.sanitize ? ["-g", "-O1", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"] : ["-O2"]),
      ...["-I", here, "-o", draft, ...sources],
    ];
    // A static keeper needs two fifths less memory, but not every system has a static C library.
    const tryStatic = process.platform === "linux" && !flags.dynamic && !flags.sanitize;
    if (!tryStatic || spawnSync(compiler, [...args, "-static"], { stdio: "ignore" }).status !== 0)
      execFileSync(compiler, args, { stdio: ["ignore", "ignore", "inherit"] });
    renameSync(draft, output);
  } catch (error) {
    for (const stale of [draft, output]) rmSync(stale, { force: true });
    throw error;
  }
}

try {
  build();
} catch (error) {
  // Expected: a system call that failed, or a compiler that did.
  if (!(error instanceof Error && ("errno" in error || "status" in error))) throw error;
  const cause = "errno" in error ? error.message : `${compiler} failed`;
  console.error(`lifesign: the native keeper was not built (${cause}), so jobs will use the portable one.`);
  process.exitCode = flags.strict ? 1 : 0;
}
