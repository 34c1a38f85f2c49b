import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type NewSession, type SessionRecord, type Store, StoreError } from "@lifesign/store";
import type { Context } from "../context.js";
import { isSystemError } from "../errors.js";
import { writePrivately } from "../private-file.js";

// A job on Nomad has no keeper's files to rebuild its record from, so a copy is kept: at its start, and at its end.

const folderOf = ({ home }: Context) => join(home, "nomad", "jobs");
const pathOf = (context: Context, id: string) => join(folderOf(context), id, "record.json");

export function keepRecord(context: Context, { revision: _, ...record }: SessionRecord): void {
  writePrivately(pathOf(context, record.id), JSON.stringify({ version: 1, record }));
}

function unlessUnreadable<T>(read: () => T[]): T[] {
  try {
    return read();
  } catch (error) {
    if (isSystemError(error) || error instanceof SyntaxError) return [];
    throw error;
  }
}

/** The copies whose records the store lacks. */
export function lostRecords(context: Context, store: Store): NewSession[] {
  const ids = unlessUnreadable(() => readdirSync(folderOf(context))).filter((id) => !store.sessions.get(id));
  return ids.flatMap((id) =>
    unlessUnreadable(() => {
      const kept = JSON.parse(readFileSync(pathOf(context, id), "utf8"));
      return kept?.version === 1 && kept.record?.id === id ? [kept.record] : [];
    }),
  );
}

/** Gives the ids of those that it stored. The store checks each. */
export function restoreRecords(context: Context, store: Store): string[] {
  return lostRecords(context, store).flatMap((record) => {
    try {
      const held = record.key && store.sessions.list({ live: true, key: record.key }).length > 0;
      return store.sessions.create(held ? { ...record, key: null } : record).id;
    } catch (error) {
      if (error instanceof StoreError && error.code.startsWith("INVALID_")) return [];
      throw error;
    }
  });
}
