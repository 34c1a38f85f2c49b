// Usage: [TIMEOUT_MS=60000] node main.js LINE...
// It is CommonJS, as the main process of many Electron apps is.
const { mkdtempSync, rmSync } = require("node:fs");
const { tmpdir } = require("node:os");
const { join } = require("node:path");
const { openSupervisor } = require("@lifesign/supervisor");

const directory = mkdtempSync(join(tmpdir(), "task-runner-"));
const supervisor = openSupervisor({ directory });
const timeoutMs = Number(process.env.TIMEOUT_MS ?? 60_000);

/** A result is observed or missing. Only a code of 0 from a task that nobody stopped is a pass. @param {string} line */
async function runTask(line) {
  const job = await supervisor.start({ command: ["sh", "-c", line], timeoutMs });
  const { report } = await supervisor.wait(job);
  const failed = (/** @type {string} */ why) => ({ id: job.id, line, why });
  if (report?.stop?.cause === "timeout") return failed("timed out");
  if (report?.stop && report.stop.cause !== "leftovers") return failed("stopped");
  if (!report?.exit) return failed("nobody saw how it ended");
  if (report.exit.signal) return failed(`killed by ${report.exit.signal}`);
  return report.exit.code === 0 ? { id: job.id, line, why: undefined } : failed(`exit code ${report.exit.code}`);
}

/** @param {string} id */
async function printLastLines(id) {
  for await (const batch of supervisor.log(id).lines({ tail: 5 })) {
    for (const item of batch) console.log(item.type === "gap" ? `  [${item.bytes} bytes dropped]` : `  ${item.text}`);
  }
}

async function main() {
  // Jobs outlive the process that starts them, so Ctrl-C has to stop them.
  process.once("SIGINT", () => supervisor.stopAll({}));
  try {
    for (const { id, line, why } of await Promise.all(process.argv.slice(2).map(runTask))) {
      console.log(why ? `FAIL ${line} (${why})` : `ok   ${line}`);
      if (!why) continue;
      await printLastLines(id);
      process.exitCode = 1;
    }
  } finally {
    await supervisor.shutdown();
    rmSync(directory, { recursive: true });
  }
}

main();
