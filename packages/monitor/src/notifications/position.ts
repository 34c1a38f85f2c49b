import type { EventRecord, Events } from "@lifesign/store";

/** How far the history has been read. */
export interface Position {
  cursor: number;
  /** The time of the event at the cursor, which tells it from one with that cursor in another database. */
  at: number;
  /** Nothing that happened before this time is notified. */
  notBefore: number;
}

/** Starts from the first event, as the history may already hold some that happened after `time`. */
export const startingAt = (time: number): Position => ({ cursor: 0, at: time, notBefore: time });

export const positionAfter = ({ notBefore }: Position, { cursor, at }: EventRecord): Position => ({
  cursor,
  at,
  notBefore,
});

/** A repaired or deleted database numbers its events anew, and holds each kept job's ending a second time. */
export function checkedPosition(position: Position, events: Events): Position {
  const { cursor, at } = position;
  if (cursor === 0) return position;
  const [event] = events.list({ after: cursor - 1, limit: 1 });
  const replaced = events.latestCursor() < cursor || (event?.cursor === cursor && event.at !== at);
  return replaced ? startingAt(Math.max(at, position.notBefore)) : position;
}
