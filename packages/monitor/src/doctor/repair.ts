import { StoreError, setAsideDatabase } from "@lifesign/store";
import { clearLostDatabaseWarning } from "../core/lost-database.js";
import type { AssessParts, Parts } from "../core/parts.js";
import { rebuildRecords } from "../core/rebuild.js";
import { list } from "../operations/list.js";

export interface RepairReport {
  /** Where a damaged database was moved to. It is never deleted. */
  setAside: string | null;
  /** The jobs whose records were made again from their own files. */
  rebuilt: string[];
}

/** What is wrong with the database's contents. Throws if it cannot be read for any other reason. */
export function findDamage(parts: Parts<"openBareStore">): string[] {
  try {
    const store = parts.openBareStore();
    try {
      return store.check();
    } finally {
      store.close();
    }
  } catch (error) {
    if (error instanceof StoreError && error.code === "STORE_DAMAGED") return [error.message];
    throw error;
  }
}

/** A database that is merely locked, or newer, is left alone. */
export async function repair(
  parts: AssessParts &
    Parts<"home" | "databasePath" | "policyLock" | "openBareStore" | "closeStore" | "requireWritable">,
): Promise<RepairReport> {
  parts.requireWritable("repair");
  parts.closeStore();
  clearLostDatabaseWarning(parts);
  const setAside = findDamage(parts).length > 0 ? setAsideDatabase(parts.databasePath) : null;
  const store = parts.openBareStore();
  let rebuilt: string[];
  try {
    rebuilt = rebuildRecords(parts, store);
  } finally {
    store.close();
  }
  await list(parts, {});
  return { setAside, rebuilt };
}
