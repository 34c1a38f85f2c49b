import { basename, join } from "node:path";
import { asId } from "../conversation-id.js";
import { type Fields, fieldsOf, readHeadOrTail } from "../json-lines.js";
import { anyName, findFiles } from "../usage/find-files.js";
import { usageInLines } from "../usage/json-lines-store.js";
import { asCount, asName, type RawCall, type TranscriptNotes } from "../usage/line-format.js";

/** A subagent's rollout names its parent and the root conversation within this many bytes. */
const HEADER_BYTES = 2048;

async function rollouts(home: string, id?: string): Promise<string[]> {
  const isRollout = (name: string) => /^rollout-.*\.jsonl(\.zst)?$/.test(name);
  const find = (folder: string) => findFiles(join(home, folder), [anyName, anyName, anyName], isRollout);
  const all = [...(await find("sessions")), ...(await find("archived_sessions"))];
  if (!id) return all;
  const own = all.find((path) => basename(path).includes(`-${id}.jsonl`));
  // Names begin with the day, and a subagent starts after its parent.
  const later = own ? all.filter((path) => basename(path) >= basename(own).slice(0, "rollout-2026-01-31".length)) : [];
  return later.filter((path) => path === own || readHeadOrTail(path, "head", HEADER_BYTES)?.text.includes(id));
}

/** OpenAI's count of input includes the cached tokens. */
function countsOf(usage: Fields): RawCall {
  const cacheRead = asCount(usage.cached_input_tokens);
  const cacheWrite = asCount(usage.cache_write_input_tokens);
  const input = asCount(usage.input_tokens) - cacheRead - cacheWrite;
  return { input, output: usage.output_tokens, cacheRead, cacheWrite };
}

/** Older releases only have this event. It comes again, with the same total, whenever the rate limits change. */
function callInTokenCount({ info }: Fields, notes: TranscriptNotes): RawCall | undefined {
  const total = asCount(fieldsOf(fieldsOf(info).total_token_usage).total_tokens);
  if (notes.hasRecords || total === 0 || total === notes.total) return undefined;
  notes.total = total;
  // A fork copies its parent's lines, with their turn ids.
  return { id: `${notes.turn ?? notes.thread} ${total}`, ...countsOf(fieldsOf(fieldsOf(info).last_token_usage)) };
}

export const codexUsage = usageInLines({
  files: rollouts,
  marks: ['"token_', '"turn_context"', '"session_meta"'],
  notesOn: (path) => ({ conversationId: asId(/-([\da-f-]{36})\.jsonl/.exec(basename(path))?.[1]) }),
  callIn({ type, timestamp: at, payload: given }, notes) {
    const payload = fieldsOf(given);
    if (type === "session_meta" && !notes.thread) {
      const parent = asId(payload.parent_thread_id);
      notes.thread = asId(payload.id);
      notes.conversationId = asId(payload.session_id) ?? parent ?? asId(payload.id) ?? notes.conversationId;
      notes.aside = parent !== undefined;
      notes.cwd = asName(payload.cwd);
    }
    if (type === "turn_context") {
      notes.model = asName(payload.model);
      notes.turn = asName(payload.turn_id);
    }
    if (type === "token_usage_record") {
      notes.hasRecords = true;
      const id = `${payload.turn_id} ${payload.response_id} ${fieldsOf(payload.thread_token_usage).total_tokens}`;
      return { id, at, model: payload.model, ...countsOf(fieldsOf(payload.usage)) };
    }
    const call = type === "event_msg" && payload.type === "token_count" && callInTokenCount(payload, notes);
    return call ? { ...call, at } : undefined;
  },
});
