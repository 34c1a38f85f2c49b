// What bears on a job's result must outlive the database, so it is kept in the job's own folder.
// A mark is an empty file, which even a full disk usually has room for. Its name is the fact, and its mtime the time.
import { readdirSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { unlessSystemError } from "@lifesign/internal/system-error";
import type { Parts } from "../../core/parts.js";

const PREFIX = "mark-";

/** A job is worth stopping or signalling even when that cannot be noted, so a failure is ignored. */
export function setMark({ supervisor }: Parts<"supervisor">, id: string, name: string): void {
  const path = join(supervisor.directory, id, PREFIX + name);
  unlessSystemError(() => {
    writeFileSync(path, "", { mode: 0o600 });
    utimesSync(path, new Date(), new Date());
  });
}

export function clearMark({ supervisor }: Parts<"supervisor">, id: string, name: string): void {
  unlessSystemError(() => rmSync(join(supervisor.directory, id, PREFIX + name), { force: true }));
}

/** Each mark of a job, with when it was last set. */
export function marksOf({ supervisor }: Parts<"supervisor">, id: string): Map<string, number> {
  const folder = join(supervisor.directory, id);
  const entryOf = (name: string) => [name.slice(PREFIX.length), statSync(join(folder, name)).mtimeMs] as const;
  const isMark = (name: string) => name.startsWith(PREFIX);
  return new Map(unlessSystemError(() => readdirSync(folder).filter(isMark).map(entryOf)));
}
