import { readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { applyWal } from "../src/database/wal.js";
import { newPath, rawDatabase } from "./fixtures/stores.js";

/** A database and a restarted log: growth, a shrink, and stale frames at the end. */
function sample() {
  const path = newPath();
  const db = rawDatabase(path);
  const insert = (bytes) => db.prepare("INSERT INTO t VALUES (?)").run("x".repeat(bytes));
  db.exec("PRAGMA page_size = 512; PRAGMA auto_vacuum = FULL; PRAGMA journal_mode = WAL; CREATE TABLE t (text)");
  insert(30_000);
  db.pragma("wal_checkpoint(RESTART)");
  const staleSize = statSync(`${path}-wal`).size;
  for (const bytes of [10, 2000, 700]) insert(bytes);
  db.exec("DELETE FROM t WHERE rowid = 3");
  insert(1500);
  const [database, wal] = [readFileSync(path), readFileSync(`${path}-wal`)];
  expect(wal.length).toBe(staleSize);
  return { database, wal };
}

test("a torn or corrupted log gives the same bytes as SQLite's own recovery", () => {
  const { database, wal } = sample();
  const copy = newPath();
  const outcomes = new Set();
  const position = fc.noBias(fc.nat(wal.length));
  // SQLite refuses a log of another version outright, so those bytes are left alone.
  const flipped = fc.option(
    fc.oneof(position, fc.nat(60)).filter((at) => at < 4 || at > 7),
    { freq: 2 },
  );
  const property = fc.property(position, flipped, (length, flip) => {
    const damaged = Buffer.from(wal.subarray(0, length));
    if (flip !== null) damaged[flip] ^= 1;
    writeFileSync(copy, database);
    writeFileSync(`${copy}-wal`, damaged);
    rmSync(`${copy}-shm`, { force: true });
    rawDatabase(copy).exec("PRAGMA synchronous = OFF; PRAGMA wal_checkpoint(TRUNCATE)").close();
    const image = applyWal(database, damaged);
    outcomes.add(image.toString("base64"));
    expect(image.equals(readFileSync(copy))).toBe(true);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
  expect(outcomes.size).toBeGreaterThanOrEqual(5);
});
