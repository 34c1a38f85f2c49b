import Anser from "anser";

/** A run of a line's text in one style. */
export interface Segment {
  text: string;
  /** Decorations such as `bold`, as class names. */
  classes: string;
  style: { color?: string; backgroundColor?: string };
  /** Part of a match of the search. */
  marked: boolean;
}

// biome-ignore lint/suspicious/noControlCharactersInRegex: it matches an escape sequence
const SGR = /\x1b\[[0-9;:]*m/g;

export const withoutStyles = (text: string) => text.replace(SGR, "");

/** The parser knows only the semicolon form of colours, and one kind of underline. */
const withSemicolons = (sequence: string) =>
  sequence
    .replace(/:2:\d?(?=(:\d+){3})/g, ":2")
    .replace(/(?<=[[;]4):\d/g, "")
    .replaceAll(":", ";");

/** Colours 16 to 231 are a cube, and the rest are greys. */
function paletteColour(index: number): string {
  if (index >= 232) return `rgb(${Array(3).fill(8 + 10 * (index - 232))})`;
  const steps = [36, 6, 1].map((size) => Math.floor((index - 16) / size) % 6);
  return `rgb(${steps.map((step) => step && 55 + 40 * step)})`;
}

function cssColour(name: string | null, exact: string | null): string | undefined {
  if (!name) return undefined;
  if (name === "ansi-truecolor") return `rgb(${exact})`;
  const index = /^ansi-palette-(\d+)$/.exec(name)?.[1];
  return index ? paletteColour(Number(index)) : `var(--${name})`;
}

/** The named colours are tuned to be read on black. So text on one of them is black, and black on black is grey. */
function legible(fg: string | null, bg: string | null): string | null {
  if (!bg || bg === "ansi-black") return fg === "ansi-black" ? "ansi-bright-black" : fg;
  return /palette|truecolor/.test(bg) ? fg : "ansi-black";
}

/** Splits a line wherever its style changes, or a match of the global pattern begins or ends. */
export function toSegments(line: string, pattern: RegExp | undefined): Segment[] {
  const runs = Anser.ansiToJson(line.replace(SGR, withSemicolons), { use_classes: true, remove_empty: true });
  const matches = pattern
    ? [
        ...runs
          .map(({ content }) => content)
          .join("")
          .matchAll(pattern),
      ]
    : [];
  const edges = matches.flatMap(({ index, 0: match }) => [index, index + match.length]);
  const segments: Segment[] = [];
  let position = 0;
  let passed = 0;
  for (const { content, fg, bg, fg_truecolor, bg_truecolor, decorations } of runs) {
    const style = { color: cssColour(legible(fg, bg), fg_truecolor), backgroundColor: cssColour(bg, bg_truecolor) };
    const classes = decorations.map((name) => `ansi-${name}`).join(" ");
    const start = position;
    while (position < start + content.length) {
      while ((edges[passed] ?? Infinity) <= position) passed++;
      const end = Math.min(start + content.length, edges[passed] ?? Infinity);
      segments.push({ text: content.slice(position - start, end - start), classes, style, marked: passed % 2 === 1 });
      position = end;
    }
  }
  return segments;
}
