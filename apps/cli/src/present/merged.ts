// The lines of several sessions, each behind a coloured name.
import type { Gap, Line, Session } from "@lifesign/monitor";
import { summary } from "./status.js";
import { type Colour, paint, visible } from "./text.js";
import { widthOf } from "./width.js";

interface Label {
  text: string;
  colour: Colour | undefined;
  /** The padded and painted text, until the column widens. */
  prefix?: string;
}

const COLOURS: Colour[] = ["cyan", "green", "magenta", "blue", "yellow"];
/** A longer name does not widen the column for the others. */
const MAX_WIDTH = 32;

export function itemText(item: Line | Gap | { type: "ended"; session: Session }): string {
  if (item.type === "line") return item.text;
  const note = item.type === "gap" ? `${item.bytes} bytes of output were dropped here` : visible(summary(item.session));
  return paint(`[lifesign: ${note}]`, "yellow");
}

/** Makes the function that gives a name's prefix. The column fits `names`, and widens for a longer name that comes later. */
export function namePrefixes(names: readonly string[]): (name: string) => string {
  const known = new Map<string, Label>();
  let width = 0;
  function add(name: string): Label {
    const entry = { colour: COLOURS[known.size % COLOURS.length], text: visible(name) };
    known.set(name, entry);
    const needed = Math.min(widthOf(entry.text), MAX_WIDTH);
    if (needed > width) for (const other of known.values()) other.prefix = undefined;
    width = Math.max(width, needed);
    return entry;
  }
  for (const name of new Set(names)) add(name);
  return (name) => {
    const entry = known.get(name) ?? add(name);
    entry.prefix ??= paint(`${entry.text}${" ".repeat(Math.max(0, width - widthOf(entry.text)))} |`, entry.colour);
    return entry.prefix;
  };
}
