// Usage: node main.js PORT SERVER_LINE TEST_LINE
// It opens the command's own state folder, so `lifesign ls` and the dashboard show both jobs.
import { MonitorError, openMonitor } from "@lifesign/monitor";

const [port, serverLine, testLine] = process.argv.slice(2);
if (!port || !serverLine || !testLine) {
  console.error("Give a port, the server's command line and the test's.");
  process.exit(2);
}

const interrupt = new AbortController();
process.once("SIGINT", () => interrupt.abort());
const { signal } = interrupt;
const monitor = openMonitor();
/** @type {string[]} */
const started = [];

/** @param {string} line @param {Partial<import("@lifesign/monitor").RunOptions>} options */
async function start(line, options = {}) {
  const { id } = await monitor.run({ command: [line], shell: true, ...options });
  started.push(id);
  return id;
}

try {
  // The port must be the job's own. A server left over from another run does not count.
  await monitor.awaitReady(await start(serverLine, { ready: { port: Number(port) } }), { signal });
  console.log("server: ready");

  const test = await start(testLine);
  for await (const batch of (await monitor.log(test)).lines({ follow: true, signal })) {
    for (const item of batch) if (item.type === "line" && !item.partial) console.log(`  ${item.text}`);
  }
  const { outcome } = await monitor.wait(test, { signal });
  console.log(`test: ${outcome}`);
  process.exitCode = outcome === "succeeded" ? 0 : 1;
} catch (error) {
  if (!signal.aborted && !(error instanceof MonitorError)) throw error;
  console.error(error instanceof MonitorError ? error.message : "Interrupted.");
  process.exitCode = 1;
} finally {
  for (const id of started.toReversed()) {
    const { verdict } = await monitor.stop(id);
    if (verdict !== "stopped") console.error(`Job ${id} is not confirmed gone: ${verdict}.`);
  }
  monitor.close();
}
