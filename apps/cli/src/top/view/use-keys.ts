import { type Key as InkKey, useInput } from "ink";
import { useRef } from "react";
import type { Key } from "../keys.js";

const NAMES: [keyof InkKey, string][] = [
  ["upArrow", "up"],
  ["downArrow", "down"],
  ["pageUp", "page-up"],
  ["pageDown", "page-down"],
  ["home", "home"],
  ["end", "end"],
  ["escape", "esc"],
  ["tab", "tab"],
  ["return", "enter"],
  ["backspace", "backspace"],
  // Ink's name for what most terminals send for Backspace.
  ["delete", "backspace"],
];
const CONTROLS: Partial<Record<string, string>> = {
  "\r": "enter",
  "\n": "enter",
  "\t": "tab",
  "\x7f": "backspace",
  "\b": "backspace",
};
/** Ink passes on a sequence that it does not know without its first character, Esc. */
const SEQUENCE = /^\[[\d;]+~$/;
const PASTE = { start: "[200~", end: "[201~" };

function keyOfCharacter(character: string): Key {
  if (!/\p{Cc}/u.test(character)) return { name: character, text: character };
  return { name: CONTROLS[character] ?? `ctrl-${String.fromCharCode(character.charCodeAt(0) + 0x60)}` };
}

/** Keys that are typed quickly arrive as one text. */
function keysOf(input: string, key: InkKey): Key[] {
  const [, name] = NAMES.find(([flag]) => key[flag]) ?? [];
  if (name) return [{ name: name === "tab" && key.shift ? "shift-tab" : name }];
  if (key.ctrl) return [{ name: `ctrl-${input}` }];
  return key.meta || SEQUENCE.test(input) ? [] : [...input].map(keyOfCharacter);
}

/** Reports each key. Pasted text is never taken for keys: it comes as one text, and only while `takesText`. */
export function useKeys(onKey: (key: Key) => void, takesText: () => boolean): void {
  const pasted = useRef<string | undefined>(undefined);
  useInput((input, key) => {
    if (input === PASTE.start) pasted.current = "";
    else if (pasted.current === undefined) for (const each of keysOf(input, key)) onKey(each);
    else if (input !== PASTE.end) pasted.current += key.tab ? "\t" : input;
    else {
      const text = pasted.current.replace(/\r\n?/g, "\n").replace(/\n+$/, "");
      pasted.current = undefined;
      if (takesText()) onKey({ name: "paste", text });
    }
  });
}
