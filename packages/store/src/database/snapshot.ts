import { closeSync, openSync, readFileSync, readSync } from "node:fs";
import { unlessSystemError } from "@lifesign/internal/system-error";
import Database from "@lifesign/sqlite";
import { fileError } from "../errors.js";
import { fileSizes, statOf } from "./files.js";
import { migrate, readFormat, refusePartialPage } from "./format.js";
import { applyWal, WAL_HEADER_BYTES } from "./wal.js";

// Reading the file drops this process's POSIX locks on it. That is safe only after a real connection has
// failed: while any connection of this process holds such a lock, the -wal and -shm exist and another succeeds.

const MAX_SNAPSHOT_BYTES = 2 ** 30;
/** File times move in ticks, so a second write soon after the first may leave them unchanged. */
const TICK_MS = 50;

/** Changes whenever the file does. Undefined while the last change is too recent to promise that. */
function stampOf(path: string): string | undefined {
  const file = statOf(path);
  if (!file?.size) return "empty";
  if (Math.abs(Date.now() - Number(file.ctimeMs)) < TICK_MS) return undefined;
  return `${file.ino}:${file.size}:${file.mtimeNs}:${file.ctimeNs}`;
}

/** A fingerprint of the database and its -wal. While it stays the same, a snapshot is current. */
export function stampFiles(path: string): string | undefined {
  const stamps = [stampOf(path), stampOf(`${path}-wal`)];
  return stamps.includes(undefined) ? undefined : stamps.join(" ");
}

function contentOf(path: string, length?: number): Buffer {
  const fd = unlessSystemError(() => openSync(path, "r"), "ENOENT");
  if (fd === undefined) return Buffer.alloc(0);
  try {
    if (length === undefined) return readFileSync(fd);
    const start = Buffer.alloc(length);
    return start.subarray(0, readSync(fd, start));
  } finally {
    closeSync(fd);
  }
}

/** Frames appended during the read do no harm. A checkpoint or a restarted log does. */
function readImage(path: string): Buffer {
  const stamp = stampOf(path);
  const header = contentOf(`${path}-wal`, WAL_HEADER_BYTES);
  const database = contentOf(path);
  const wal = contentOf(`${path}-wal`);
  const sameLog = header.equals(contentOf(`${path}-wal`, WAL_HEADER_BYTES));
  const sameDatabase = stamp === undefined ? database.equals(contentOf(path)) : stamp === stampOf(path);
  if (!sameLog || !sameDatabase) throw fileError("STORE_LOCKED", path, "it kept changing while being read");
  return applyWal(database, wal);
}

/** Opens a copy in memory, taking no lock and writing nothing. Throws `STORE_LOCKED` if it has to be tried again. */
export function openSnapshot(path: string): Database.Database {
  const { size = 0, walSize = 0 } = fileSizes(path);
  if (size + walSize > MAX_SNAPSHOT_BYTES) {
    throw fileError("STORE_UNAVAILABLE", path, "without write access and free space, at most 1 GB can be read");
  }
  const image = readImage(path);
  // These bytes ask for WAL mode, which a database in memory cannot have.
  if (image[18] === 2 && image[19] === 2) image.fill(1, 18, 20);
  const db = new Database(image.length > 0 ? image : ":memory:");
  try {
    readFormat(db, path);
    refusePartialPage(db, path, image.length);
    db.pragma("temp_store = MEMORY");
    migrate(db, path);
    db.pragma("query_only = ON");
    return db;
  } catch (error) {
    db.close();
    throw error;
  }
}
