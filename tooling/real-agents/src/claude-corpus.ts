import { appendFileSync, mkdirSync } from "node:fs";
import { dirname, join } from "node:path";

const MODELS = ["claude-opus-4-5-20251101", "claude-sonnet-4-6", "claude-haiku-4-5-20251001"];
const CONVERSATIONS = 20;
const ANSWERS = 100;

/**
 * Writes made-up transcripts in Claude Code's format, with what makes counting hard: a line for each block of a message,
 * output that grows from line to line, forks that copy their parent, subagents, and cache writes for an hour.
 */
export function writeClaudeCorpus(home: string): void {
  let seed = 1;
  const random = (below: number) => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed % below;
  };
  const append = (name: string, entry: object) => {
    const file = join(home, ".claude/projects/shop", name);
    mkdirSync(dirname(file), { recursive: true });
    appendFileSync(file, `${JSON.stringify(entry)}\n`);
  };
  for (let index = 0; index < CONVERSATIONS * ANSWERS; index++) {
    const conversation = Math.floor(index / ANSWERS);
    const sessionId = `session-${conversation}`;
    const isSidechain = random(5) === 0;
    const [short, long, output] = [random(3_000), random(3_000), 1 + random(2_000)];
    const usage = {
      input_tokens: random(500),
      cache_read_input_tokens: random(150_000),
      cache_creation_input_tokens: short + long,
      cache_creation: { ephemeral_5m_input_tokens: short, ephemeral_1h_input_tokens: long },
    };
    const message = { id: `msg_${index}`, role: "assistant", model: MODELS[random(MODELS.length)] };
    const timestamp = new Date(Date.UTC(2026, 5, 1) + index * 600_000).toISOString();
    for (const output_tokens of [1, output, output].slice(random(3))) {
      const entry = {
        type: "assistant",
        sessionId,
        isSidechain,
        timestamp,
        requestId: `req_${index}`,
        message: { ...message, usage: { ...usage, output_tokens } },
      };
      append(isSidechain ? `${sessionId}/subagents/agent-a.jsonl` : `${sessionId}.jsonl`, entry);
      if (conversation % 4 === 0 && !isSidechain)
        append(`fork-${conversation}.jsonl`, { ...entry, sessionId: `fork-${conversation}` });
    }
  }
}
