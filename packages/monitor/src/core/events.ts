import type { EventRecord, Json } from "@lifesign/store";
import type { Parts } from "./parts.js";
import { isoTime } from "./time.js";

/** One change in the history. Times, those in `data` included, are ISO 8601. */
export interface SessionEvent {
  cursor: number;
  /** When the change was noticed. */
  at: string;
  /** `created`, `state`, `activity`, `health`, `queue`, `watch`, `ended`, `acknowledged`, `renamed` or `removed`. */
  type: string;
  sessionId: string;
  /** Null if the session has none, or has been removed. */
  name: string | null;
  data: Record<string, Json>;
}

export interface EventQuery {
  /** A cursor. One beyond the latest comes from before a repair, so the history starts over. */
  after?: number;
  sessionId?: string;
  limit?: number;
}

const TIMES = ["since", "endedAt", "noticedAt"];

function withIsoTimes({ data }: EventRecord): SessionEvent["data"] {
  const fields = Object.entries(data ?? {});
  return Object.fromEntries(
    fields.map(([key, value]) => [key, TIMES.includes(key) && typeof value === "number" ? isoTime(value) : value]),
  );
}

export function readEvents({ store }: Parts<"store">, query: EventQuery = {}): SessionEvent[] {
  const startsOver = (query.after ?? 0) > store.events.latestCursor();
  const records = store.events.list(startsOver ? { ...query, after: 0 } : query);
  const ids = new Set(records.map(({ sessionId }) => sessionId));
  const names = new Map([...ids].map((id) => [id, store.sessions.get(id)?.name]));
  return records.map((record) => {
    const { cursor, at, type, sessionId } = record;
    return { cursor, at: isoTime(at), type, sessionId, name: names.get(sessionId) ?? null, data: withIsoTimes(record) };
  });
}
