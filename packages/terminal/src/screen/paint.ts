// Turns an emulator's screen into output for a real terminal. It is made from cells and modes, never from the job's old
// bytes, so it asks the terminal nothing, rings no bell and leaves the clipboard alone.
import type { TerminalSize } from "@lifesign/supervisor";
import type { IBuffer, IBufferLine } from "@xterm/headless";
import { type Emulator, UNKNOWN } from "./emulator.js";
import { PLAIN, styleOf } from "./style.js";

const moveTo = (row: number, column: number) => `\x1b[${row + 1};${column + 1}H`;

/** The cells of a line from one column up to another. Plain blanks at its end are left out, unless it is to be `full`. */
function paintLine(line: IBufferLine | undefined, columns: number, { from = 0, full = false } = {}): string {
  const cell = line?.getCell(0);
  let painted = "";
  let blanks = "";
  let style = PLAIN;
  for (let column = from; cell && column < columns && line?.getCell(column, cell); column++) {
    const width = cell.getWidth();
    // The second half of a wide character has no width.
    if (width === 0) continue;
    const characters = column + width > columns || cell.getChars() === UNKNOWN ? " " : cell.getChars() || " ";
    const next = styleOf(cell);
    if (next === PLAIN && style !== PLAIN) painted += PLAIN;
    if (next === PLAIN && characters === " ") blanks += " ";
    else {
      painted += blanks + (next === style || next === PLAIN ? "" : next) + characters;
      blanks = "";
    }
    style = next;
  }
  return painted + (style === PLAIN ? "" : PLAIN) + (full ? blanks : "");
}

/** A line without colours or attributes, which most lines of a long history are, is much quicker to take as text. */
function plainText(line: IBufferLine | undefined, columns: number): string | undefined {
  const cell = line?.getCell(0);
  if (!line || !cell || line.length > columns) return undefined;
  for (let column = 0; column < line.length; column++)
    if (!line.getCell(column, cell)?.isAttributeDefault()) return undefined;
  return line
    .translateToString(true)
    .replaceAll(UNKNOWN, " ")
    .replace(/(?<! ) +$/, "");
}

/** Writes lines one after another, so that the early ones scroll into the terminal's own history and long ones stay whole. */
function paintLines(buffer: IBuffer, columns: number, from: number): string {
  let painted = "";
  for (let index = from; index < buffer.length; index++) {
    const line = buffer.getLine(index);
    if (index < buffer.baseY && line?.getCell(0)?.getChars() === UNKNOWN) continue;
    const next = index + 1 < buffer.length ? buffer.getLine(index + 1) : undefined;
    const wraps = next?.isWrapped === true && (plainText(next, columns) ?? paintLine(next, columns)) !== "";
    const text = (wraps ? undefined : plainText(line, columns)) ?? paintLine(line, columns, { full: wraps });
    painted += text + (next && !wraps ? "\r\n" : "");
  }
  return painted;
}

/** After a character in the last column, a terminal wraps only when the next one comes. Drawing it again restores that. */
function placeCursor(buffer: IBuffer, columns: number, originRow: number): string {
  const { cursorX, cursorY, baseY } = buffer;
  if (cursorX < columns) return moveTo(cursorY - originRow, cursorX);
  const line = buffer.getLine(baseY + cursorY);
  const from = columns - (line?.getCell(columns - 1)?.getWidth() === 0 ? 2 : 1);
  return moveTo(cursorY - originRow, from) + paintLine(line, columns, { from, full: true });
}

/**
 * Puts a terminal of the emulator's size, whose screen is blank and whose modes are the defaults, into the emulator's
 * state. The job's next bytes can follow as they are. This spoils the emulator.
 */
export async function paintWhole(emulator: Emulator, { history }: { history: boolean }): Promise<Buffer> {
  const { modes, primary, shown, size, unfinished } = emulator;
  const { columns } = size;
  const title = emulator.title && `\x1b]2;${emulator.title.replace(/\p{Cc}/gu, "").slice(0, 1024)}\x07`;
  const screens = [
    moveTo(0, 0),
    paintLines(primary, columns, history ? 0 : primary.baseY),
    modes.alternate ? moveTo(primary.cursorY, primary.cursorX) : "",
    modes.enterScreen(),
    modes.alternate ? `${moveTo(0, 0)}\x1b[J${paintLines(shown, columns, 0)}` : "",
  ];
  const state = [modes.setInput(), modes.setDisplay(), placeCursor(shown, columns, modes.originRow)];
  const { pen, saved } = await emulator.probe();
  // On the alternate screen, some terminals keep the primary screen's cursor where a saved one goes.
  const save = saved.row + saved.column > 0 && !modes.alternate ? `${moveTo(saved.row, saved.column)}\x1b7` : "";
  const text = [title, ...screens, save, ...state, pen ? styleOf(pen) : ""].join("");
  return Buffer.concat([Buffer.from(text), unfinished]);
}

/** The first row of the screen that fits a window with fewer rows: the window follows the cursor. */
const topRow = (emulator: Emulator, window: TerminalSize) => Math.max(0, emulator.shown.cursorY + 1 - window.rows);

/** Draws the part of the screen that fits a window of any size. Each row stands alone, and replaces what was there. */
export function paintRows(emulator: Emulator, window: TerminalSize): string[] {
  const { shown, size } = emulator;
  const top = topRow(emulator, window);
  return Array.from({ length: window.rows }, (_, row) => {
    const line = top + row < size.rows ? shown.getLine(shown.baseY + top + row) : undefined;
    return `${moveTo(row, 0)}\x1b[K${paintLine(line, Math.min(size.columns, window.columns))}`;
  });
}

/** Puts the cursor where it belongs in such a window, and shows it if the program does. */
export function paintCursor(emulator: Emulator, window: TerminalSize): string {
  const { cursorX, cursorY } = emulator.shown;
  return moveTo(cursorY - topRow(emulator, window), cursorX) + (emulator.modes.cursorVisible ? "\x1b[?25h" : "");
}
