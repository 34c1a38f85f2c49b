import { spawn } from "node:child_process";
import { appendFileSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { newConversation } from "../claude.js";
import { Job } from "../job.js";
import { startOf } from "../processes.js";
import { interleave, NODE, nodeFloor, timed } from "../sampling.js";
import { MB } from "../text.js";
import { CLI, openLifesign } from "../tools/lifesign.js";

/** @import { Row } from "../types.js" */

const AGENTS = 10;
const ANSWER = "x".repeat(4_000);

/** Appends answers that each have tokens to count. @type {(fields: ReturnType<typeof newConversation>, megabytes: number) => void} */
function fillTranscript({ session_id: sessionId, transcript_path: path, cwd }, megabytes) {
  const usage = { input_tokens: 10, output_tokens: 1000 };
  for (let bytes = 0, count = 0; bytes < megabytes * MB; count++) {
    const message = {
      id: `msg_${sessionId}_${count}`,
      model: "claude-sonnet-4-5",
      usage,
      content: [{ type: "text", text: ANSWER }],
    };
    const line = `${JSON.stringify({ type: "assistant", sessionId, cwd, timestamp: new Date().toISOString(), message })}\n`;
    appendFileSync(path, line);
    bytes += line.length;
  }
}

/** A home with agents that have no hooks, and so must be found: each is a process with a status file. @param {number} megabytes */
function withAgents(megabytes) {
  const tool = openLifesign();
  const folder = join(tool.env.HOME ?? "", ".claude");
  mkdirSync(join(folder, "sessions"), { recursive: true });
  symlinkSync("/bin/sleep", join(folder, "claude"));
  for (let made = 0; made < AGENTS; made++) {
    const conversation = newConversation(tool.env);
    fillTranscript(conversation, megabytes / AGENTS);
    const { pid } = spawn(join(folder, "claude"), ["3600"], { env: tool.env, stdio: "ignore" });
    const now = Date.now();
    const status = {
      pid,
      sessionId: conversation.session_id,
      cwd: conversation.cwd,
      startedAt: now,
      status: "busy",
      statusUpdatedAt: now,
    };
    writeFileSync(join(folder, "sessions", `${pid}.json`), JSON.stringify({ ...status, procStart: startOf(pid ?? 0) }));
  }
  return tool;
}

/** @type {Row} */
export async function agents({ megabytes, rounds }) {
  const [large, small, none] = [
    withAgents(megabytes.transcripts),
    withAgents(megabytes.transcripts / 1000),
    openLifesign(),
  ];
  const smaller = "a thousandth of the transcripts";
  const allWork = (/** @type {string} */ text) => text.includes(`${AGENTS} working`);
  const allCounted = (/** @type {string} */ text) => text.split('"cacheRead"').length > AGENTS;
  const setting = `${AGENTS} agents with ${megabytes.transcripts.toLocaleString("en")} MB of transcripts`;
  const { file } = new Job("exit 0");
  /** @type {(args: string[], isRight: (text: string) => boolean, other?: typeof small, name?: string) => ReturnType<typeof interleave>} */
  const compare = (args, isRight, other = small, name = smaller) =>
    interleave(rounds.medium, {
      ...nodeFloor(),
      lifesign: timed([CLI, ...args], large.env, isRight),
      [name]: timed([CLI, ...args], other.env, isRight),
    });
  const status = await compare(["status"], allWork);
  const wide = await compare(["ls", "--wide", "--json"], allCounted);
  const run = await compare(["run", "--", file], Boolean, none, "no agents");
  return [
    { work: `\`status\`, ${setting}`, unit: "ms", series: status, targets: { [smaller]: 1.2, [NODE]: null } },
    { work: "`ls --wide` there, once the tokens are counted", unit: "ms", series: wide, targets: { [smaller]: 1.2 } },
    { work: "`run` there", unit: "ms", series: run, targets: { "no agents": 1.2 } },
  ];
}
