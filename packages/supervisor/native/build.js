// Compiles the native keeper: node build.js [--posix] [--sanitize] [--strict] [OUTPUT]
// Without --strict a failure is reported and forgiven, because jobs then use the portable keeper.
import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";

const here = dirname(fileURLToPath(import.meta.url));
const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: { posix: { type: "boolean" }, sanitize: { type: "boolean" }, strict: { type: "boolean" } },
});
const output = positionals[0] ?? join(here, "..", "dist", "keeper", "lifesign-keeper");
const otherSystem = process.platform === "linux" && !flags.posix ? "_posix.c" : "_linux.c";
const sources = readdirSync(here).filter((name) => name.endsWith(".c") && !name.endsWith(otherSystem));
const [compiler = "cc", ...compilerFlags] = (process.env.CC?.trim() || "cc").split(/\s+/);

// Built beside its place and renamed, so that running keepers keep their old program.
const draft = `${output}.${process.pid}`;
mkdirSync(dirname(output), { recursive: true });
const { status, error, stderr } = spawnSync(
  compiler,
  [
    ...compilerFlags,
    ...["-std=c11", "-D_XOPEN_SOURCE=700", "-D_DARWIN_C_SOURCE", "-D_FILE_OFFSET_BITS=64"],
    ...["-Wall", "-Wextra", "-Wpedantic", "-Wshadow", "-Wconversion", "-Werror"],
    ...(flags.sanitize ? ["-g", "-O1", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"] : ["-O2"]),
    ...["-o", draft, ...sources.map((name) => join(here, name))],
  ],
  { encoding: "utf8" },
);

if (status === 0) renameSync(draft, output);
else {
  for (const stale of [draft, output]) rmSync(stale, { force: true });
  console.error(
    `${error?.message ?? stderr}\nlifesign: the native keeper was not built, so jobs will use the portable one.`,
  );
  process.exitCode = flags.strict ? 1 : 0;
}
