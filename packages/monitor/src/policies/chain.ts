import type { SessionRecord } from "@lifesign/store";
import { amend } from "../amend.js";
import type { Context } from "../context.js";
import { detail } from "../details.js";

/** A session and the attempts that its restart policy made after it, oldest first. */
export function attemptsFrom({ store }: Context, first: SessionRecord): SessionRecord[] {
  const attempts = [first];
  for (const attempt of attempts) {
    const next = detail(attempt, "retried") && store.sessions.get(detail(attempt, "restartedAs") ?? "");
    if (next) attempts.push(next);
  }
  return attempts;
}

/** Joins the attempts on either side of one that is being removed, so that an older id still leads to the latest. */
export function bypassAttempt(context: Context, record: SessionRecord): void {
  const next = detail(record, "retried") && detail(record, "restartedAs");
  const before = next && context.store.sessions.get(detail(record, "follows") ?? detail(record, "restartOf") ?? "");
  if (!before || !detail(before, "retried") || detail(before, "restartedAs") !== record.id) return;
  amend(context, before.id, () => ({ details: { restartedAs: next } }));
  amend(context, next, () => ({ details: { follows: before.id } }));
}

/** True for a job that was put off and whose command has not been seen to start. */
export function awaitsStart(record: SessionRecord): boolean {
  return !record.ending && record.startedAt === null && detail(record, "putOff") === true;
}

function dependenciesOf(record: SessionRecord): string[] {
  return (awaitsStart(record) && detail(record, "policy")?.after) || [];
}

/** Every stored attempt that one of these records waits on, directly or through others. */
export function awaitedBy(context: Context, records: readonly SessionRecord[]): Map<string, SessionRecord> {
  const awaited = new Map<string, SessionRecord>();
  const ids = new Set(records.flatMap(dependenciesOf));
  for (const id of ids) {
    const first = context.store.sessions.get(id);
    for (const attempt of first ? attemptsFrom(context, first) : []) {
      awaited.set(attempt.id, attempt);
      for (const further of dependenciesOf(attempt)) ids.add(further);
    }
  }
  return awaited;
}
