import type { Monitor, SessionEvent } from "@lifesign/monitor";

const BATCH = 1_000;

/** Reads the history once, from a cursor on, for the sessions that have ended. */
export class Endings {
  /** How many endings have been read, by outcome. */
  readonly counts = new Map<string, number>();

  constructor(
    private readonly monitor: Monitor,
    private cursor: number,
  ) {}

  /** The `ended` events since the last call. */
  take(): SessionEvent[] {
    const endings: SessionEvent[] = [];
    for (;;) {
      const batch = this.monitor.events({ after: this.cursor, limit: BATCH });
      this.cursor = batch.at(-1)?.cursor ?? this.cursor;
      for (const event of batch.filter(({ type }) => type === "ended")) {
        const outcome = String(event.data.outcome);
        this.counts.set(outcome, (this.counts.get(outcome) ?? 0) + 1);
        endings.push(event);
      }
      if (batch.length < BATCH) return endings;
    }
  }
}
