import { asId } from "../conversation-id.js";
import { epochMs } from "../payload.js";
import { asCount, asName, type RawCall, type TranscriptNotes } from "./line-format.js";
import type { ModelCall } from "./types.js";

/** Undefined for a record that used no tokens, as agents write for an error, or that belongs to no conversation. */
export function toModelCall(raw: RawCall, notes: TranscriptNotes, writtenAt: number): ModelCall | undefined {
  const id = asName(raw.id);
  const conversationId = asId(raw.conversationId) ?? notes.conversationId;
  if (!id || !conversationId) return undefined;
  const call = {
    id,
    conversationId,
    at: epochMs(raw.at) ?? writtenAt,
    model: asName(raw.model) ?? notes.model ?? "unknown",
    cwd: asName(raw.cwd) ?? notes.cwd,
    aside: Boolean(raw.aside || notes.aside),
    input: asCount(raw.input),
    output: asCount(raw.output),
    cacheRead: asCount(raw.cacheRead),
    cacheWrite: asCount(raw.cacheWrite),
    cacheWriteHour: Math.min(asCount(raw.cacheWriteHour), asCount(raw.cacheWrite)),
  };
  return call.input + call.output + call.cacheRead + call.cacheWrite > 0 ? call : undefined;
}
