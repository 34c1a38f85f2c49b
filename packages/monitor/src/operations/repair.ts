import { StoreError, setAsideDatabase } from "@lifesign/store";
import type { Context } from "../context.js";
import { rebuildRecords } from "../rebuild.js";
import { list } from "./list.js";

export interface RepairReport {
  /** Where a damaged database was moved to. It is never deleted. */
  setAside: string | null;
  /** The jobs whose records were made again from their own files. */
  rebuilt: string[];
}

/** What is wrong with the database's contents. Throws if it cannot be read for any other reason. */
export function findDamage(context: Context): string[] {
  try {
    const store = context.openBareStore();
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
export async function repair(context: Context): Promise<RepairReport> {
  context.requireWritable("repair");
  context.closeStore();
  const setAside = findDamage(context).length > 0 ? setAsideDatabase(context.databasePath) : null;
  const store = context.openBareStore();
  let rebuilt: string[];
  try {
    rebuilt = rebuildRecords(context, store);
  } finally {
    store.close();
  }
  await list(context, {});
  return { setAside, rebuilt };
}
