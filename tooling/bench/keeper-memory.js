// Measures what idle keepers cost: node tooling/bench/keeper-memory.js [--keeper native|portable] [--jobs N]
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { cpus, release, tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { openSupervisor } from "@lifesign/supervisor";

const NATIVE_LIMIT_KB = 150;

const { values: flags } = parseArgs({
  options: {
    keeper: { type: "string", default: "native" },
    jobs: { type: "string", default: "200" },
    /** What each job prints before it goes quiet. Output touches the keeper's buffer, which then stays in memory. */
    bytes: { type: "string", default: "0" },
    tty: { type: "boolean", default: false },
    "idle-seconds": { type: "string", default: "5" },
  },
});
const { keeper } = flags;
const [jobs = 0, bytes = 0, idleSeconds = 0] = [flags.jobs, flags.bytes, flags["idle-seconds"]].map(Number);
const whole = [jobs, bytes, idleSeconds].every((number) => Number.isInteger(number) && number >= 0);
if (process.platform !== "linux" || (keeper !== "native" && keeper !== "portable") || !whole || jobs < 1) {
  console.error(
    "usage, on Linux: keeper-memory.js [--keeper native|portable] [--jobs N] [--bytes N] [--tty] [--idle-seconds N]",
  );
  process.exit(2);
}

/**
 * Adds up the numbers that a pattern finds in one /proc file of each process.
 * @type {(pids: number[], file: string, pattern: RegExp) => number}
 */
const total = (pids, file, pattern) =>
  pids
    .flatMap((pid) => [...readFileSync(`/proc/${pid}/${file}`, "utf8").matchAll(pattern)])
    .reduce((sum, [, number]) => sum + Number(number), 0);

const directory = mkdtempSync(join(tmpdir(), "lifesign-bench-"));
const interrupted = new AbortController();
for (const name of ["SIGINT", "SIGTERM"]) process.on(name, () => interrupted.abort());
const { signal } = interrupted;
const supervisor = openSupervisor({ directory, keeper, signal });
try {
  const command = ["sh", "-c", `dd if=/dev/zero bs=1M count=${bytes} iflag=count_bytes status=none; exec sleep 3600`];
  const pids = [];
  while (pids.length < jobs) {
    const job = await supervisor.start({ command, tty: flags.tty, env: { PATH: process.env.PATH } });
    while (supervisor.log(job.id).stats().writtenBytes < bytes) await sleep(5, undefined, { signal });
    pids.push(job.keeper.pid);
  }
  await sleep(1000, undefined, { signal });
  const switchesBefore = total(pids, "status", /ctxt_switches:\s+(\d+)/g);
  await sleep(idleSeconds * 1000, undefined, { signal });
  const idleContextSwitches = total(pids, "status", /ctxt_switches:\s+(\d+)/g) - switchesBefore;
  const pssKbPerJob = Math.round(total(pids, "smaps_rollup", /^Pss:\s+(\d+)/gm) / jobs);
  const machine = `${cpus().length} x ${cpus()[0]?.model}, Linux ${release()}, Node ${process.versions.node}`;
  console.log(
    JSON.stringify(
      { keeper, tty: flags.tty, jobs, bytes, pssKbPerJob, idleSeconds, idleContextSwitches, machine },
      null,
      2,
    ),
  );
  if (keeper === "native" && pssKbPerJob >= NATIVE_LIMIT_KB) {
    console.error(`That is not under ${NATIVE_LIMIT_KB} kB a job, the limit with 200 jobs.`);
    process.exitCode = 1;
  }
} finally {
  const left = await supervisor.shutdown({ graceMs: 0, timeoutMs: 120_000 });
  if (left.length === 0) rmSync(directory, { recursive: true });
  else console.error(`${left.length} jobs did not stop. Their files are in ${directory}.`);
}
