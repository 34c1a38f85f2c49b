// Compiles the C programs that a package lists in its native/programs.json.
//
//   node build.js [--package FOLDER] [--program NAME] [--output FILE] FLAGS
//
// For this machine, into the table's `output` folder: [--variant ROW] [--dynamic] [--sanitize] [--strict]
// For other systems, by zig, into a folder for each:  --target all|linux-x64|darwin-arm64|… (repeatable)
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { compileForHost, compileForTarget } from "./compile.js";
import { fileNameOf, programsOf, readTable } from "./programs.js";
import { TARGETS } from "./targets.js";
import { findZig } from "./zig.js";

const { values: flags } = parseArgs({
  options: {
    package: { type: "string", default: "." },
    program: { type: "string" },
    output: { type: "string" },
    target: { type: "string", multiple: true },
    variant: { type: "string" },
    dynamic: { type: "boolean" },
    sanitize: { type: "boolean" },
    strict: { type: "boolean" },
  },
});
const packageFolder = resolve(flags.package);

/** @type {(message: string) => never} */
function refuse(message) {
  console.error(`lifesign: ${message}`);
  process.exit(2);
}

/**
 * The chosen programs for a system, each with the path to write.
 * @type {(system: string, subfolder: string) => [import("./programs.js").Program, string][]}
 */
function plan(system, subfolder) {
  const programs = programsOf(packageFolder, system).filter(({ name }) => name === (flags.program ?? name));
  if (flags.output && programs.length !== 1)
    refuse(`--output takes one program, and ${system} has ${programs.length} here. Choose with --program.`);
  const folder = join(packageFolder, readTable(packageFolder).output, subfolder);
  return programs.map((program) => [program, resolve(flags.output ?? join(folder, fileNameOf(program)))]);
}

/**
 * Without `required` a failure is only reported, since each package can do with less.
 * @type {(what: string, required: boolean, compile: () => void) => void}
 */
function attempt(what, required, compile) {
  try {
    compile();
  } catch (error) {
    // Expected: a system call that failed, or a compiler that did.
    if (!(error instanceof Error && ("errno" in error || "status" in error))) throw error;
    const cause = "errno" in error ? error.message : "the compiler failed";
    console.error(`lifesign: ${what} was not built (${cause}).`);
    if (required) process.exitCode = 1;
  }
}

if (flags.target) {
  for (const name of flags.target.includes("all") ? Object.keys(TARGETS) : flags.target) {
    const target = TARGETS[name] ?? refuse(`${name} is no target. Choose from ${Object.keys(TARGETS).join(", ")}.`);
    for (const [program, output] of plan(target.system, name))
      attempt(`${program.name} for ${name}`, true, () => compileForTarget(program, output, target, findZig()));
  }
} else {
  const isListed = Object.values(TARGETS).some(({ system }) => system === process.platform);
  for (const [program, output] of plan(flags.variant ?? (isListed ? process.platform : "other"), ""))
    attempt(program.name, flags.strict ?? false, () => compileForHost(program, output, flags));
}
