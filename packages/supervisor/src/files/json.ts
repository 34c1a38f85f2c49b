import { closeSync, fsyncSync, openSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { retryWhileBusy } from "@lifesign/internal/busy-file";
import { isSystemError } from "@lifesign/internal/system-error";
import type * as z from "zod/mini";
import { describeErrno } from "../errors.js";

/** One kind of JSON file. Each kind has its own version, which rises only when older readers would misread it. */
export interface FileFormat<T> {
  /** The newest version that this release reads. Every version from 1 up to it is accepted. */
  version: number;
  /** Accepts the content of all those versions. */
  schema: z.ZodMiniType<T>;
}

/** `damaged`: no reader can use the file. `unreadable`: another user or a newer release may be able to. */
export type FileReading<T> =
  { verdict: "read"; value: T } | { verdict: "missing" } | { verdict: "damaged" | "unreadable"; detail: string };

/** A file that is being replaced is closed to readers for far less than this. A listing may meet many that stay closed. */
const BUSY_MS = 30;

export function readVersionedFile<T>(path: string, format: FileFormat<T>): FileReading<T> {
  let data: unknown;
  try {
    // Every live job lacks an exit file, and a stat that returns nothing is much faster than a read that throws.
    const found = retryWhileBusy(() => statSync(path, { throwIfNoEntry: false }), BUSY_MS);
    if (!found) return { verdict: "missing" };
    if (!found.isFile()) return { verdict: "damaged", detail: `${path} is not a file` };
    data = JSON.parse(retryWhileBusy(() => readFileSync(path, "utf8"), BUSY_MS));
  } catch (error) {
    if (error instanceof SyntaxError) return { verdict: "damaged", detail: `${path} is damaged` };
    if (isSystemError(error, "ENOENT")) return { verdict: "missing" };
    if (!isSystemError(error)) throw error;
    return { verdict: "unreadable", detail: `${path} cannot be read: ${describeErrno(error.errno)}` };
  }
  const version = (data as { version?: unknown } | null)?.version;
  if (Number.isInteger(version) && Number(version) > format.version) {
    return { verdict: "unreadable", detail: `${path} has format ${version}, which needs a newer lifesign` };
  }
  const parsed = format.schema.safeParse(data);
  return Number.isInteger(version) && Number(version) >= 1 && parsed.success
    ? { verdict: "read", value: parsed.data }
    : { verdict: "damaged", detail: `${path} is damaged` };
}

/** Writes a file under a draft name. The function that it returns renames it into place, which needs no free space. */
export function draftVersionedFile(path: string, version: number, value: object, { sync = false } = {}): () => void {
  const draft = `${path}.draft`;
  const fd = openSync(draft, "w", 0o600);
  try {
    writeFileSync(fd, versionedText(version, value));
    if (sync) fsyncSync(fd);
  } finally {
    closeSync(fd);
  }
  return () => retryWhileBusy(() => renameSync(draft, path));
}

export function versionedText(version: number, value: object): string {
  return `${JSON.stringify({ version, ...value })}\n`;
}
