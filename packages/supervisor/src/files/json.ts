import { closeSync, fsyncSync, openSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import type * as z from "zod/mini";
import { describeErrno, isSystemError } from "../errors.js";
import { FORMAT_VERSION } from "./names.js";

/** A damaged file will never say more. An unreadable one may, to another user or a newer release. */
export type FileReading<T> =
  { verdict: "read"; value: T } | { verdict: "missing" } | { verdict: "damaged" | "unreadable"; detail: string };

export function readVersionedFile<T>(path: string, schema: z.ZodMiniType<T>): FileReading<T> {
  let data: unknown;
  try {
    // A listing misses a file for each live job, and a miss that throws costs several times as much.
    const found = statSync(path, { throwIfNoEntry: false });
    if (!found) return { verdict: "missing" };
    if (!found.isFile()) return { verdict: "damaged", detail: `${path} is not a file` };
    data = JSON.parse(readFileSync(path, "utf8"));
  } catch (error) {
    if (error instanceof SyntaxError) return { verdict: "damaged", detail: `${path} is damaged` };
    if (isSystemError(error, "ENOENT")) return { verdict: "missing" };
    if (!isSystemError(error)) throw error;
    return { verdict: "unreadable", detail: `${path} cannot be read: ${describeErrno(error.errno)}` };
  }
  const version = (data as { version?: unknown } | null)?.version;
  if (Number.isInteger(version) && Number(version) > FORMAT_VERSION) {
    return { verdict: "unreadable", detail: `${path} has format ${version}, which needs a newer lifesign` };
  }
  const parsed = schema.safeParse(data);
  return version === FORMAT_VERSION && parsed.success
    ? { verdict: "read", value: parsed.data }
    : { verdict: "damaged", detail: `${path} is damaged` };
}

/** Writes a file without showing it. The function that it returns shows it, whole, and needs no space to. */
export function draftVersionedFile(path: string, value: object, { sync = false } = {}): () => void {
  const draft = `${path}.draft`;
  const fd = openSync(draft, "w", 0o600);
  try {
    writeFileSync(fd, versionedText(value));
    if (sync) fsyncSync(fd);
  } finally {
    closeSync(fd);
  }
  return () => renameSync(draft, path);
}

export function versionedText(value: object): string {
  return `${JSON.stringify({ version: FORMAT_VERSION, ...value })}\n`;
}
