import type { NewEvent, SessionChanges, SessionRecord } from "@lifesign/store";
import { isUnwritable } from "./errors.js";
import type { Parts } from "./parts.js";

type Change = (record: SessionRecord) => SessionChanges;

interface UpdateOptions {
  busyTimeoutMs?: number;
  event?: NewEvent;
}

/** Changes a record as it is stored now, under the write lock. Undefined if it is gone. */
export function updateSession(
  { store }: Parts<"store">,
  id: string,
  change: Change,
  { event, ...wait }: UpdateOptions = {},
): SessionRecord | undefined {
  return store.transaction(() => {
    const record = store.sessions.get(id);
    return record && store.sessions.update(id, record.revision, change(record), event);
  }, wait);
}

/** The same for a change that can be done without. Undefined also if the store is locked, full or read-only. */
export function updateIfWritable(
  parts: Parts<"store">,
  id: string,
  change: Change,
  options?: UpdateOptions,
): SessionRecord | undefined {
  try {
    return updateSession(parts, id, change, options);
  } catch (error) {
    if (isUnwritable(error)) return undefined;
    throw error;
  }
}
