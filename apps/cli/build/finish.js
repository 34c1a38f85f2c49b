// Stamps the bundle with its digest, then runs the common commands once, in a scratch folder, to fill the code cache.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { appendFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

writeFileSync("dist/package.json", '{ "type": "commonjs" }\n');
const digest = createHash("sha256").update(readFileSync("dist/main.js")).digest("hex");
appendFileSync("dist/main.js", `\n// ${digest.slice(0, 16)}\n`);

const home = mkdtempSync(join(tmpdir(), "lifesign-build-"));
const env = { PATH: process.env.PATH, HOME: home, LIFESIGN_HOME: join(home, "state"), LIFESIGN_TRAIN_CACHE: "1" };
const input = JSON.stringify({
  session_id: "cache-training",
  hook_event_name: "UserPromptSubmit",
  prompt: "go",
  cwd: home,
});
const lines = ["hook claude", "run --name a -- echo a", "wait a", "logs a --tail 1", "show a --json", "status", "ls"];
// A command that fails, as `run` does on Windows, only leaves the cache less full.
for (const line of lines)
  spawnSync(process.execPath, ["dist/lifesign.js", ...line.split(" ")], { env, input, timeout: 60_000 });
rmSync(home, { recursive: true, force: true });
