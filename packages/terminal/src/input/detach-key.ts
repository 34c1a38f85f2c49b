import { TerminalError } from "../errors.js";
import { CTRL, controlCharacter, parseKey } from "./key-names.js";

export const DEFAULT_DETACH_KEY = "ctrl-\\";

/** With Ctrl, these send the same byte as Backspace, Tab, Enter or Esc. */
const AMBIGUOUS = "hijm[?";
/** The kitty keyboard protocol reports Caps Lock and Num Lock as modifiers. */
const LOCKS = 64 | 128;
const KITTY_RELEASE = "3";

const KITTY_KEY = /^\[(\d+)(?::\d*(?::(\d+))?)?;(\d+)(?::(\d))?(?:;[\d:]*)?u$/;
const XTERM_KEY = /^\[27;(\d+);(\d+)~$/;
/** A key going down in Windows's input mode: its virtual key, its character and the state of the modifiers. */
const WIN32_KEY = /^\[(\d+);\d*;(\d*);1;(\d+)(?:;\d*)?_$/;
const WIN32_ALT = 1 | 2;
const WIN32_CTRL = 4 | 8;

const isCtrlAlone = (modifiers = "") => ((Number(modifiers) - 1) & ~LOCKS) === CTRL;

/** Gives a test of whether one control character or sequence is the named key, in any form that terminals give it. */
export function detachKeyTest(name: string): (token: string) => boolean {
  const key = parseKey(name);
  const character = "character" in key && key.modifiers === CTRL ? key.character : "";
  const control = controlCharacter(character);
  if (control === undefined || AMBIGUOUS.includes(character)) {
    const message = `The detach key cannot be ${name}. Choose ctrl- with \\, ], ^, _, space, or a letter other than h, i, j and m.`;
    throw new TerminalError("INVALID_OPTION", message);
  }
  const wanted = character.charCodeAt(0);

  return (token) => {
    if (token.length === 1) return token === control;
    const kitty = KITTY_KEY.exec(token.slice(1));
    if (kitty) {
      const [, code, latinCode, modifiers, event] = kitty;
      // On a layout that is not Latin, the terminal also names the key at the same place of a US keyboard.
      const pressed = Number(code) > 0x7f ? Number(latinCode) : Number(code);
      return pressed === wanted && isCtrlAlone(modifiers) && event !== KITTY_RELEASE;
    }
    const win32 = WIN32_KEY.exec(token.slice(1));
    if (win32) {
      const [virtualKey, typed, state = 0] = win32.slice(1).map(Number);
      // Ctrl itself has the character 0 too, so the space bar is known by its virtual key.
      const isKey = character === " " ? virtualKey === wanted : typed === control.charCodeAt(0);
      return isKey && (state & WIN32_CTRL) !== 0 && (state & WIN32_ALT) === 0;
    }
    const [, modifiers, code] = XTERM_KEY.exec(token.slice(1)) ?? [];
    return Number(code) === wanted && isCtrlAlone(modifiers);
  };
}
