// Runs the common commands once, in a scratch folder, to fill the code caches.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const home = mkdtempSync(join(tmpdir(), "lifesign-build-"));
const env = { PATH: process.env.PATH, HOME: home, LIFESIGN_HOME: join(home, "state"), LIFESIGN_TRAIN_CACHE: "1" };
const payload = (/** @type {string} */ event) =>
  JSON.stringify({ session_id: "cache-training", hook_event_name: event, prompt: "go", tool_name: "Bash", cwd: home });
const lines = [
  ...["run --name a -- echo a", "wait a", "logs a --tail 1", "show a --json", "run --name b -- sleep 60"],
  ...["hook claude", "hook claude", "status", "ls", "ls --json", "stop b"],
];
// A command that fails, as `run` does on Windows, only leaves the caches less full.
for (const [index, line] of lines.entries()) {
  const input = payload(lines[index - 1] === line ? "PreToolUse" : "UserPromptSubmit");
  spawnSync(process.execPath, ["dist/lifesign.js", ...line.split(" ")], { env, input, timeout: 60_000 });
}
rmSync(home, { recursive: true, force: true });
