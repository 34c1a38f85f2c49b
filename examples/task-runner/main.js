// Usage: [TIMEOUT_MS=60000] node main.js LINE...
// It is CommonJS, as the main process of many Electron apps is.
const { mkdtempSync, rmSync } = require("node:fs");
const { tmpdir } = require("node:os");
const { join } = require("node:path");
const { openSupervisor } = require("@lifesign/supervisor");

const directory = mkdtempSync(join(tmpdir(), "task-runner-"));
const supervisor = openSupervisor({ directory });
const timeoutMs = Number(process.env.TIMEOUT_MS ?? 60_000);

/** A code of 0 is a pass only from a task that nobody stopped, which the verdict knows. @param {string} line */
async function runTask(line) {
  const job = await supervisor.start({ command: ["sh", "-c", line], timeoutMs });
  await supervisor.wait(job);
  return { id: job.id, line, verdict: supervisor.verdict(job) };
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
    for (const { id, line, verdict } of await Promise.all(process.argv.slice(2).map(runTask))) {
      const passed = verdict.outcome === "succeeded";
      console.log(passed ? `ok   ${line}` : `FAIL ${line}: ${verdict.reason}`);
      if (passed) continue;
      await printLastLines(id);
      process.exitCode = 1;
    }
  } finally {
    await supervisor.shutdown();
    rmSync(directory, { recursive: true });
  }
}

main();
