import Anser from "anser";
import { BACKGROUND, FOREGROUND, legible, NAMED_COLOURS } from "./palette.js";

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

const NAMED = new Map(
  Object.entries(NAMED_COLOURS).map(([name, colour]) => [`ansi-${name.replace(/[A-Z]/, "-$&").toLowerCase()}`, colour]),
);

function cssColour(name: string | null, exact: string | null): string | undefined {
  if (!name) return undefined;
  if (name === "ansi-truecolor") return `rgb(${exact})`;
  const index = /^ansi-palette-(\d+)$/.exec(name)?.[1];
  return index ? paletteColour(Number(index)) : NAMED.get(name);
}

function styleOf({ fg, bg, fg_truecolor, bg_truecolor }: Anser.AnserJsonEntry): Segment["style"] {
  const [color, backgroundColor] = [cssColour(fg, fg_truecolor), cssColour(bg, bg_truecolor)];
  if (!color && !backgroundColor) return {};
  return { color: legible(color ?? FOREGROUND, backgroundColor ?? BACKGROUND), backgroundColor };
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
  for (const run of runs) {
    const { content, decorations } = run;
    const style = styleOf(run);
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
