import { closeSync, constants, fstatSync, openSync, readSync } from "node:fs";
import { tryParseJson } from "@lifesign/internal/parse-json";
import { isSystemError } from "@lifesign/internal/system-error";

export type Fields = Record<string, unknown>;

/** How much of a file is read. A transcript can reach gigabytes, and a listing reads one for each live agent. */
const WINDOW = 128 * 1024;

/** The fields of a JSON object. Any other value has none. */
export const fieldsOf = (value: unknown): Fields => (typeof value === "object" && value ? (value as Fields) : {});

/** Readers pass fields to `String` and `Number`, which throw on an object that has its own field `toString`. */
const withoutToString = (key: string, value: unknown) => (key === "toString" ? undefined : value);

/** The fields of a line of JSON. A line that is torn, or is not JSON, has none. */
export function parseLine(line: string): Fields {
  if (!line.trimStart().startsWith("{")) return {};
  return fieldsOf(tryParseJson(line, line.includes('"toString":') ? withoutToString : undefined));
}

/** The first or last bytes of a regular file. Undefined when it cannot be read. */
export function readHeadOrTail(path: string | undefined, end: "head" | "tail", limit = WINDOW) {
  if (!path || path.includes("\0")) return undefined;
  let file: number | undefined;
  try {
    // Without O_NONBLOCK, a FIFO in the file's place would hang the reader.
    file = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    const stats = fstatSync(file);
    if (!stats.isFile()) return undefined;
    const buffer = Buffer.allocUnsafe(Math.min(stats.size, limit));
    const length = readSync(file, buffer, 0, buffer.length, end === "head" ? 0 : stats.size - buffer.length);
    const text = buffer.toString("utf8", 0, length);
    return { text, writtenAt: Math.floor(stats.mtimeMs), whole: stats.size <= limit };
  } catch (error) {
    if (!isSystemError(error)) throw error;
    return undefined;
  } finally {
    if (file !== undefined) closeSync(file);
  }
}
