import { TerminalError } from "../errors.js";
import type { KeyboardModes } from "../modes.js";

export const PASTE_START = "\x1b[200~";
export const PASTE_END = "\x1b[201~";

/**
 * What a terminal in these modes sends for a text. One plain line is typed, so that it can be a command of an editor or
 * a pager. Text with tabs or line breaks is pasted if the program takes pastes, so that it completes and runs nothing.
 */
export function encodeText(text: string, { bracketedPaste }: KeyboardModes): string {
  const control = /[^\P{Cc}\t\r\n]/u.exec(text)?.[0];
  if (control !== undefined) {
    const code = control.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0");
    const message = `The text holds the control character U+${code}, which a terminal would take for a key. Send it as a named key, such as esc or ctrl-c.`;
    throw new TerminalError("INVALID_OPTION", message);
  }
  const typed = text.replace(/\r?\n/g, "\r");
  return bracketedPaste && /[\t\r]/.test(typed) ? PASTE_START + typed + PASTE_END : typed;
}
