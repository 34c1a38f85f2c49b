/** A key that was pressed: its `text` if it types any, and its name, which for such a key is that text. */
export interface Key {
  name: string;
  text?: string;
}

/** The help screen. */
export const KEY_HELP: [keys: string, effect: string][] = [
  ["up, down, k, j", "Choose a session. Also page up, page down, g and G"],
  ["enter", "Jump to its pane, or attach to its terminal (Ctrl-\\ detaches)"],
  ["r", "Reply to what it asks, or send it a line"],
  ["a", "Acknowledge its failure or its finished turn"],
  ["R", "Restart it"],
  ["s", "Stop it"],
  ["p", "Give the preview the whole screen, or take it back"],
  ["/", "Search. Esc clears the search"],
  ["tab", "Show all, what needs you, live, ended, or trouble"],
  ["q", "Quit. Jobs keep running"],
];

/** A line of input after a key. Keys that do not edit leave it as it is. */
export function edited(line: string, { name, text }: Key): string {
  if (text !== undefined) return line + text;
  if (name === "backspace") return [...line].slice(0, -1).join("");
  if (name === "ctrl-w") return line.trimEnd().replace(/\S+$/, "");
  return name === "ctrl-u" ? "" : line;
}
