import type { TerminalSize } from "@lifesign/supervisor";

const MIN_CELLS = 2;
const MAX_CELLS = 1000;

/** The size of a terminal, within what a job's terminal may have. Undefined for a stream that is none, or does not know. */
export function sizeOf({ columns, rows }: { columns?: number; rows?: number }): TerminalSize | undefined {
  const limited = (cells: number) => Math.min(Math.max(cells, MIN_CELLS), MAX_CELLS);
  return columns && rows ? { columns: limited(columns), rows: limited(rows) } : undefined;
}

export const sameSize = (a: TerminalSize, b: TerminalSize) => a.columns === b.columns && a.rows === b.rows;
