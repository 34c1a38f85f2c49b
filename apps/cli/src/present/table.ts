import { type Colour, paint, visible } from "./text.js";
import { cutToWidth, widthOf } from "./width.js";

export interface Column<Row> {
  title: string;
  text(row: Row): string;
  colour?(row: Row): Colour | undefined;
  /** The width that it may be cut to. Without one it is never cut. */
  least?: number;
  /** The width that it is cut to even where there is room. */
  most?: number;
  /** Left out when all its cells are empty, or when the terminal is too narrow. The last such column goes first. */
  optional?: boolean;
  /** Optional columns of less worth go first, wherever they stand. The default is 0. */
  worth?: number;
}

const GAP = 2;

/** One line for each row, under a header, none wider than `width`. */
export function renderTable<Row>(columns: readonly Column<Row>[], rows: readonly Row[], width: number): string[] {
  const measured = columns.map((column) => {
    const most = column.most ?? Number.POSITIVE_INFINITY;
    // Cut roughly first: a command can be megabytes long, and measuring is slow.
    const cells = [column.title, ...rows.map((row) => cutToWidth(visible(column.text(row).slice(0, most * 16)), most))];
    const natural = cells.reduce((widest, cell) => Math.max(widest, widthOf(cell)), 0);
    return { column, cells, width: natural, least: Math.min(column.least ?? natural, natural) };
  });
  const shown = measured.filter(({ column, cells }) => !column.optional || cells.slice(1).some(Boolean));
  const total = (key: "width" | "least") => shown.reduce((sum, entry) => sum + entry[key] + GAP, -GAP);

  while (total("least") > width && shown.some(({ column }) => column.optional)) {
    const worths = shown.map(({ column }) => (column.optional ? (column.worth ?? 0) : Number.POSITIVE_INFINITY));
    shown.splice(worths.lastIndexOf(Math.min(...worths)), 1);
  }
  // A last column that would be cut below its least says nothing.
  if (total("least") > width && shown.length > 1 && shown.at(-1)?.column.least) shown.pop();
  while (total("width") > Math.max(width, total("least"))) {
    shown.reduce((a, b) => (b.width - b.least >= a.width - a.least ? b : a)).width--;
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
