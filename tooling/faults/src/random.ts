// The random run: real jobs under real faults, with every verdict held against a model of the truth.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { runAtRandom } from "./run.js";

const USAGE = "usage: npm run test:random -- [--jobs N] [--seed N] [--portable PERCENT] [--reuse-pids]";

function refuse(problem: string): never {
  console.error(`${problem}\n${USAGE}`);
  process.exit(2);
}

function readSettings() {
  const options = {
    jobs: { type: "string", default: "500" },
    seed: { type: "string", default: "1" },
    portable: { type: "string", default: "10" },
    "reuse-pids": { type: "boolean", default: false },
  } as const;
  try {
    const { values } = parseArgs({ options });
    const number = (name: "jobs" | "seed" | "portable", least: number, most: number) => {
      const value = /^\d+$/.test(values[name]) ? Number(values[name]) : Number.NaN;
      return value >= least && value <= most ? value : refuse(`--${name} takes a number from ${least} to ${most}.`);
    };
    const [jobs, seed, portable] = [number("jobs", 1, 1e6), number("seed", 0, 2 ** 32), number("portable", 0, 100)];
    return { jobs, seed, portable, reusePids: values["reuse-pids"] };
  } catch (error) {
    if (!String((error as NodeJS.ErrnoException).code).startsWith("ERR_PARSE_ARGS")) throw error;
    return refuse((error as Error).message);
  }
}

const settings = readSettings();
if (process.platform !== "linux") refuse("The model reads /proc, so the random run needs Linux.");

// Only in a namespace that it has just made is this program PID 2. The shell is PID 1 there, and reaps orphans.
if (settings.reusePids && process.pid !== 2) {
  const namespace = ["--pid", "--fork", "--kill-child", "--mount-proc", "sh", "-c", '"$@"; exit', "sh"];
  const { status, error } = spawnSync("unshare", [...namespace, ...process.argv], { stdio: "inherit" });
  if (error) refuse(`--reuse-pids needs root and unshare: ${error.message}.`);
  process.exit(status ?? 1);
}

const interrupt = new AbortController();
process.once("SIGINT", () => interrupt.abort());
const folder = mkdtempSync(join(tmpdir(), "lifesign-random-"));
// The run and its readers must find nothing of the user's: no settings, and no sessions.
for (const name of Object.keys(process.env)) if (name !== "PATH") delete process.env[name];
process.env.HOME = folder;
const { counts, failures } = await runAtRandom(folder, settings, interrupt.signal);

for (const what of Object.keys(counts).sort()) console.log(`${String(counts[what]).padStart(9)}  ${what}`);
for (const failure of new Set(failures)) console.error(`FAILED ${failure}`);
console.log(`Seed ${settings.seed}: ${counts.jobs} jobs, ${counts.verdicts} verdicts, ${failures.length} failures.`);
if (failures.length > 0) console.error(`The store and the ledger are kept in ${folder}.`);
else rmSync(folder, { recursive: true });
process.exitCode = failures.length > 0 || interrupt.signal.aborted ? 1 : 0;
