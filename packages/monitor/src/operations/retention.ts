import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DEFAULT_RETENTION, type RetentionPolicy, type SessionRecord } from "@lifesign/store";
import type { Scope } from "@lifesign/supervisor";
import { loadConfig } from "../core/config.js";
import { wasDeletedByAgent } from "../core/conversations.js";
import type { Parts } from "../core/parts.js";

const EVERY_MS = 60_000;
/** A crash loop can leave many logs in a minute, so this much output of ended jobs brings the next turn forward. */
const EVERY_BYTES = 1024 * 1024;

/** The monitor's own option, then config.toml, then the defaults. */
export async function retentionOf(parts: Parts<"home" | "retention">): Promise<RetentionPolicy> {
  const { retention: file } = await loadConfig(parts.home);
  return {
    maxAgeMs: parts.retention.maxAgeMs ?? file.maxAge ?? DEFAULT_RETENTION.maxAgeMs,
    maxCount: parts.retention.maxCount ?? file.maxCount ?? DEFAULT_RETENTION.maxCount,
    maxBytes: parts.retention.maxBytes ?? file.maxSize ?? DEFAULT_RETENTION.maxBytes,
  };
}

/** Ended sessions past the limits, and those of the newest `agents` whose agent has deleted their conversation. */
export async function expiredSessions(
  parts: Parts<"home" | "retention" | "store">,
  scope: Scope,
  agents?: number,
): Promise<SessionRecord[]> {
  const { sessions } = parts.store;
  const expired = new Map(sessions.expired(await retentionOf(parts), scope).map((record) => [record.id, record]));
  for (const record of sessions.list({ ...scope, kind: "agent", live: false, limit: agents })) {
    if (!expired.has(record.id) && (await wasDeletedByAgent(record))) expired.set(record.id, record);
  }
  return [...expired.values()];
}

/** True once a minute for a state folder, whichever process asks, and sooner if ended jobs have left much output. */
export function takeRetentionTurn({ home, store }: Parts<"home" | "store">): boolean {
  const stamp = join(home, "retention.stamp");
  const last = statSync(stamp, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  if (Math.abs(Date.now() - last) < EVERY_MS && store.sessions.logBytesSince(last) < EVERY_BYTES) return false;
  writeFileSync(stamp, "", { mode: 0o600 });
  return true;
}
