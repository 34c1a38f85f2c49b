import { assess } from "../core/assess.js";
import { MonitorError } from "../core/errors.js";
import type { AssessParts } from "../core/parts.js";

const MAX_KEY_BYTES = 4096;

/**
 * Assesses the key's holder, which frees the key if it has ended unnoticed, and refuses if it has not. Of two callers that
 * pass this at once, the store refuses the second.
 */
export async function requireFreeKey(parts: AssessParts, key: string | undefined): Promise<void> {
  if (key === undefined) return;
  if (typeof key !== "string" || !key.trim() || Buffer.byteLength(key) > MAX_KEY_BYTES) {
    throw new MonitorError("INVALID_OPTION", `A key must be text of 1 to ${MAX_KEY_BYTES} bytes, and not blank.`);
  }
  const seen = await assess(parts, parts.store.sessions.list({ live: true, key }), { mustSave: true });
  const holder = seen.find(({ record }) => !record.ending);
  if (!holder) return;
  const { id } = holder.record;
  const { state, reason } = holder.verdict;
  const advice = state === "unknown" ? `${reason} If it has ended, remove it by force.` : "Wait for it, or stop it.";
  throw new MonitorError("KEY_HELD", `Session ${id} (${state}) holds the key ${JSON.stringify(key)}. ${advice}`);
}
