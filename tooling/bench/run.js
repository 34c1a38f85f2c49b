// Measures lifesign against its floors and peers, then compares them under faults. See docs/benchmarks.md.
import { writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { obstacleTo } from "@lifesign/testkit/isolation";
import { inIsolation } from "./src/isolate.js";
import { readOptions } from "./src/options.js";
import { faultTable, resultTable, setting } from "./src/report.js";

/** @import { Cell, Line, Setting } from "./src/types.js" */

const { rows, faults, quick, json } = readOptions(process.argv.slice(2));
const obstacle = obstacleTo("true");
if (obstacle) {
  console.error(`Nothing was measured: the benchmark could not enter namespaces of its own (${obstacle}).
It needs Linux with unshare and ip, and either root or unprivileged user namespaces.`);
  process.exit(1);
}

const interrupted = new AbortController();
for (const name of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(name, () => interrupted.abort());
const { signal } = interrupted;
const began = performance.now();
/** @param {string} text */
const progress = (text) => console.error(`[${Math.round((performance.now() - began) / 1000)} s] ${text}`);

/** @type {Setting | { error: string }} */
const machine = await inIsolation({ kind: "setting", quick }, signal);
if ("error" in machine) {
  console.error(`Nothing was measured: ${machine.error}`);
  process.exit(1);
}

/** @type {Record<string, Line[] | { error: string }>} */
const results = {};
/** @type {Record<string, Record<string, Cell>>} */
const cells = {};
// Written before the first row too, so that a wrong path costs no run.
const save = () =>
  json &&
  writeFileSync(
    resolve(process.env.INIT_CWD ?? ".", json),
    `${JSON.stringify({ quick, ...machine, rows: results, faults: cells }, null, 2)}\n`,
  );
save();

for (const row of rows) {
  if (signal.aborted) break;
  progress(row);
  results[row] = await inIsolation({ kind: "row", row, quick }, signal);
  save();
}
for (const fault of faults) {
  if (signal.aborted) break;
  progress(fault);
  // Nothing is timed here, so the tools go side by side.
  const observed = Object.keys(machine.versions).map(async (tool) => [
    tool,
    await inIsolation({ kind: "fault", fault, tool, quick }, signal),
  ]);
  cells[fault] = Object.fromEntries(await Promise.all(observed));
  save();
}
progress(signal.aborted ? "interrupted" : "done");

console.log([setting(machine, quick), resultTable(results), faultTable(cells)].filter(Boolean).join("\n\n"));

const failed = [
  ...Object.values(results).flatMap((lines) =>
    "error" in lines ? [lines] : lines.flatMap(({ series }) => Object.values(series)),
  ),
  ...Object.values(cells).flatMap((row) => Object.values(row)),
].some((result) => "error" in result);
process.exitCode = signal.aborted ? 130 : failed ? 1 : 0;
