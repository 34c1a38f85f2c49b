import { isAscii, isUtf8 } from "node:buffer";
import { NEWLINE } from "../disk/format.js";
import { MAX_LINE_CHARACTERS } from "./line-buffer.js";

/** Whether these bytes are whole lines that the decoder would leave exactly as they are. */
export function isPlainText(bytes: Uint8Array): boolean {
  if (bytes.at(-1) !== NEWLINE || hasAsciiControl(bytes) || hasLongLine(bytes)) return false;
  return isAscii(bytes) || (isUtf8(bytes) && !hasC1Control(bytes));
}

/** Tab and newline do not count. This loop sets the speed of the text view, so it tests four bytes at once. */
function hasAsciiControl(bytes: Uint8Array): boolean {
  const head = Math.min(bytes.length, -bytes.byteOffset & 3);
  const count = (bytes.length - head) >> 2;
  if (count === 0) return bytes.some(isAsciiControl);
  const words = new Int32Array(bytes.buffer, bytes.byteOffset + head, count);
  let found = 0;
  for (let index = 0; index < count; index++) {
    const word = words[index] ?? 0;
    // Adding 0x80 - n to a 7-bit byte sets its top bit exactly when the byte is at least n.
    const low = word & 0x7f7f7f7f;
    const allowed = (low + 0x60606060) ^ (low + 0x01010101) ^ (low + 0x77777777) ^ (low + 0x75757575);
    found |= ~(allowed | word);
  }
  if ((found & 0x80808080) !== 0) return true;
  return bytes.subarray(0, head).some(isAsciiControl) || bytes.subarray(head + 4 * count).some(isAsciiControl);
}

function isAsciiControl(byte: number): boolean {
  return byte === 0x7f || (byte < 0x20 && byte !== 0x09 && byte !== NEWLINE);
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
