import type { Store } from "@lifesign/store";
import type { LostSession } from "./backend.js";
import { noteLostDatabase } from "./lost-database.js";
import type { Parts } from "./parts.js";
import { relinkAttempts } from "./relink-attempts.js";

/** The sessions that have files and no record in this store. */
export function findLostSessions({ backends }: Parts<"backends">, store: Store): LostSession[] {
  return backends.all.flatMap((backend) => backend.findLost?.(store) ?? []);
}

/** Gives a record to each session that has files and none. Returns their ids. */
export function rebuildRecords(parts: Parts<"home" | "backends">, store: Store): string[] {
  noteLostDatabase(parts, store);
  const lost = findLostSessions(parts, store);
  if (lost.length === 0) return [];
  // Only under the write lock can a lost record be told from one that is about to be stored.
  return store.transaction(() => {
    const rebuilt = lost.filter(({ id, restore }) => !store.sessions.get(id) && restore()).map(({ id }) => id);
    relinkAttempts({ store }, new Set(rebuilt));
    return rebuilt;
  });
}
