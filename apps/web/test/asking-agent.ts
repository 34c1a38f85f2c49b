import { existsSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CLI, type World } from "@lifesign/testkit";

const AGENT = `
const { execFileSync } = require("node:child_process");
const { appendFileSync } = require("node:fs");
const transcript_path = process.cwd() + "/transcript.jsonl";
const fire = (fields) => execFileSync(process.execPath, [process.argv[2], "hook", "claude"], { input: JSON.stringify({ session_id: "c1", transcript_path, ...fields }) });
const ask = (command) => {
  fire({ hook_event_name: "PermissionRequest", tool_name: "Bash", tool_input: { command } });
  console.log("May I run " + command + "?");
};
appendFileSync(transcript_path, JSON.stringify({ type: "user", message: { content: "Build it" } }) + "\\n");
process.stdin.setRawMode(true).on("data", (keys) => appendFileSync("typed", keys));
process.on("SIGUSR2", () => ask("rm -r data"));
process.on("SIGALRM", () => fire({ hook_event_name: "Stop" }));
require("node:fs").writeFileSync("agent.pid", String(process.pid));
ask("make");`;

/** An agent that reads keys from its terminal, records them, and asks to run `make`. The test runs its `line`. */
export function askingAgent(world: World) {
  const at = (name: string) => join(world.folder, name);
  symlinkSync(process.execPath, at("claude"));
  writeFileSync(at("agent.cjs"), AGENT);
  const signal = async (name: string) => process.kill(await world.pidIn("agent.pid"), name);
  return {
    line: `./claude agent.cjs ${CLI}`,
    typed: () => (existsSync(at("typed")) ? readFileSync(at("typed"), "utf8") : ""),
    askAgain: () => signal("SIGUSR2"),
    finishTurn: () => signal("SIGALRM"),
  };
}
