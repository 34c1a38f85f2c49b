// Usage: run.js [-t PATTERN] [--installed FOLDER] [TEST_FILE...]
//        run.js --node ARGUMENT...     runs Node for Windows itself, to try something by hand
// With --installed, the command is installed in that folder only if it is not there yet, and is kept.

import { existsSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { bundleTests } from "./src/bundle.js";
import { installTarballs } from "./src/install.js";
import { runNode } from "./src/node.js";
import { windowsPath } from "./src/paths.js";
import { buildPrograms } from "./src/programs.js";
import { allTestFiles, SUITE } from "./src/test-files.js";

/** @param {string} scratch */
async function run(scratch) {
  buildPrograms();
  const [first, ...rest] = process.argv.slice(2);
  if (first === "--node") return runNode(rest, scratch);
  const options = /** @type {const} */ ({
    testNamePattern: { type: "string", short: "t", default: "" },
    installed: { type: "string", default: join(scratch, "installed here") },
  });
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  const files = positionals.length > 0 ? positionals.map((file) => resolve(file)) : allTestFiles();
  const installed = resolve(values.installed);
  if (files.some((file) => dirname(file) === SUITE) && !existsSync(installed)) installTarballs(installed);
  const args = ["--enable-source-maps", await bundleTests(files, scratch), values.testNamePattern];
  return runNode(args, scratch, { INSTALLED_IN: windowsPath(installed) });
}

const scratch = realpathSync(mkdtempSync(join(tmpdir(), "lifesign-windows-")));
try {
  process.exitCode = await run(scratch);
} finally {
  rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
}
