import { flattenRows, isFoldable, matchesRow, needsAttention, type RowFilter, toRows } from "@lifesign/format";
import type { Session } from "@lifesign/monitor";
import type { Entry } from "./state.js";

/**
 * The lines of the list. Nothing is folded here, so what would be goes to the end. The jobs of an agent that needs
 * a person follow all that needs one, or they would push the next such agent off the screen.
 */
export function entriesOf(sessions: readonly Session[], filter: RowFilter): Entry[] {
  const rows = toRows(sessions.filter((session) => matchesRow(session, filter)));
  const needed = rows.filter(({ session }) => needsAttention(session));
  const rest = flattenRows(rows.flatMap((row) => (needsAttention(row.session) ? row.owned : row)));
  return [
    ...needed.map((row) => ({ row, depth: 0 })),
    ...rest.filter(({ row }) => !isFoldable(row)),
    ...rest.filter(({ row }) => isFoldable(row)).map(({ row }) => ({ row, depth: 0 })),
  ];
}

/** Where a session is among the entries, also if a later attempt now stands for it. -1 if it is gone. */
export function indexOfSession(entries: readonly Entry[], id: string | undefined): number {
  return entries.findIndex(({ row }) => row.session.id === id || row.attempts.some((attempt) => attempt.id === id));
}
