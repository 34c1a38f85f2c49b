import type { Database } from "@lifesign/sqlite";
import { NotifyError } from "../errors.js";
import type { Notification } from "../notification.js";
import type { ChatMove } from "../transport/program.js";
import { connect, MOVES_TABLE, withOutboxErrors } from "./database.js";

export const MAX_AGE_MS = 86_400_000;
const MAX_PER_CHANNEL = 1000;
const MAX_BYTES = 256 * 1024;
const REMEMBERED_IDS = 20_000;
/** After this many errors a notification moves behind the others, in case its content is the cause. */
const STRIKES_PER_TURN = 5;

/** A notification for one named channel. */
export interface Delivery {
  channel: string;
  notification: Notification;
}

export interface Entry extends Delivery {
  seq: number;
  /** How many attempts to deliver this notification were answered with an error. */
  strikes: number;
  /** The channel's failed attempts in a row. */
  failures: number;
  waitMs: number;
}

/** What has become of one channel's notifications. Times are epoch milliseconds. */
export interface ChannelStatus {
  name: string;
  queued: number;
  delivered: number;
  /** Why the last attempt failed, or null if it did not. */
  failure: string | null;
  givenUp: number;
  givenUpAt: number | null;
  givenUpReason: string | null;
  /** The latest new id that Telegram has given for its group. */
  chatMove?: ChatMove;
}

export class Outbox {
  readonly #database: Database;

  constructor(
    private readonly path: string,
    private readonly now: () => number,
  ) {
    this.#database = withOutboxErrors(path, () => connect(path));
  }

  #write<T>(work: () => T): T {
    return withOutboxErrors(this.path, () => this.#database.transaction(work).immediate());
  }

