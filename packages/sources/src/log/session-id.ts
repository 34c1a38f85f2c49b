import { readSync } from "node:fs";
import { withFile } from "../files.js";

const BLOCK_BYTES = 256 * 1024;
const OVERLAP_BYTES = 1024;
const MAX_SCAN_BYTES = 2 ** 30;
// An id has a digit, which keeps out placeholders such as "unknown". Colours, bold marks or quotes may wrap it.
// biome-ignore lint/suspicious/noControlCharactersInRegex: logs hold terminal escapes
const MARKER = /Session ID:(?:[ \t*`"']|\x1b\[[\d;]{0,20}m){0,20}(?=[\w-]{0,199}\d)([A-Za-z\d][\w-]{6,199})(?![\w-])/g;

/** The id after the last `Session ID:` in a log. Undefined if its last GiB has none, or it cannot be read. */
export function readLastSessionId(path: string): string | undefined {
  const found = withFile(path, (file, { size }) => {
    const block = Buffer.alloc(BLOCK_BYTES + OVERLAP_BYTES);
    for (let end = size; end > Math.max(0, size - MAX_SCAN_BYTES); end -= BLOCK_BYTES) {
      const start = Math.max(0, end - BLOCK_BYTES);
      const text = block.toString("latin1", 0, readSync(file, block, 0, end - start + OVERLAP_BYTES, start));
      // A marker that begins in the overlap was seen whole in the block before.
      const last = [...text.matchAll(MARKER)].findLast(({ index }) => index < end - start);
      if (last) return last[1];
    }
    return undefined;
  });
  return typeof found === "string" ? found : undefined;
}
