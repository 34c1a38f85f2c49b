// The made-up user's agent sessions. This is for use within the namespaces of make-state.js.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { USER } from "./places.js";
import { lifesign, options, SHOP } from "./user.js";

/** Installs the hooks, and writes a script that runs the installed command for each line of its input. */
function writeAgentScript() {
  lifesign("setup", "claude");
  const { command } = JSON.parse(readFileSync(`${USER}/.claude/settings.json`, "utf8")).hooks.PreToolUse[0].hooks[0];
  writeFileSync(`${USER}/hook`, command);
  writeFileSync(`${USER}/agent`, 'while read -r event; do printf %s "$event" | sh ~/hook; echo; done\n');
}

/** A process named claude, which fires a real hook for each event that it is given. @param {string} conversation */
function standInAgent(conversation) {
  const agent = spawn("claude", [`${USER}/agent`], options);
  return async (/** @type {string} */ event, fields = {}) => {
    agent.stdin.write(
      `${JSON.stringify({ session_id: conversation, cwd: SHOP, hook_event_name: event, ...fields })}\n`,
    );
    await once(agent.stdout, "data");
  };
}

/** The transcript is not kept, so these counts can only come from the ledger. */
function countTokens() {
  const folder = `${USER}/.claude/projects/shop`;
  const usage = { input_tokens: 1200, output_tokens: 34 };
  const message = { id: "message-1", role: "assistant", model: "made-up-model", content: [], usage };
  const line = { type: "assistant", sessionId: "conversation-0", cwd: SHOP, timestamp: new Date(), message };
  mkdirSync(folder, { recursive: true });
  writeFileSync(`${folder}/conversation-0.jsonl`, `${JSON.stringify(line)}\n`);
  lifesign("usage");
}

/** Leaves an agent that has closed, one that waits and one that works. Gives the means to fire the last two's hooks. */
export async function agentSessions() {
  writeAgentScript();
  const closed = standInAgent("conversation-1");
  await closed("UserPromptSubmit", { prompt: "Rename the cart" });
  await closed("Stop");
  lifesign("ack", "conversation-1");
  await closed("SessionEnd", { reason: "prompt_input_exit" });
  const waiting = standInAgent("conversation-2");
  await waiting("UserPromptSubmit", { prompt: "Fix the checkout" });
  await waiting("PermissionRequest", { tool_name: "Bash" });
  const working = standInAgent("conversation-3");
  await working("UserPromptSubmit", { prompt: "Run the tests" });
  countTokens();
  lifesign("ls");
  return { waiting, working };
}