  #run(sql: string, ...values: unknown[]): number {
    return this.#database.prepare(sql).run(...values).changes;
  }

  #all<Row>(sql: string, ...values: unknown[]): Row[] {
    return withOutboxErrors(this.path, () => this.#database.prepare(sql).all(...values) as Row[]);
  }

  #discard(channel: string, reason: string, condition: string, ...values: unknown[]): number {
    const count = this.#run(`DELETE FROM queue WHERE channel = ? AND ${condition}`, channel, ...values);
    const sql = "UPDATE channels SET given_up = given_up + ?, given_up_at = ?, given_up_reason = ? WHERE name = ?";
    if (count > 0) this.#run(sql, count, this.now(), reason, channel);
    return count;
  }

  position(): string | undefined {
    return this.#all<{ value: string }>("SELECT value FROM position")[0]?.value;
  }

  enqueue(deliveries: Delivery[], position: string | undefined): void {
    this.#write(() => {
      for (const { channel, notification } of deliveries) {
        const body = JSON.stringify(notification);
        if (Buffer.byteLength(body) > MAX_BYTES)
          throw new NotifyError(
            "NOTIFICATION_TOO_LARGE",
            `Notification ${notification.id} is over 256 kB. Shorten it.`,
          );
        if (!this.#run("INSERT OR IGNORE INTO seen (id) VALUES (?)", JSON.stringify([channel, notification.id])))
          continue;
        this.#run("INSERT OR IGNORE INTO channels (name) VALUES (?)", channel);
        this.#run("INSERT INTO queue (channel, queued_at, body) VALUES (?, ?, ?)", channel, this.now(), body);
      }
      for (const channel of new Set(deliveries.map(({ channel }) => channel))) {
        const oldest = `seq IN (SELECT seq FROM queue WHERE channel = ? ORDER BY seq DESC LIMIT -1 OFFSET ${MAX_PER_CHANNEL})`;
        this.#discard(channel, `more than ${MAX_PER_CHANNEL} were queued`, oldest, channel);
      }
      this.#run("DELETE FROM seen WHERE seq <= (SELECT max(seq) FROM seen) - ?", REMEMBERED_IDS);
      if (position !== undefined) this.#run("REPLACE INTO position VALUES (1, ?)", position);
    });
  }

  /** Gives up notifications older than a day, including those of a channel that is no longer configured. */
  expire(): void {
    const cutoff = this.now() - MAX_AGE_MS;
    const stale = this.#all<{ channel: string }>("SELECT DISTINCT channel FROM queue WHERE queued_at < ?", cutoff);
    for (const { channel } of stale)
      this.#write(() => this.#discard(channel, "not delivered within a day", "queued_at < ?", cutoff));
  }

  next(channel: string): Entry | undefined {
    // A pause that began in the future was set before the clock was put back.
    const sql = `SELECT seq, channel, strikes, failures, body, iif(paused_at > @now, 0, paused_until - @now) AS waitMs
      FROM queue JOIN channels ON name = channel WHERE seq =
        (SELECT seq FROM queue WHERE channel = @channel ORDER BY strikes / ${STRIKES_PER_TURN}, seq LIMIT 1)`;
    const [row] = this.#all<Omit<Entry, "notification"> & { body: string }>(sql, { channel, now: this.now() });
    return row && { ...row, notification: withOutboxErrors(this.path, () => JSON.parse(row.body)) };
  }

  #attempted(channel: string, failure: string | null, pauseMs: number): void {
    const sql = `UPDATE channels SET failure = @failure, failures = iif(@pauseMs > 0 AND @failure IS NOT NULL, failures + 1, 0),
      delivered = delivered + (@failure IS NULL), paused_at = @now, paused_until = @now + @pauseMs WHERE name = @channel`;
    this.#run(sql, { channel, failure, pauseMs, now: this.now() });
  }

  delivered({ seq, channel }: Entry, pauseMs: number): void {
    this.#write(() => {
      this.#run("DELETE FROM queue WHERE seq = ?", seq);
      this.#attempted(channel, null, pauseMs);
    });
  }

  postpone({ seq, channel }: Entry, reason: string, pauseMs: number, strikes: number): void {
    this.#write(() => {
      this.#run("UPDATE queue SET strikes = ? WHERE seq = ?", strikes, seq);
      this.#attempted(channel, reason, pauseMs);
    });
  }

  giveUp({ seq, channel }: Entry, reason: string): void {
    this.#write(() => {
      this.#discard(channel, reason, "seq = ?", seq);
      this.#attempted(channel, reason, 0);
    });
  }

  /** Drops a notification that is out of date. It does not count as given up. */
  withdraw({ seq }: Entry): void {
    this.#write(() => this.#run("DELETE FROM queue WHERE seq = ?", seq));
  }

  resume(channel: string): void {
    this.#write(() => this.#run("UPDATE channels SET failures = 0, paused_until = 0 WHERE name = ?", channel));
  }

  chatMoved(channel: string, { from, to }: ChatMove): void {
    this.#write(() => {
      this.#run(MOVES_TABLE);
      this.#run("REPLACE INTO chat_moves VALUES (?, ?, ?)", channel, from, to);
    });
  }

  #chatMoves(): Map<string, ChatMove> {
    if (this.#all("SELECT 1 FROM sqlite_schema WHERE name = 'chat_moves'").length === 0) return new Map();
    const rows = this.#all<{ channel: string; old_id: string; new_id: number }>("SELECT * FROM chat_moves");
    return new Map(rows.map(({ channel, old_id: from, new_id: to }) => [channel, { from, to }]));
  }

  status(): ChannelStatus[] {
    const moves = this.#chatMoves();
    const statuses =
      this.#all<ChannelStatus>(`SELECT name, (SELECT count(*) FROM queue WHERE channel = name) AS queued, delivered, failure,
      given_up AS givenUp, given_up_at AS givenUpAt, given_up_reason AS givenUpReason FROM channels ORDER BY name`);
    return statuses.map((status) =>
      moves.has(status.name) ? { ...status, chatMove: moves.get(status.name) } : status,
    );
  }

  close(): void {
    this.#database.close();
  }
}
