import type { IBufferCell } from "@xterm/headless";

/** `base` is 30 for the text's colour, and 40 for the background's. */
function colour(base: number, value: number, rgb: boolean): string {
  if (rgb) return `;${base + 8};2;${value >> 16};${(value >> 8) & 0xff};${value & 0xff}`;
  if (value < 8) return `;${base + value}`;
  return value < 16 ? `;${base + 60 + value - 8}` : `;${base + 8};5;${value}`;
}

export const PLAIN = "\x1b[0m";

/** The SGR sequence that sets all of a cell's colours and attributes. */
export function styleOf(cell: IBufferCell): string {
  if (cell.isAttributeDefault()) return PLAIN;
  const parameters = [
    cell.isBold() && ";1",
    cell.isDim() && ";2",
    cell.isItalic() && ";3",
    cell.isUnderline() && ";4",
    cell.isBlink() && ";5",
    cell.isInverse() && ";7",
    cell.isInvisible() && ";8",
    cell.isStrikethrough() && ";9",
    cell.isOverline() && ";53",
    !cell.isFgDefault() && colour(30, cell.getFgColor(), cell.isFgRGB()),
    !cell.isBgDefault() && colour(40, cell.getBgColor(), cell.isBgRGB()),
  ];
  return `\x1b[0${parameters.filter(Boolean).join("")}m`;
}
