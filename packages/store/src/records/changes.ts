import { BLANK_FIELDS } from "@lifesign/internal/blank-session";
import { storeError } from "../errors.js";
import type { NewEvent, SessionChanges, SessionRecord } from "../types.js";
import { limitSession } from "./limits.js";
import { acceptRecord, sessionRecord } from "./schemas.js";

const given = (fields: object) => Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined));

/** The whole, valid record that results from laying `changes` over `base`. */
export function applyChanges(base: Partial<SessionRecord>, changes: SessionChanges): SessionRecord {
  const topics = Object.entries({ ...base.details, ...given(changes.details ?? {}) });
  const details = Object.fromEntries(topics.filter(([, value]) => value !== null));
  const session = acceptRecord(sessionRecord, { ...BLANK_FIELDS, ...base, ...given(changes), details }, "session");
  // Both endings have been through the schema, which puts their keys in one order.
  if (base.ending && JSON.stringify(base.ending) !== JSON.stringify(session.ending)) {
    const detail = `session ${session.id} has ended (${base.ending.outcome}), and that is final`;
    throw storeError("ENDING_FINAL", detail, "Create a new session.");
  }
  limitSession(session);
  return session;
}

/** The events to record for a change of a session. `before` is undefined for a new session. */
export function eventsOfChange(before: SessionRecord | undefined, after: SessionRecord): NewEvent[] {
  const events: NewEvent[] = [];
  if (!before) events.push({ type: "created", data: { state: after.state } });
  else if (before.state !== after.state) events.push({ type: "state", data: { state: after.state } });
  if (after.ending && !before?.ending) events.push({ type: "ended", data: { ...after.ending } });
  return events;
}
