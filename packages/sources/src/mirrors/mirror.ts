import type { Environment, Unknown } from "../program.js";
import type { Source } from "../source.js";

/** A session in another tool's store. */
export interface MirrorRow {
  id: string;
  title: string | null;
  /** The id by which the tool's users know the session. */
  alias: string | null;
  /** Its latest sign of activity, in epoch milliseconds. */
  activeAt: number | null;
}

/** `windowed` means that only the most recent rows were listed. */
export type MirrorListing = { verdict: "listed"; rows: MirrorRow[]; windowed?: boolean } | Unknown;

/** Another tool's store, which is only ever read. As a source, a target's `server` is the store and its `name` an id. */
export interface Mirror extends Source {
  /** The tool's own folder. */
  home(env: Environment): string;
  /** The paths of the stores that such a folder should hold, given the folder or one of them. */
  stores(home: string): string[];
  list(store: string): Promise<MirrorListing>;
  /** Those of the ids that the store has. It must read the whole store, and fail rather than miss one. */
  existingIds(store: string, ids: string[]): Promise<Set<string> | Unknown>;
}

/** Implements `existingIds` for a store whose listing is always complete. */
export function existingIdsByList(list: Mirror["list"]): Mirror["existingIds"] {
  return async (store) => {
    const listing = await list(store);
    return listing.verdict === "listed" ? new Set(listing.rows.map(({ id }) => id.trim())) : listing;
  };
}
