// Programs choose their colours for a dark terminal, so logs and terminals are dark in both themes.
import { colord, extend } from "colord";
import a11y from "colord/plugins/a11y";

extend([a11y]);

export const BACKGROUND = "#0d0f12";
export const FOREGROUND = "#d5d9df";
/** The ratio that WCAG asks for between text and its background. */
export const LEAST_CONTRAST = 4.5;

/** The 16 named colours, in the order of their numbers, and under the names that xterm.js has for them. */
export const NAMED_COLOURS = {
  black: BACKGROUND,
  red: "#ff8078",
  green: "#5fd38d",
  yellow: "#e8c35c",
  blue: "#78aefc",
  magenta: "#d79bf5",
  cyan: "#5cd0d8",
  white: FOREGROUND,
  brightBlack: "#8d96a2",
  brightRed: "#ffa69f",
  brightGreen: "#8ce6af",
  brightYellow: "#f7dc8a",
  brightBlue: "#a3c8ff",
  brightMagenta: "#e6bdfb",
  brightCyan: "#8fe4ea",
  brightWhite: "#ffffff",
};

/** The text's colour, made lighter or darker until it can be read on the background. It keeps its hue. */
export function legible(text: string, background: string): string {
  const step = colord(background).contrast("#fff") > colord(background).contrast("#000") ? 0.04 : -0.04;
  let colour = colord(text);
  for (let moved = 0; moved < 1 && colour.contrast(background) < LEAST_CONTRAST; moved += Math.abs(step))
    colour = colord(colour.lighten(step).toHex());
  return colour.toHex();
}
