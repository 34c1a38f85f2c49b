import truncate from "cli-truncate";
import stringWidth from "string-width";

/** One column each: printable ASCII, and the two marks that the tables add. */
const PLAIN = /^[\x20-\x7e…└]*$/;

// Both libraries are used only for text that needs them, because their Unicode tables take longer than a listing.

/** How many columns of a terminal the text takes. */
export function widthOf(text: string): number {
  return PLAIN.test(text) ? text.length : stringWidth(text);
}

export function cutToWidth(text: string, width: number): string {
  if (widthOf(text) <= width) return text;
  if (PLAIN.test(text)) return width > 0 ? `${text.slice(0, width - 1)}…` : "";
  let cut = text;
  // cli-truncate overshoots when the cut falls inside a wide character.
  for (let limit = width; widthOf(cut) > width; limit--) cut = limit > 0 ? truncate(text, limit) : "";
  return cut;
}
