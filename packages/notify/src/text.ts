import type { Notification } from "./notification.js";

/** Controls, marks that reorder text, and halves of surrogate pairs, which are not valid UTF-8. */
const UNPRINTABLE = /(?![\n\t])[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu;
const MAX_TITLE = 200;

/** A service's limit, and how much of it a piece of text uses once it is escaped and encoded. */
export interface SizeLimit {
  limit: number;
  size(text: string): number;
}

export const characters = (limit: number): SizeLimit => ({ limit, size: (text) => text.length });

const printable = (text: string) => text.replace(UNPRINTABLE, "\ufffd");

/** Cuts between code points. Escaping comes afterwards, so no escape is cut in two. */
function clip(text: string, { limit, size }: SizeLimit): string {
  if (size(text) <= limit) return text;
  let kept = "";
  let used = size("…");
  for (const char of text) {
    used += size(char);
    if (used > limit) break;
    kept += char;
  }
  return `${kept}…`;
}

export function oneLine(text: string): string {
  return clip(printable(text.replace(/\s+/g, " ").trim()), characters(MAX_TITLE));
}

/** The title on one line. It is never empty, as several services refuse that. */
export const titleOf = ({ title }: Notification) => oneLine(title) || "Notification";

/** The text, then as many of the last lines as fit. A line of dots stands for those that do not. */
export function bodyOf({ text, lines = [] }: Notification, sizeLimit: SizeLimit): string {
  const head = clip(printable(text.trim()), sizeLimit);
  let left = sizeLimit.limit - sizeLimit.size(`${head}\n\n…\n`);
  const kept: string[] = [];
  for (const line of lines.map(printable).reverse()) {
    const fitted =
      kept.length === 0 && left > 20 ? clip(line, { ...sizeLimit, limit: left - sizeLimit.size("\n") }) : line;
    left -= sizeLimit.size(`${fitted}\n`);
    if (left < 0) break;
    kept.unshift(fitted);
  }
  if (kept.length > 0 && kept.length < lines.length) kept.unshift("…");
  return [head, kept.join("\n")].filter(Boolean).join("\n\n");
}

export function escapeMarkup(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}
