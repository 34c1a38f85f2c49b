import { TerminalError } from "../errors.js";

/** Modifier bits, as xterm and the kitty keyboard protocol number them. Both send their sum plus one. */
export const SHIFT = 1;
export const ALT = 2;
export const CTRL = 4;

const MODIFIERS = new Map([
  ["shift", SHIFT],
  ["alt", ALT],
  ["ctrl", CTRL],
]);

/** Keys that type a character. */
const CHARACTER_KEYS = new Map([
  ["enter", "\r"],
  ["tab", "\t"],
  ["esc", "\x1b"],
  ["space", " "],
  ["backspace", "\x7f"],
]);

/** Keys that send a control sequence, each with that sequence's number and final character. */
const FUNCTION_KEYS = new Map<string, [number, string]>([
  ["up", [1, "A"]],
  ["down", [1, "B"]],
  ["right", [1, "C"]],
  ["left", [1, "D"]],
  ["home", [1, "H"]],
  ["end", [1, "F"]],
  ["insert", [2, "~"]],
  ["delete", [3, "~"]],
  ["page-up", [5, "~"]],
  ["page-down", [6, "~"]],
  ["f1", [1, "P"]],
  ["f2", [1, "Q"]],
  ["f3", [1, "R"]],
  ["f4", [1, "S"]],
  ["f5", [15, "~"]],
  ["f6", [17, "~"]],
  ["f7", [18, "~"]],
  ["f8", [19, "~"]],
  ["f9", [20, "~"]],
  ["f10", [21, "~"]],
  ["f11", [23, "~"]],
  ["f12", [24, "~"]],
]);

const ALIASES = new Map([
  ["escape", "esc"],
  ["return", "enter"],
  ["pageup", "page-up"],
  ["pagedown", "page-down"],
]);

/** The keys that have a name. Any other key is written as its character, and each may follow `ctrl-`, `alt-` or `shift-`. */
export const KEY_NAMES: readonly string[] = [...CHARACTER_KEYS.keys(), ...FUNCTION_KEYS.keys()];

export type CharacterKey = { character: string; modifiers: number };
export type FunctionKey = { number: number; final: string; modifiers: number };

/** Reads a name such as `ctrl-c`, `shift-tab` or `q`. A capital letter alone is its small letter with shift. */
export function parseKey(name: string): CharacterKey | FunctionKey {
  const [, prefix = "", base = ""] = /^((?:(?:shift|alt|ctrl)[-+])*)(.*)$/is.exec(name) ?? [];
  const words = prefix.toLowerCase().split(/[-+]/);
  const modifiers = words.reduce((bits, word) => bits | (MODIFIERS.get(word) ?? 0), 0);
  const word = ALIASES.get(base.toLowerCase()) ?? base.toLowerCase();

  const sequence = FUNCTION_KEYS.get(word);
  if (sequence) return { number: sequence[0], final: sequence[1], modifiers };
  const character = CHARACTER_KEYS.get(word);
  if (character) return { character, modifiers };
  // People write Ctrl-C for the key without shift.
  if (/^[A-Z]$/.test(base)) return { character: word, modifiers: modifiers & CTRL ? modifiers : modifiers | SHIFT };
  if (/^\P{C}$/u.test(base)) return { character: base, modifiers };
  throw new TerminalError(
    "INVALID_OPTION",
    `There is no key ${JSON.stringify(name)}. Give one character or one of ${KEY_NAMES.join(", ")}, ` +
      "with ctrl-, alt- or shift- before it if needed.",
  );
}

/** The character that a terminal sends for this one with Ctrl held, where it has one. */
export function controlCharacter(character: string): string | undefined {
  if (character === "?") return "\x7f";
  if (character === "/") return "\x1f";
  return /^[ @a-z[\\\]^_]$/.test(character) ? String.fromCharCode(character.charCodeAt(0) & 0x1f) : undefined;
}
