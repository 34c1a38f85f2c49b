// biome-ignore-all lint/suspicious/noControlCharactersInRegex: these patterns find escape sequences
// Full-screen programs write few newlines, or none. They move the cursor to each row instead.

const ESC = 0x1b;
const MAY_CHANGE_ROW = /\x1b(?:\[[\d;:]*[ABEFHdf]|[8DEM])/g;
const ADDRESS = /\x1b\[(\d{0,4})(?:;\d{0,4})?H/g;

const latin1 = (bytes: Uint8Array) => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString("latin1");

/** The offset after each whole sequence in these bytes that may move the cursor to another row. */
export function endsOfRowMoves(bytes: Uint8Array): number[] {
  if (!bytes.includes(ESC)) return [];
  return Array.from(latin1(bytes).matchAll(MAY_CHANGE_ROW), (match) => match.index + match[0].length);
}

/**
 * The offset of the last sequence in these bytes that surely ends a line and says where the next begins, so that
 * decoding can start there as after a newline. That is an address in another row than the move just before it.
 */
export function lastRowAddress(bytes: Uint8Array): number | undefined {
  if (!bytes.includes(ESC)) return undefined;
  const text = latin1(bytes);
  let found: number | undefined;
  let before: { row: number; end: number } | undefined;
  for (const { 0: sequence, 1: digits, index } of text.matchAll(ADDRESS)) {
    const row = Number(digits) || 1;
    if (before && before.row !== row && !/\x1b\[[\d;:]*[Hdf]/.test(text.slice(before.end, index))) found = index;
    before = { row, end: index + sequence.length };
  }
  return found;
}
