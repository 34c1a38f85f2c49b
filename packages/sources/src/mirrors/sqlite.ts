import { statSync } from "node:fs";
import type Database from "@lifesign/sqlite";
import { failureOf } from "../files.js";
import { type Unknown, unknown } from "../program.js";

const BUSY_TIMEOUT_MS = 500;

/** Reads another tool's database in one transaction, so that all batches see the same rows. */
export async function readDatabase<T>(path: string, read: (db: Database.Database) => T): Promise<T | Unknown> {
  try {
    // Only stat: closing a descriptor of the file would drop the locks of any connection in this process.
    if (!statSync(path).isFile()) return unknown(`${path} is not a regular file`);
  } catch (error) {
    return failureOf(path, error);
  }
  const { default: Sqlite } = await import("@lifesign/sqlite");
  let db: Database.Database | undefined;
  try {
    db = new Sqlite(path, { readonly: true, fileMustExist: true, timeout: BUSY_TIMEOUT_MS });
    return db.transaction(read)(db);
  } catch (error) {
    if (!(error instanceof Sqlite.SqliteError)) throw error;
    return unknown(`${path} cannot be read (${error.message})`);
  } finally {
    db?.close();
  }
}

/** Empty if there is no such table. */
export function columnsOf(db: Database.Database, table: string): Set<string> {
  return new Set(db.prepare("SELECT name FROM pragma_table_info(?)").pluck().all(table) as string[]);
}
