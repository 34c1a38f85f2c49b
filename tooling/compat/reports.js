// Usage: node reports.js [--check]
// Writes reports/ from the built workspace or, with --check, fails if that would change anything.
import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { parseArgs } from "node:util";
import { commandReport } from "./src/commands.js";
import { installedIn, ROOT } from "./src/installed.js";
import { packageReports } from "./src/packages.js";
import { mcpReport, openApiReport } from "./src/servers.js";

const { check } = parseArgs({ options: { check: { type: "boolean" } } }).values;
const scratch = mkdtempSync(join(tmpdir(), "lifesign-reports-"));
try {
  const lifesign = installedIn(scratch);
  const reports = {
    ...packageReports(join(scratch, "extracted")),
    "commands.txt": commandReport(lifesign),
    "openapi.json": await openApiReport(lifesign),
    "mcp.json": await mcpReport(lifesign),
  };
  const fresh = join(scratch, "reports");
  for (const [name, text] of Object.entries(reports)) {
    mkdirSync(dirname(join(fresh, name)), { recursive: true });
    writeFileSync(join(fresh, name), text);
  }

  if (!check) {
    rmSync(join(ROOT, "reports"), { recursive: true, force: true });
    cpSync(fresh, join(ROOT, "reports"), { recursive: true });
    console.log(`Wrote ${Object.keys(reports).length} reports. \`git diff reports\` shows what has changed.`);
  } else if (spawnSync("diff", ["-ruN", "reports", fresh], { cwd: ROOT, stdio: "inherit" }).status === 0) {
    console.log("The reports are up to date.");
  } else {
    console.error("A public interface has changed. If that is meant and breaks nothing, run `npm run reports`.");
    process.exitCode = 1;
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
