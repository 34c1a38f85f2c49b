import type { NewEvent, SessionChanges, SessionRecord } from "@lifesign/store";
import type { Context } from "./context.js";

/** Changes a record as it is stored now, under the write lock. Undefined if it is gone. */
export function amend(
  { store }: Context,
  id: string,
  change: (record: SessionRecord) => SessionChanges,
  { event, ...wait }: { busyTimeoutMs?: number; event?: NewEvent } = {},
): SessionRecord | undefined {
  return store.transaction(() => {
    const record = store.sessions.get(id);
    return record && store.sessions.update(id, record.revision, change(record), event);
  }, wait);
}
