// Stands in for Claude Code: its files, and its hooks as `lifesign setup` installs them.
import { randomUUID } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { run } from "./command.js";

/** @import { Env } from "./types.js" */

/** Begins a conversation's transcript, and gives the fields that all of its hooks have. @param {Env} env */
export function newConversation({ HOME = "" }) {
  const id = randomUUID();
  const project = join(HOME, ".claude", "projects", "bench");
  const fields = { session_id: id, cwd: process.cwd(), transcript_path: join(project, `${id}.jsonl`) };
  mkdirSync(project, { recursive: true });
  writeFileSync(fields.transcript_path, `${JSON.stringify({ sessionId: id, type: "user" })}\n`);
  return fields;
}

/**
 * Makes this process an agent that is in the middle of a turn. `fire` runs a hook through a shell, and gives its time.
 * @param {{ env: Env, cli(...args: string[]): Promise<string> }} tool
 */
export async function becomeAgent({ env, cli }) {
  await cli("setup", "claude");
  const settings = JSON.parse(readFileSync(join(env.HOME ?? "", ".claude", "settings.json"), "utf8"));
  process.title = "claude";
  const common = newConversation(env);
  /** @type {(event: string, fields: object) => Promise<number>} */
  const fire = async (event, fields) => {
    const payload = JSON.stringify({ ...common, hook_event_name: event, ...fields });
    return (await run(["/bin/sh", "-c", settings.hooks[event][0].hooks[0].command], env, payload)).ms;
  };
  await fire("SessionStart", { source: "startup" });
  await fire("UserPromptSubmit", { prompt: "Run the tests" });
  return { id: common.session_id, fire };
}
