// Measures the daemon idle and under load: node tooling/bench/daemon-load.js [--jobs N] [--clients N] [--seconds N]
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { get } from "node:http";
import { cpus, loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { CLI } from "./src/tools/lifesign.js";

const { values: flags } = parseArgs({
  options: {
    jobs: { type: "string", default: "200" },
    /** This many event streams, and as many log streams, of which every tenth never reads. */
    clients: { type: "string", default: "100" },
    /** The length of each of the two phases. 0 jobs or 0 clients leaves a phase out. */
    seconds: { type: "string", default: "60" },
  },
});
const [jobs, clients, seconds] = [Number(flags.jobs), Number(flags.clients), Number(flags.seconds)];
const folder = mkdtempSync(join(tmpdir(), "lifesign-bench-"));
const env = { PATH: process.env.PATH, HOME: folder, LIFESIGN_HOME: folder };
/** @param {string[]} args */
const cli = (...args) => execFileSync(process.execPath, [CLI, ...args], { env, stdio: "pipe" });

cli("daemon", "start");
const { port, token } = JSON.parse(readFileSync(join(folder, "daemon", "discovery.json"), "utf8"));
const headers = { Authorization: `Bearer ${token}` };
const base = `http://127.0.0.1:${port}/v1`;

/** @type {(path: string, body?: object) => Promise<string>} */
async function call(path, body) {
  const response = await fetch(base + path, { headers, ...(body && { method: "POST", body: JSON.stringify(body) }) });
  if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
  return response.text();
}

/** Each job has a timeout, so none outlives a run that is interrupted. @param {string[]} command */
const start = async (...command) =>
  JSON.parse(await call("/sessions", { command, cwd: folder, timeoutMs: (seconds + 300) * 1000 })).id;

async function usage() {
  const metrics = await call("/metrics");
  /** @param {string} name */
  const value = (name) => Number(new RegExp(`^${name} (.*)$`, "m").exec(metrics)?.[1]);
  return { cpu: value("process_cpu_seconds_total"), mb: Math.round(value("process_resident_memory_bytes") / 2 ** 20) };
}

/** @param {number[]} times */
function spread(times) {
  const at = (/** @type {number} */ share) =>
    times.sort((a, b) => a - b)[Math.floor(share * (times.length - 1))]?.toFixed(0);
  return `median ${at(0.5)} ms, 99th percentile ${at(0.99)} ms, of ${times.length}`;
}

async function idle() {
  const ids = [];
  for (let count = 0; count < jobs; count++) ids.push(await start("sleep", "100000"));
  await sleep(30_000);
  // A reading assesses every job, so the cost of one is measured and taken off.
  const [first, before] = [await usage(), await usage()];
  await sleep(seconds * 1000);
  const after = await usage();
  const share = (100 * (after.cpu - before.cpu - (before.cpu - first.cpu))) / seconds;
  console.log(`idle with ${jobs} jobs: ${share.toFixed(2)}% of a core, ${after.mb} MB`);
  for (const id of ids) await call(`/sessions/${id}/stop`, {});
}

async function flood() {
  const id = await start("yes", "a line of output, of about the length that a build tool or a dev server prints");
  /** @type {[number[], number[]]} */
  const [answers, deliveries] = [[], []];
  let logBytes = 0;
  /** @type {(path: string, onData?: (text: string) => void) => import("node:http").ClientRequest} */
  const stream = (path, onData) =>
    get(
      base + path,
      { headers, agent: false },
      (response) => onData && response.setEncoding("utf8").on("data", onData),
    );
  const streams = Array.from({ length: clients }, (_, index) => [
    stream("/events", (text) => {
      for (const [, at = ""] of text.matchAll(/"endedAt":"([^"]+)"/g)) deliveries.push(Date.now() - Date.parse(at));
    }),
    stream(`/sessions/${id}/log/stream?tail=100`, index % 10 === 9 ? undefined : (text) => (logBytes += text.length)),
  ]).flat();

  const before = await usage();
  const memory = [];
  for (const began = performance.now(); memory.length < 6; await sleep(50)) {
    const asked = performance.now();
    await call("/sessions?state=running");
    answers.push(performance.now() - asked);
    if (answers.length % 10 === 0) await start("sleep", "0.2");
    if (asked - began > ((memory.length + 1) * seconds * 1000) / 6) memory.push((await usage()).mb);
  }
  const { cpu } = await usage();
  const written = /(\d+) bytes written/.exec(await call(`/sessions/${id}`))?.[1];
  for (const request of streams) request.on("error", () => undefined).destroy();
  await call(`/sessions/${id}/stop`, {});
  console.log(`${clients} event and ${clients} log streams, on a job that wrote ${(Number(written) / 2 ** 20 / seconds).toFixed(0)} MB/s:
  listing sessions: ${spread(answers)}
  from a job's end to each client: ${spread(deliveries)}
  memory, at each sixth of the run: ${memory.join(", ")} MB
  CPU: ${((100 * (cpu - before.cpu)) / seconds).toFixed(0)}% of a core, for ${(logBytes / 2 ** 20).toFixed(0)} MB of log sent`);
}

try {
  console.log(`Node ${process.version}, ${cpus().length} x ${cpus()[0]?.model}, load ${loadavg()[0]?.toFixed(1)}`);
  if (jobs > 0) await idle();
  if (clients > 0) await flood();
} finally {
  for (const { id } of JSON.parse(String(cli("ls", "--state", "running", "--json"))).sessions) cli("stop", id);
  cli("daemon", "stop");
  rmSync(folder, { recursive: true });
}
