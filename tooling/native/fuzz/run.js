// Fuzzes the C programs' parsers with libFuzzer, AddressSanitizer and UBSan: run.js [--seconds N] [--seed N] [NAME…]
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { SANITIZERS, STANDARD } from "../compile.js";
import { HARNESSES } from "./harnesses.js";

const COMPILER = process.env.CC || "clang";

/** @param {string} message @returns {never} */
function refuse(message) {
  console.error(message);
  process.exit(2);
}

/** @param {import("./harnesses.js").Harness} harness @param {string} output */
function build({ name, program, includes, replaces = [] }, output) {
  const sources = [join(import.meta.dirname, `${name}.c`), ...program.sources.filter((source) => source !== includes)];
  // libFuzzer has its own main.
  const flags = [...STANDARD, ...SANITIZERS, "-fsanitize=fuzzer", "-fsigned-char", "-Dmain=program_main", "-I."];
  const replacements = replaces.map((symbol) => `-Wl,--wrap=${symbol}`);
  const words = [...flags, ...replacements, "-o", output, ...sources, ...program.flags];
  execFileSync(COMPILER, words, { cwd: program.folder, stdio: "inherit" });
}

/** Returns whether nothing was found. @param {import("./harnesses.js").Harness} harness @param {string[]} limits */
function fuzz(harness, limits) {
  const folder = mkdtempSync(join(tmpdir(), `lifesign-fuzz-${harness.name}-`));
  const [program, corpus, log] = [join(folder, "harness"), join(folder, "corpus"), join(folder, "log")];
  build(harness, program);
  mkdirSync(corpus);
  for (const [index, seed] of harness.seeds.entries()) writeFileSync(join(corpus, `seed-${index}`), seed, "latin1");
  const options = [...limits, "-max_len=4096", "-timeout=25", corpus];
  const { status } = spawnSync("sh", ["-c", 'exec "$0" "$@" 2> log', program, ...options], { cwd: folder });
  const lines = readFileSync(log, "utf8").trimEnd().split("\n");
  if (status !== 0) {
    console.error(
      `${lines.slice(-60).join("\n")}\n${harness.name} failed. Its program and the input are in ${folder}.`,
    );
    return false;
  }
  const [, runs, edges] = lines.map((line) => /^#(\d+)\s+DONE\s+cov: (\d+)/.exec(line)).find(Boolean) ?? [];
  console.log(`${harness.name}: no fault in ${runs} inputs, which reached ${edges} edges`);
  rmSync(folder, { recursive: true });
  return true;
}

const { values, positionals: names } = parseArgs({
  options: { seconds: { type: "string", default: "120" }, seed: { type: "string", default: "1" } },
  allowPositionals: true,
});
const known = HARNESSES.map(({ name }) => name);
if (![values.seconds, values.seed].every((value) => /^[1-9]\d*$/.test(value)))
  refuse("--seconds and --seed each take a whole number above 0.");
if (names.some((name) => !known.includes(name))) refuse(`The harnesses are ${known.join(", ")}.`);
if (process.platform !== "linux" || spawnSync(COMPILER, ["--version"]).error)
  refuse("Fuzzing needs Linux, and clang with its runtime libraries. Install clang, or name it in CC.");

const chosen = HARNESSES.filter(({ name }) => names.length === 0 || names.includes(name));
const passed = chosen.map((harness) => fuzz(harness, [`-max_total_time=${values.seconds}`, `-seed=${values.seed}`]));
process.exitCode = passed.every(Boolean) ? 0 : 1;
