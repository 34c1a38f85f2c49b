import { type Colour, paint, visible } from "./text.js";
import { cutToWidth, widthOf } from "./width.js";

export interface Column<Row> {
  title: string;
  text(row: Row): string;
  colour?(row: Row): Colour | undefined;
  /** The width that it may be cut to. Without one it is never cut. */
  least?: number;
  /** The width that it keeps before any column of less worth gets room. The default is `least`. */
  wanted?: number;
  /** The width that it is cut to even where there is room. */
  most?: number;
  /** Left out when all its cells are empty or a dash, or when there is no room left for it. */
  optional?: boolean;
  /** Optional columns get room in order of worth, and then from the left. The default is 0. */
  worth?: number;
}

const GAP = 2;
/** A column of this worth gets room even if others must then be cut below what they want. */
const ESSENTIAL = 3;

/** One line for each row, under a header, none wider than `width`. */
export function renderTable<Row>(columns: readonly Column<Row>[], rows: readonly Row[], width: number): string[] {
  const measured = columns.map((column) => {
    const most = column.most ?? Number.POSITIVE_INFINITY;
    // Cut roughly first: a command can be megabytes long, and measuring is slow.
    const cells = [column.title, ...rows.map((row) => cutToWidth(visible(column.text(row).slice(0, most * 16)), most))];
    const natural = cells.reduce((widest, cell) => Math.max(widest, widthOf(cell)), 0);
    const least = Math.min(column.least ?? natural, natural);
    return { column, cells, width: natural, least, wanted: Math.min(column.wanted ?? least, natural) };
  });
  const kept = new Set(measured.filter(({ column }) => !column.optional));
  const total = (key: "width" | "least" | "wanted") => [...kept].reduce((sum, entry) => sum + entry[key] + GAP, -GAP);
  const hasContent = (cell: string) => cell !== "" && cell !== "-";
  const candidates = measured.filter(({ column, cells }) => column.optional && cells.slice(1).some(hasContent));
  for (const entry of candidates.sort((a, b) => (b.column.worth ?? 0) - (a.column.worth ?? 0))) {
    const taken = total((entry.column.worth ?? 0) >= ESSENTIAL ? "least" : "wanted");
    if (taken + GAP + entry.least <= width) kept.add(entry);
  }
  const shown = measured.filter((entry) => kept.has(entry));

  // The column with the most to spare gives up a character at a time: first down to what each wants, then to its least.
  for (const floor of ["wanted", "least"] as const) {
    while (total("width") > Math.max(width, total(floor)))
      shown.reduce((a, b) => (b.width - b[floor] >= a.width - a[floor] ? b : a)).width--;
  }

  return [undefined, ...rows].map((row, line) => {
    const cells = shown.map(({ column, cells, width }) => {
      const text = cutToWidth(cells[line] ?? "", width);
      return paint(text, row === undefined ? "bold" : column.colour?.(row)) + " ".repeat(width - widthOf(text));
    });
    const text = cells.join(" ".repeat(GAP)).trimEnd();
    return total("width") > width ? cutToWidth(text, width) : text;
  });
}
