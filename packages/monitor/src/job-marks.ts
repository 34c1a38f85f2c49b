import { readdirSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Context } from "./context.js";
import { isSystemError } from "./errors.js";

// What bears on a job's result must outlive the database, so it is kept in the job's own folder.
// A mark is an empty file, which even a full disk usually has room for. Its time is the file's.
const PREFIX = "mark-";

/** Someone asked for a stop, so the restart policy no longer applies, however the job ends. */
export const STOP_ASKED = "stop-asked";

/** The stop is because the session that owns the job has ended. */
export const OWNER_ENDED = "owner-ended";

/** A job is worth signalling even when that cannot be noted, so a failure is passed over. */
export function setMark({ supervisor }: Context, id: string, name: string, set = true): void {
  const path = join(supervisor.directory, id, PREFIX + name);
  try {
    if (!set) rmSync(path, { force: true });
    else {
      writeFileSync(path, "", { mode: 0o600 });
      utimesSync(path, new Date(), new Date());
    }
  } catch (error) {
    if (!isSystemError(error)) throw error;
  }
}

/** Each mark of a job, with when it was last set. */
export function marksOf({ supervisor }: Context, id: string): Map<string, number> {
  const folder = join(supervisor.directory, id);
  try {
    const names = readdirSync(folder).filter((name) => name.startsWith(PREFIX));
    return new Map(names.map((name) => [name.slice(PREFIX.length), statSync(join(folder, name)).mtimeMs]));
  } catch (error) {
    if (isSystemError(error)) return new Map();
    throw error;
  }
}
