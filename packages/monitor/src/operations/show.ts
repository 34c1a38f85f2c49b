import { exitCodeText } from "@lifesign/format";
import type { SessionRecord } from "@lifesign/store";
import { assess } from "../core/assess.js";
import { attemptOf } from "../core/attempts.js";
import { DETAIL_KEYS, detailIfReadable, unreadableDetails } from "../core/details.js";
import type { Fact } from "../core/evidence.js";
import type { Assessment } from "../core/judge.js";
import { logFacts } from "../core/log-facts.js";
import type { AssessParts, Parts, ResolveParts } from "../core/parts.js";
import { assessRef } from "../core/resolve.js";
import type { Session } from "../core/session.js";
import { toSession } from "../core/session-view.js";
import { isoTime } from "../core/time.js";
import { NO_TOKEN_USAGE, type TokenUsage } from "../core/token-usage.js";
import { updateIfWritable } from "../core/update-session.js";
import { tokenUsageOf } from "./session-tokens.js";

/** One thing that was found, and when it held. */
export interface EvidenceItem {
  source: string;
  finding: string;
  at: string;
}

function explainRecord(record: SessionRecord): Fact[] {
  const facts: Fact[] = unreadableDetails(record, DETAIL_KEYS).map((key) => ({
    source: "record",
    finding: `its stored ${key} is damaged or needs a newer lifesign`,
  }));
  if (!record.ending) return facts;
  const { exitCode, signal, endedAt, noticedAt } = record.ending;
  const result = signal
    ? `signal ${signal}`
    : exitCode === null
      ? "no exit result"
      : `exit code ${exitCodeText(exitCode)}`;
  return [{ source: "record", finding: `ended with ${result}`, at: endedAt ?? noticedAt }, ...facts];
}

/**
 * A log can be cut short after its count was taken, as by a power cut. Measuring that is too slow for a listing, so it
 * is done here, and an ended session keeps the new count.
 */
function recountDropped(parts: Parts<"store">, { record, backend }: Assessment, known: number | null): number | null {
  if (known === null || !backend.storedLog) return known;
  const { droppedBytes = known } = logFacts(backend.storedLog(record), true) ?? {};
  if (droppedBytes <= known) return known;
  if (record.ending) updateIfWritable(parts, record.id, () => ({ droppedBytes }), { busyTimeoutMs: 0 });
  return droppedBytes;
}

/** A session with what stands behind its verdict, for a person to read. */
export async function show(
  parts: ResolveParts & Parts<"home" | "readOnly">,
  ref: string,
): Promise<Session & TokenUsage & { evidence: EvidenceItem[] }> {
  const assessment = await assessRef(parts, ref, "read");
  const { record, backend, evidence } = assessment;
  const facts = [...explainRecord(record), ...backend.explain(record, evidence)];
  const items = facts.map(({ source, finding, at = evidence.now }) => ({ source, finding, at: isoTime(at) }));
  const session = toSession(assessment);
  const usage = (await tokenUsageOf(parts, [record]))[record.id] ?? NO_TOKEN_USAGE;
  return {
    ...session,
    droppedBytes: recountDropped(parts, assessment, session.droppedBytes),
    ...usage,
    evidence: items,
  };
}

/** For an attempt that has not run, and so has no output: the one before it, if that is still kept. */
export async function previousAttempt(
  parts: AssessParts,
  { startedAt, restartOf }: Pick<Session, "startedAt" | "restartOf">,
): Promise<Session | undefined> {
  let record = startedAt === null && restartOf !== null ? parts.store.sessions.get(restartOf) : undefined;
  // The runs of a schedule that were skipped or missed have no output either.
  while (record && record.keeper === null && record.startedAt === null && detailIfReadable(record, "policy")?.run)
    record = parts.store.sessions.get(attemptOf(record).previous ?? "");
  const [assessment] = await assess(parts, record ? [record] : []);
  return assessment && toSession(assessment);
}
