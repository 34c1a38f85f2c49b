import type { FigureList, RowList, Session } from "@lifesign/client";
import { type Row, toRows } from "@lifesign/format";

export type Figures = FigureList["figures"][string];

export type ListRow = Row<Session & { figures?: Figures }>;

/** Nests the daemon's rows, and gives each its figures. */
export function toListRows(listed: RowList["rows"], figures: FigureList["figures"]): ListRow[] {
  const withAttempts = ({ session, attempts, owned }: Row<RowList["rows"][number]>): ListRow => ({
    session: { ...session, figures: figures[session.id] },
    attempts: [...session.attempts, ...attempts],
    owned: owned.map(withAttempts),
  });
  return toRows(listed, { sorted: true }).map(withAttempts);
}
