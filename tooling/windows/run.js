// Usage: run.js [-t PATTERN] [TEST_FILE...]
//        run.js --node ARGUMENT...     runs Node for Windows itself, to try something by hand

import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { bundleTests } from "./src/bundle.js";
import { runNode } from "./src/node.js";
import { buildPrograms } from "./src/programs.js";
import { allTestFiles } from "./src/test-files.js";

/** @param {string} scratch */
async function run(scratch) {
  buildPrograms();
  const [first, ...rest] = process.argv.slice(2);
  if (first === "--node") return runNode(rest, scratch);
  const options = /** @type {const} */ ({ testNamePattern: { type: "string", short: "t", default: "" } });
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  const files = positionals.length > 0 ? positionals.map((file) => resolve(file)) : allTestFiles();
  return runNode(["--enable-source-maps", await bundleTests(files, scratch), values.testNamePattern], scratch);
}

const scratch = realpathSync(mkdtempSync(join(tmpdir(), "lifesign-windows-")));
try {
  process.exitCode = await run(scratch);
} finally {
  rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
}
