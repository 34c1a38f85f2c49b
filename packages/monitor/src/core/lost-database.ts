// Agents and tracked sessions have no files to be rebuilt from, so they go with the database. Two empty files beside
// it let lifesign say so: one shows that it has held such sessions, and the other when it was found to be lost.
import { existsSync, renameSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { unlessSystemError } from "@lifesign/internal/system-error";
import type { Store } from "@lifesign/store";
import type { Parts } from "./parts.js";
import { isoTime } from "./time.js";

const WARN_FOR_MS = 86_400_000;

const watchingStamp = (home: string) => join(home, "watching.stamp");
const lostStamp = (home: string) => join(home, "database-lost.stamp");

/** Call this after a record that cannot be rebuilt has been written. */
export function noteUnrebuildableRecord({ home }: Parts<"home">): void {
  const stamp = watchingStamp(home);
  if (!existsSync(stamp)) unlessSystemError(() => writeFileSync(stamp, "", { mode: 0o600 }));
}

const isLossUnnoted = (home: string, store: Store) =>
  existsSync(watchingStamp(home)) && store.events.latestCursor() === 0;

/** Notes the loss if this database is a new one in the place of one that held such records. */
export function noteLostDatabase({ home }: Parts<"home">, store: Store): void {
  if (store.readOnly || !isLossUnnoted(home, store)) return;
  // Checked again under the write lock, since the first such record may be just about to be committed.
  store.transaction(() => {
    if (!isLossUnnoted(home, store)) return;
    unlessSystemError(() => {
      utimesSync(watchingStamp(home), new Date(), new Date());
      renameSync(watchingStamp(home), lostStamp(home));
    });
  });
}

/** Says what was dropped, for a day after the loss was noticed. */
export function lostDatabaseWarning(parts: Parts<"home" | "store">): string | undefined {
  const { home, store } = parts;
  noteLostDatabase(parts, store);
  // A reader that may not write cannot note the loss, but still sees it.
  const unnoted = store.readOnly !== null && isLossUnnoted(home, store);
  const stamp = unlessSystemError(() => statSync(lostStamp(home), { throwIfNoEntry: false }));
  const recent = stamp !== undefined && Date.now() - stamp.mtimeMs < WARN_FOR_MS;
  if (!recent && !unnoted) return undefined;
  const when = recent ? ` before ${isoTime(Math.ceil(stamp.mtimeMs))}` : "";
  return `The database was lost${when}, and with it the records of agents and tracked sessions. An agent returns with its next hook; track or mirror the others again. \`lifesign doctor --repair\` clears this warning.`;
}

export function clearLostDatabaseWarning({ home }: Parts<"home">): void {
  rmSync(lostStamp(home), { force: true });
}
