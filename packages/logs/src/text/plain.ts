import { isAscii, isUtf8 } from "node:buffer";
import { NEWLINE } from "../disk/format.js";
import { MAX_LINE_CHARACTERS } from "./line-buffer.js";

const TAB = 0x09;
const DELETE = 0x7f;

/** Whether these bytes are whole lines that the decoder would leave exactly as they are. */
export function isPlainText(bytes: Uint8Array): boolean {
  if (bytes.at(-1) !== NEWLINE || hasC0Control(bytes) || bytes.indexOf(DELETE) >= 0 || hasLongLine(bytes)) return false;
  return isAscii(bytes) || (isUtf8(bytes) && !hasC1Control(bytes));
}

/** Tab and newline do not count. This loop sets the speed of the text view, so it takes 16 bytes a turn. */
function hasC0Control(bytes: Uint8Array): boolean {
  const head = (4 - (bytes.byteOffset % 4)) % 4;
  const count = ((bytes.length - head) >> 4) * 4;
  if (count <= 0) return bytes.some(isC0Control);
  const words = new Int32Array(bytes.buffer, bytes.byteOffset + head, count);
  let allowed = -1;
  for (let at = 0; at < count; at += 4) {
    allowed &= allowedBytes(words[at] ?? 0) & allowedBytes(words[at + 1] ?? 0);
    allowed &= allowedBytes(words[at + 2] ?? 0) & allowedBytes(words[at + 3] ?? 0);
  }
  if ((~allowed & 0x80808080) !== 0) return true;
  return bytes.subarray(0, head).some(isC0Control) || bytes.subarray(head + 4 * count).some(isC0Control);
}

/** Sets the top bit of each byte that is 9, 10 or at least 32. Adding 128 - n to a 7-bit byte tests for at least n. */
function allowedBytes(word: number): number {
  const low = word & 0x7f7f7f7f;
  return ((low + 0x77777777) ^ (low + 0x75757575) ^ (low + 0x60606060)) | word;
}

function isC0Control(byte: number): boolean {
  return byte < 0x20 && byte !== TAB && byte !== NEWLINE;
}

function hasC1Control(utf8: Uint8Array): boolean {
  for (let at = utf8.indexOf(0xc2); at >= 0; at = utf8.indexOf(0xc2, at + 2)) {
    if ((utf8[at + 1] ?? 0) < 0xa0) return true;
  }
  return false;
}

function hasLongLine(bytes: Uint8Array): boolean {
  for (let start = 0; start + MAX_LINE_CHARACTERS < bytes.length; ) {
    const newline = bytes.lastIndexOf(NEWLINE, start + MAX_LINE_CHARACTERS);
    if (newline < start) return true;
    start = newline + 1;
  }
  return false;
}
