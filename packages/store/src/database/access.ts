import type { Statement } from "@lifesign/sqlite";
import { fileError, hasCode, storeError } from "../errors.js";
import type { ReadOnly } from "../types.js";
import { type Connection, type ConnectOptions, connect, isCurrent } from "./connect.js";
import { withStoreErrors } from "./failures.js";
import { refuseNewer } from "./format.js";

const REFUSALS = {
  requested: ["STORE_READ_ONLY", "it was opened read-only"],
  "read-only": ["STORE_READ_ONLY", "its file or folder is read-only"],
  "disk-full": ["STORE_FULL", "it can only be read for now"],
} as const;

/** Runs SQL in transactions, and reconnects when the file or its permissions change. Use it in `read` or `write`. */
export class Access {
  readonly path: string;
  readonly #target: ConnectOptions;
  #connection: Connection;
  #depth = 0;
  #closed = false;
  #isWriting = false;
  /** How often this has begun to write, or has reconnected. */
  #ownChanges = 0;

  constructor(target: ConnectOptions) {
    this.path = target.path;
    this.#target = target;
    this.#connection = connect(target, target.busyTimeoutMs);
  }

  get readOnly(): ReadOnly | null {
    return this.#connection.readOnly;
  }

  /** In `read`: changes whenever what is stored may have. Undefined under the write lock, which may end in a rollback. */
  get stamp(): string | undefined {
    if (this.#isWriting) return undefined;
    // SQLite counts only the commits of other connections.
    return `${this.#ownChanges} ${(this.get("PRAGMA data_version") as { data_version: number }).data_version}`;
  }

  get(sql: string, ...parameters: unknown[]): unknown {
    return this.#use(sql, (statement) => statement.get(...parameters));
  }

  all(sql: string, ...parameters: unknown[]): unknown[] {
    return this.#use(sql, (statement) => statement.all(...parameters));
  }

  each(sql: string, visit: (row: unknown) => void): void {
    this.#use(sql, (statement) => {
      for (const row of statement.iterate()) visit(row);
    });
  }

  /** Returns the number of rows changed. */
  run(sql: string, ...parameters: unknown[]): number {
    return this.#use(sql, (statement) => statement.run(...parameters).changes);
  }

  read<T>(work: () => T): T {
    if (this.#depth > 0) return work();
    this.#refresh(this.#target.busyTimeoutMs);
    try {
      return this.#transact("BEGIN", work);
    } catch (error) {
      // Even a read can need to write the -shm, as after a writer's crash. A new connection can fall back.
      if (!hasCode(error, "STORE_READ_ONLY", "STORE_FULL")) throw error;
      this.#reconnect(this.#target.busyTimeoutMs);
      return this.#transact("BEGIN", work);
    }
  }

  write<T>(work: () => T, waitMs = this.#target.busyTimeoutMs): T {
    if (this.#depth > 0) {
      this.run("SAVEPOINT nested");
      return this.#finish(work, "RELEASE nested", "ROLLBACK TO nested; RELEASE nested");
    }
    this.#refresh(waitMs);
    const { db, readOnly } = this.#connection;
    if (readOnly) {
      const [code, detail] = REFUSALS[readOnly.cause];
      throw fileError(code, this.path, detail);
    }
    if (waitMs === this.#target.busyTimeoutMs) return this.#transact("BEGIN IMMEDIATE", work);
    db.pragma(`busy_timeout = ${waitMs}`);
    try {
      return this.#transact("BEGIN IMMEDIATE", work);
    } finally {
      if (db.open) db.pragma(`busy_timeout = ${this.#target.busyTimeoutMs}`);
    }
  }

  close(): void {
    this.#closed = true;
    this.#connection.db.close();
  }

  #refuseIfClosed(): void {
    if (this.#closed) throw fileError("STORE_CLOSED", this.path, "by close() or its signal");
  }

  #refresh(waitMs: number): void {
    this.#refuseIfClosed();
    if (!this.#connection.db.open || !isCurrent(this.#connection, this.path)) this.#reconnect(waitMs);
  }

  #reconnect(waitMs: number): void {
    const previous = this.#connection;
    this.#ownChanges++;
    // Closed first, since connections of one process to one file share their -shm and their locks.
    if (previous.source.kind === "direct") previous.db.close();
    this.#connection = connect(this.#target, waitMs, previous);
    if (previous.db !== this.#connection.db) previous.db.close();
  }

  #transact<T>(begin: string, work: () => T): T {
    this.run(begin);
    this.#isWriting = begin !== "BEGIN";
    if (this.#isWriting) this.#ownChanges++;
    const checked = () => {
      // A newer version may have migrated the file since it was opened.
      refuseNewer(this.path, (this.get("PRAGMA user_version") as { user_version: number }).user_version);
      return work();
    };
    return this.#finish(checked, "COMMIT", "ROLLBACK");
  }

  #finish<T>(work: () => T, commit: string, rollback: string): T {
    const { db } = this.#connection;
    this.#depth++;
    try {
      const result = work();
      if (result instanceof Promise) {
        throw storeError("INVALID_OPTION", "a transaction cannot wait for a promise", "Pass a synchronous function.");
      }
      this.run(commit);
      return result;
    } catch (error) {
      if (db.inTransaction) withStoreErrors(this.path, () => db.exec(rollback));
      throw error;
    } finally {
      this.#depth--;
    }
  }

  #use<T>(sql: string, action: (statement: Statement) => T): T {
    this.#refuseIfClosed();
    const { db, statements } = this.#connection;
    // SQLite abandons a transaction on some failures. If the caller caught that, the rest must not commit alone.
    if (this.#depth > 0 && !db.inTransaction) {
      throw fileError("STORE_UNAVAILABLE", this.path, "an earlier failure rolled this transaction back");
    }
    return withStoreErrors(this.path, () => {
      const statement = statements.get(sql) ?? db.prepare(sql);
      statements.set(sql, statement);
      return action(statement);
    });
  }
}
