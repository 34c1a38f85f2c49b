// A job's files name only the attempt before it, so a rebuild has to work out the links that point forward.
import type { SessionRecord } from "@lifesign/store";
import { attemptDetails, attemptOf, nextAttemptId, positionOf } from "./attempts.js";
import { detailIfReadable } from "./details.js";
import type { Parts } from "./parts.js";
import { repeats } from "./policy.js";
import { updateSession } from "./update-session.js";

/** Pairs each job with the id of the nearest earlier attempt of its chain that still has a record. */
function withPredecessors(newestFirst: SessionRecord[]): [SessionRecord, string | null][] {
  const latestOfChain = new Map<string, string>();
  const ordered = newestFirst.toReversed().sort((a, b) => positionOf(a).number - positionOf(b).number);
  return ordered.map((record) => {
    const { first } = positionOf(record);
    // The attempts that the first release started have no position, so each looks like the start of a chain.
    const previous = latestOfChain.get(first) ?? attemptOf(record).previous;
    latestOfChain.set(first, record.id);
    return [record, previous];
  });
}

/** Links rebuilt records into their chains, across attempts that were removed. A split chain could run its job twice. */
export function relinkAttempts(parts: Parts<"store">, rebuilt: ReadonlySet<string>): void {
  const { sessions } = parts.store;
  for (const [record, previous] of withPredecessors(sessions.list({ kind: "job" }))) {
    if (previous === null || !(rebuilt.has(record.id) || rebuilt.has(previous))) continue;
    const before = sessions.get(previous);
    if (!before) continue;
    if (!sessions.get(nextAttemptId(before, "all") ?? "")) {
      const policy = detailIfReadable(record, "policy") ?? {};
      const byPolicy = Boolean(policy.restart?.count) || repeats(policy);
      const details = attemptDetails({ next: { type: "attempt", id: record.id, byPolicy } });
      updateSession(parts, previous, () => ({ details }));
    }
    if (attemptOf(record).previous !== previous)
      updateSession(parts, record.id, () => ({ details: attemptDetails({ previous }) }));
  }
}
