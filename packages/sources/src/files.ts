import { closeSync, constants, fstatSync, openSync, readFileSync, readSync, type Stats } from "node:fs";
import { systemErrorCode } from "@lifesign/internal/system-error";
import type * as z from "zod/mini";
import { parseJson } from "./json.js";
import { type Unknown, unknown } from "./program.js";

export type FileFailure = Unknown & { missing?: true };

type Text = { verdict: "read"; text: string; modifiedAt: number };

const MAX_FILE_BYTES = 256 * 2 ** 20;

/** Turns a failed system call into an `unknown` verdict. Any other error is a bug, and is thrown on. */
export function failureOf(path: string, error: unknown): FileFailure {
  const code = systemErrorCode(error);
  if (code === "ENOENT") return { ...unknown(`${path} does not exist`), missing: true };
  return unknown(`${path} cannot be read (${code})`);
}

/** Reads from a regular file. A pipe in its place would block for good. */
export function withFile<T>(path: string, read: (file: number, stats: Stats) => T): T | FileFailure {
  let file: number | undefined;
  try {
    file = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    const stats = fstatSync(file);
    return stats.isFile() ? read(file, stats) : unknown(`${path} is not a regular file`);
  } catch (error) {
    return failureOf(path, error);
  } finally {
    if (file !== undefined) closeSync(file);
  }
}

/** The text of the last `most` bytes of an open file of this size. */
export function readTail(file: number, size: number, most: number): string {
  const tail = Buffer.alloc(Math.min(size, most));
  return new TextDecoder().decode(tail.subarray(0, readSync(file, tail, 0, tail.length, size - tail.length)));
}

export function readText(path: string, maxBytes = MAX_FILE_BYTES): Text | FileFailure {
  return withFile(path, (file, { size, mtimeMs }) => {
    if (size > maxBytes) return unknown(`${path} is larger than ${maxBytes} bytes`);
    const bytes = readFileSync(file);
    const encoding = { fffe: "utf-16le", feff: "utf-16be" }[bytes.toString("hex", 0, 2)] ?? "utf-8";
    return { verdict: "read", text: new TextDecoder(encoding).decode(bytes), modifiedAt: mtimeMs } as const;
  });
}

export function readJson<T>(path: string, schema: z.ZodMiniType<T>): { verdict: "read"; value: T } | FileFailure {
  const file = readText(path);
  if (file.verdict === "unknown") return file;
  const value = parseJson(file.text, schema);
  return value === undefined ? unknown(`${path} is damaged, or of an unknown format`) : { verdict: "read", value };
}
