import { randomUUID } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { bareHook, bareList, READS, WRITE } from "../bare-work.js";
import { run } from "../command.js";
import { startFleet } from "../fleet.js";
import { interleave, NODE, nodeFloor, timed } from "../sampling.js";
import { CLI, openLifesign } from "../tools/lifesign.js";

/** @import { Row } from "../types.js" */

const JOBS = 5;

/** @type {Row} */
export async function hook({ rounds }) {
  const { tool } = await startFleet(openLifesign(), JOBS);
  // This process stands in for the agent, which a hook looks for among its ancestors.
  process.title = "claude";
  const id = randomUUID();
  const project = join(tool.env.HOME ?? "", ".claude", "projects", "bench");
  const common = { session_id: id, cwd: process.cwd(), transcript_path: join(project, `${id}.jsonl`) };
  mkdirSync(project, { recursive: true });
  writeFileSync(common.transcript_path, `${JSON.stringify({ sessionId: id, type: "user" })}\n`);

  let lastFired = 0;
  /** @type {(event: string, fields: object) => Promise<number>} */
  const fire = async (event, fields) => {
    lastFired = Date.now();
    const payload = JSON.stringify({ ...common, hook_event_name: event, ...fields });
    return (await run([CLI, "hook", "claude"], tool.env, payload)).ms;
  };
  await fire("SessionStart", { source: "startup" });
  await fire("UserPromptSubmit", { prompt: "Run the tests" });
  const call = { tool_name: "Bash", tool_input: { command: "npm test" } };
  const series = await interleave(rounds.cheap, {
    ...nodeFloor(),
    before: () => fire("PreToolUse", call),
    after: () => fire("PostToolUse", { ...call, tool_response: { stdout: "ok\n".repeat(500) } }),
    [WRITE]: bareHook(tool),
    [READS]: bareList(tool, JOBS),
    status: timed([CLI, "status"], tool.env, (text) => text.includes("1 working") && text.includes(`${JOBS} running`)),
  });
  // A hook exits with 0 whatever happens.
  const { quietSince } = JSON.parse(await tool.cli("show", id, "--json"));
  if (!(Date.parse(quietSince) >= lastFired - 5)) throw new Error("the last hook's event was not stored");

  const shared = { unit: "ms", series, targets: { [NODE]: 1.6 } };
  return [
    { ...shared, work: "`hook`, before a tool call", subject: "before", also: [WRITE] },
    { ...shared, work: "`hook`, after a tool call", subject: "after" },
    { ...shared, work: `\`status\`, an agent and ${JOBS} jobs`, subject: "status", also: [READS] },
  ];
}
