import type { KeyboardModes } from "../modes.js";
import { ALT, type CharacterKey, CTRL, controlCharacter, type FunctionKey, parseKey, SHIFT } from "./key-names.js";

const KITTY_DISAMBIGUATE = 1;
const KITTY_ALL_KEYS = 8;
const KITTY_TEXT = 16;

const usesKitty = ({ kittyFlags }: KeyboardModes) => (kittyFlags & (KITTY_DISAMBIGUATE | KITTY_ALL_KEYS)) !== 0;

/** What a terminal in these modes sends when the named key is pressed. */
export function encodeKey(name: string, modes: KeyboardModes): string {
  const key = parseKey(name);
  if ("final" in key) return encodeFunctionKey(key, modes);
  return usesKitty(modes) ? encodeForKitty(key, modes.kittyFlags) : encodeForXterm(key, modes.modifyOtherKeys);
}

function encodeFunctionKey({ number, final, modifiers }: FunctionKey, modes: KeyboardModes): string {
  const suffix = modifiers === 0 ? "" : `;${modifiers + 1}`;
  if (final === "~") return `\x1b[${number}${suffix}~`;
  // Under kitty's protocol F3 has another form, since `CSI R` also reports the cursor's position.
  if (final === "R" && usesKitty(modes)) return `\x1b[13${suffix}~`;
  if (modifiers !== 0) return `\x1b[1${suffix}${final}`;
  const singleShift = !usesKitty(modes) && (modes.applicationCursorKeys || "PQRS".includes(final));
  return singleShift ? `\x1bO${final}` : `\x1b[${final}`;
}

const shifted = ({ character, modifiers }: CharacterKey) => (modifiers & SHIFT ? character.toUpperCase() : character);

function encodeForKitty(key: CharacterKey, flags: number): string {
  const { character, modifiers } = key;
  const typesText = !/\p{Cc}/u.test(character) && (modifiers & ~SHIFT) === 0;
  const staysPlain = typesText || (modifiers === 0 && character !== "\x1b");
  if (staysPlain && !(flags & KITTY_ALL_KEYS)) return shifted(key);
  const code = character.codePointAt(0);
  if (typesText && flags & KITTY_TEXT) return `\x1b[${code};${modifiers + 1};${shifted(key).codePointAt(0)}u`;
  return modifiers === 0 ? `\x1b[${code}u` : `\x1b[${code};${modifiers + 1}u`;
}

/** A key that has a traditional form keeps it under modifyOtherKeys too, since programs read both. */
function encodeForXterm(key: CharacterKey, modifyOtherKeys: number): string {
  const { character, modifiers } = key;
  const alt = modifiers & ALT ? "\x1b" : "";
  if (character === "\t" && modifiers & SHIFT) return `${alt}\x1b[Z`;
  const control = modifiers & CTRL ? controlCharacter(character) : undefined;
  const losesCtrl = modifiers & CTRL && control === undefined;
  const losesShift = modifiers & SHIFT && (control !== undefined || shifted(key) === character);
  if (modifyOtherKeys > 0 && (losesCtrl || losesShift))
    return `\x1b[27;${modifiers + 1};${shifted(key).codePointAt(0)}~`;
  return alt + (control ?? shifted(key));
}
