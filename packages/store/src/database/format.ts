import type { Database } from "@lifesign/sqlite";
import { fileError } from "../errors.js";
import { MIGRATIONS } from "./migrations.js";

/** "LfSg" */
const APPLICATION_ID = 0x4c665367;
export const FORMAT = MIGRATIONS.length;

export function refuseNewer(path: string, format: number): void {
  if (format > FORMAT)
    throw fileError("STORE_TOO_NEW", path, `its format is ${format}; this one reads up to ${FORMAT}`);
}

/** The format of a database that is ours, or 0 for a blank one. Only reads. */
export function readFormat(db: Database, path: string): number {
  // One transaction, or a concurrent migration could land between the reads and make the file look foreign.
  return db.transaction(() => {
    const owner = db.pragma("application_id", { simple: true });
    const format = db.pragma("user_version", { simple: true }) as number;
    if (owner === APPLICATION_ID) {
      refuseNewer(path, format);
      if (format < 1) throw fileError("STORE_DAMAGED", path, `its format is ${format}`);
      return format;
    }
    if (owner === 0 && format === 0 && !db.prepare("SELECT 1 FROM sqlite_schema").get()) return 0;
    throw fileError("STORE_FOREIGN", path, `its application id is ${owner}`);
  })();
}

/** SQLite pads a partial last page with zeros, and would read on. */
export function refusePartialPage(db: Database, path: string, size: number): void {
  const pageSize = db.pragma("page_size", { simple: true }) as number;
  if (size % pageSize !== 0) throw fileError("STORE_DAMAGED", path, "it ends in the middle of a page");
}

export function migrate(db: Database, path: string): void {
  db.transaction(() => {
    // Read again under the lock: another process may have got there first.
    const format = readFormat(db, path);
    if (format === FORMAT) return;
    for (const migration of MIGRATIONS.slice(format)) db.exec(migration);
    db.exec(`PRAGMA application_id = ${APPLICATION_ID}; PRAGMA user_version = ${FORMAT}`);
  }).immediate();
}
