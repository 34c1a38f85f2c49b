/** Enough for a title or a link. A longer string, such as an image, is not found. */
const MAX_UNFINISHED_BYTES = 8192;

/** An escape sequence or a control string without its end, or the first bytes of a UTF-8 character, read as Latin-1. */
const UNFINISHED =
  // biome-ignore lint/suspicious/noControlCharactersInRegex: it finds the start of an escape sequence
  /(?:\x1b(?:[ -/]*|\[[ -?]*|[\]PX^_][^\x07\x18\x1a\x1b]*\x1b?)|[\xc2-\xdf]|[\xe0-\xef][\x80-\xbf]?|[\xf0-\xf4][\x80-\xbf]{0,2})$/;

/** The last bytes of some output, if they begin an escape sequence or a character that later output will finish. */
export function unfinishedEnd(output: Buffer): Buffer {
  const end = output.subarray(-MAX_UNFINISHED_BYTES).toString("latin1");
  return Buffer.from(UNFINISHED.exec(end)?.[0] ?? "", "latin1");
}
