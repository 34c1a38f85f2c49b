import { isFoldable, needsAttention } from "@lifesign/format";
import type { ListRow } from "./list-row.js";

/** Bounds the page when thousands of sessions are listed. */
export const AT_A_TIME = 100;

/** `queued` are the jobs that wait in a queue. */
const SORTS = ["live", "queued", "ended"] as const;

/** How many rows of each sort a list shows before it is unfolded. */
export type Room = Record<(typeof SORTS)[number], number>;

export const ROOM = {
  project: { live: AT_A_TIME, queued: 2, ended: 5 },
  /** Beneath their owner. */
  owned: { live: AT_A_TIME, queued: 2, ended: 2 },
  /** Beneath an owner that needs a person, where they would push others like it off the screen. */
  ownedByNeeded: { live: 3, queued: 0, ended: 0 },
  /** What a person has asked for. */
  matches: { live: AT_A_TIME, queued: AT_A_TIME, ended: AT_A_TIME },
} satisfies Record<string, Room>;

function sortOf(row: ListRow): keyof Room {
  if (isFoldable(row)) return "ended";
  return row.session.state === "queued" && row.session.queue && !row.session.schedule ? "queued" : "live";
}

/** The rows for which there is no room. One that needs attention is never among them. */
export function overflow(rows: readonly ListRow[], room: Room): ListRow[] {
  const left = { ...room };
  return rows.filter((row) => !needsAttention(row.session) && left[sortOf(row)]-- <= 0);
}

/** "12 queued, 3 ended". */
export function foldedText(folded: readonly ListRow[]): string {
  return SORTS.flatMap((sort) => {
    const count = folded.filter((row) => sortOf(row) === sort).length;
    return count > 0 ? `${count.toLocaleString("en")} ${sort}` : [];
  }).join(", ");
}
