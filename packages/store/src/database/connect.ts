import type { Database, Statement } from "@lifesign/sqlite";
import { hasCode } from "../errors.js";
import type { ReadOnly } from "../types.js";
import { openForReading, openForWriting } from "./direct.js";
import { withStoreErrors } from "./failures.js";
import { fileIdentity, mayWrite } from "./files.js";
import { openSnapshot, stampFiles } from "./snapshot.js";

export interface ConnectOptions {
  path: string;
  readOnly: boolean;
  busyTimeoutMs: number;
}

/** An open database: the file itself or, where SQLite cannot open that, a snapshot of it in memory. */
export interface Connection {
  db: Database;
  statements: Map<string, Statement>;
  readOnly: ReadOnly | null;
  source: { kind: "direct"; identity: string } | { kind: "snapshot"; stamp: string | undefined };
}

function connectDirectly({ path, readOnly }: ConnectOptions, waitMs: number): Connection {
  const allowed = mayWrite(path);
  const db = allowed && !readOnly ? openForWriting(path, waitMs) : openForReading(path, waitMs, allowed);
  return {
    db,
    statements: new Map(),
    readOnly: db.readonly ? { cause: readOnly ? "requested" : "read-only" } : null,
    source: { kind: "direct", identity: fileIdentity(path) },
  };
}

function connectOnce(target: ConnectOptions, waitMs: number, previous: Connection | undefined): Connection {
  const { path } = target;
  try {
    return withStoreErrors(path, () => connectDirectly(target, waitMs));
  } catch (error) {
    if (!hasCode(error, "STORE_READ_ONLY", "STORE_FULL")) throw error;
    const obstacle = error.code === "STORE_FULL" ? "disk-full" : "read-only";
    const readOnly: ReadOnly = { cause: target.readOnly ? "requested" : obstacle };
    const stamp = stampFiles(path);
    if (stamp && previous?.source.kind === "snapshot" && previous.source.stamp === stamp) {
      return { ...previous, readOnly };
    }
    return { db: openSnapshot(path), statements: new Map(), readOnly, source: { kind: "snapshot", stamp } };
  }
}

/** Monotonic, like `performance.now`, whose module takes a millisecond to load. */
const clockMs = () => process.uptime() * 1000;

/** Connects in the best way that works now. The snapshot of `previous` is reused while it is current. */
export function connect(target: ConnectOptions, waitMs: number, previous?: Connection): Connection {
  const deadline = clockMs() + waitMs;
  for (;;) {
    const leftMs = Math.max(0, Math.ceil(deadline - clockMs()));
    try {
      const connection = withStoreErrors(target.path, () => connectOnce(target, leftMs, previous));
      connection.db.pragma(`busy_timeout = ${target.busyTimeoutMs}`);
      return connection;
    } catch (error) {
      // The switch to WAL reports a busy file at once, without waiting; so does a snapshot of a changing file.
      if (!hasCode(error, "STORE_LOCKED") || clockMs() >= deadline) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1 + Math.random() * 10);
    }
  }
}

/** Whether a connection is as good as a new one would be. A snapshot never is: a real one may now be possible. */
export function isCurrent({ source, readOnly }: Connection, path: string): boolean {
  if (source.kind === "snapshot") return false;
  return withStoreErrors(
    path,
    () => source.identity === fileIdentity(path) && !(readOnly?.cause === "read-only" && mayWrite(path)),
  );
}
