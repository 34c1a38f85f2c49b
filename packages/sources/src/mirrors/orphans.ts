import type { Existence } from "./mirrors.js";

/** A record of yours that may stand for a session in the store that was checked. */
export interface MirroredRecord {
  /** The session's id in that store. */
  id: string;
  /** Your app made it. It is never an orphan, whatever it descends from. */
  owned?: boolean;
}

export interface OrphanDecision<T> {
  /** Proven gone from their store. */
  remove: T[];
  /** Proven gone too, but so many that the store may have been replaced. `force` moves them to `remove`. */
  held: T[];
  /** A clause on why records that might be orphans are kept. */
  warning: string | null;
}

/** A mirror with fewer sessions than this may lose most of them at once without being held back. */
const LARGE_MIRROR = 10;

/** Which of one store's mirrored records to remove. Pure. Only an id that the check names as absent can go. */
export function decideOrphans<T extends MirroredRecord>(
  records: readonly T[],
  existence: Existence,
  { force = false }: { force?: boolean } = {},
): OrphanDecision<T> {
  if (existence.verdict !== "checked") return { remove: [], held: [], warning: existence.detail };
  const mirrored = records.filter(({ owned }) => !owned);
  const absent = new Set(existence.absent);
  const orphans = mirrored.filter(({ id }) => absent.has(id.trim()));
  if (force || mirrored.length < LARGE_MIRROR || 2 * orphans.length <= mirrored.length) {
    return { remove: orphans, held: [], warning: null };
  }
  const warning = `${orphans.length} of ${mirrored.length} mirrored sessions are gone, so it may have been replaced`;
  return { remove: [], held: orphans, warning };
}
