import { isSystemError } from "@lifesign/internal/system-error";
import type { SessionRecord, Sessions } from "@lifesign/store";
import { walkAttempts } from "./attempts.js";
import { offeredResume } from "./conversations.js";
import { awaitedBy, awaitsStart, DependencyOutcomes } from "./dependencies.js";
import { isUnwritable, MonitorError } from "./errors.js";
import type { CallerKnowledge, Gathered } from "./evidence.js";
import { gather } from "./gather.js";
import { type Assessment, judge, type UnsavedAssessment } from "./judge.js";
import type { AssessParts, Parts } from "./parts.js";

export interface AssessOptions extends CallerKnowledge {
  warnings?: Set<string>;
  /** A dependency that itself waits is taken as it is stored, so that a long chain is not judged for each of its links. */
  directOnly?: boolean;
}

/** A reader's answer does not depend on saving what it saw, so it waits only briefly for the lock. */
const SAVE_WAIT_MS = 250;
/** How often a session is assessed again because another process changed its record first. */
const MAX_ROUNDS = 5;

/** Saves by compare and swap. Gives the ids to assess again: records that changed meanwhile, and new attempts. */
function save({ store }: Parts<"store">, judged: UnsavedAssessment[], { warnings, mustSave }: AssessOptions): string[] {
  const changed = judged.filter(({ changes, plan }) => changes || plan.removeActivities);
  if (changed.length === 0) return [];
  const swap = ({ record, backend, changes, event, plan }: UnsavedAssessment): SessionRecord[] => {
    for (const id of plan.removeActivities ?? []) store.activities.remove(id);
    if (!changes) return [record];
    const saved = store.sessions.update(record.id, record.revision, changes, event);
    if (!saved) return [];
    return (plan.restart && backend.queueNextAttempt?.(saved, plan.restart)) ?? [saved];
  };
  try {
    const results = store.transaction(() => changed.map(swap), mustSave ? {} : { busyTimeoutMs: SAVE_WAIT_MS });
    return changed.flatMap((assessment, index) => {
      const [saved, ...added] = results[index] ?? [];
      assessment.record = saved ?? assessment.record;
      return saved ? added.map(({ id }) => id) : [assessment.record.id];
    });
  } catch (error) {
    if (mustSave || !(isUnwritable(error) || isSystemError(error))) throw error;
    if (error.code !== "STORE_READ_ONLY")
      warnings?.add(`What is shown is current, but was not saved. ${error.message}`);
    return changed
      .map(({ record }) => record)
      .filter(({ id, revision }) => store.sessions.get(id)?.revision !== revision)
      .map(({ id }) => id);
  }
}

/** Judges these sessions and, first, those that they wait on. What the caller knows applies only to the `asked` ids. */
async function judgeWithDependencies(
  parts: AssessParts,
  records: SessionRecord[],
  asked: Set<string>,
  { add, startFailure, stopCause, directOnly }: AssessOptions,
): Promise<UnsavedAssessment[]> {
  const awaited = awaitedBy(parts, records, directOnly);
  const isJudged = (record: SessionRecord) => !record.ending && !(directOnly && awaitsStart(record) && !record.keeper);
  const all = new Map([...awaited].filter(([, record]) => isJudged(record)));
  for (const record of records) all.set(record.id, record);
  const oldestFirst = [...all.values()].sort((a, b) => a.createdAt - b.createdAt);
  const ordered = parts.backends.all.reduce((known, backend) => backend.withUnstored?.(known) ?? known, oldestFirst);
  const gathered = await gather(parts, ordered);
  const outcomes = new DependencyOutcomes(awaited);
  return ordered.map((record, index) => {
    const evidence = gathered[index] as Gathered;
    if (evidence.queue) evidence.queue.after = outcomes.of(record);
    if (asked.has(record.id)) Object.assign(evidence, add);
    if (asked.has(record.id) && evidence.queue) Object.assign(evidence.queue, { failure: startFailure, stopCause });
    const result = judge(parts, record, evidence);
    outcomes.update(result.record, result.plan.restart !== undefined || evidence.unreadable !== undefined);
    return result;
  });
}

/** Has each backend make the changes that it planned while gathering. */
async function applyPlanned(assessments: Iterable<Assessment>): Promise<void> {
  const apply = async (assessment: Assessment) => {
    const { backend, record, evidence } = assessment;
    assessment.record = (await backend.apply?.(record, evidence)) ?? record;
  };
  await Promise.all([...assessments].filter(({ evidence }) => evidence.planned?.length).map(apply));
}

/**
 * Gathers, reconciles and saves. The answers are in the order asked, without any session that was removed
 * meanwhile, and followed by any attempt that a restart policy has just queued for one of them.
 */
export async function assess(
  parts: AssessParts,
  records: SessionRecord[],
  options: AssessOptions = {},
): Promise<Assessment[]> {
  const asked = new Set(records.map(({ id }) => id));
  const results = new Map<string, Assessment>();
  for (let todo = records, round = 0; todo.length > 0 && round < MAX_ROUNDS; round++) {
    const judged = await judgeWithDependencies(parts, todo, asked, options);
    const again = save(parts, judged, options);
    for (const result of judged) results.set(result.record.id, result);
    // Another process may have stored a job's end first, and with it the next attempt, which must not be missed.
    const steps = again.flatMap((id) => walkAttempts(id, parts.store.sessions.get, "by-policy"));
    for (const { id, record } of steps) if (!record) results.delete(id);
    todo = steps.flatMap(({ record }) => record ?? []);
  }
  await applyPlanned(results.values());
  const recordOf = (id: string) => results.get(id)?.record;
  const nextAttempts = records.flatMap(({ id, ending }) =>
    ending || !recordOf(id)?.ending ? [] : walkAttempts(id, recordOf, "by-policy").map((step) => step.id),
  );
  const answers = [...new Set([...asked, ...nextAttempts])].flatMap((id) => results.get(id) ?? []);
  for (const answer of answers) answer.resume = await offeredResume(parts, answer.record, answer.evidence);
  for (const answer of answers) if (answer.record.ending) answer.leftovers = answer.backend.leftovers?.(answer.record);
  return answers;
}

/** The stored sessions, once the backends have added what was waiting to be stored, such as agents' spooled events. */
export function currentSessions(parts: Parts<"store" | "backends">, warnings?: Set<string>): Sessions {
  for (const backend of parts.backends.all) {
    const warning = backend.catchUp?.();
    if (warning) warnings?.add(warning);
  }
  return parts.store.sessions;
}

/** Has the backends look for running sessions that have no record yet. */
export async function discoverSessions(parts: Parts<"backends">, warnings?: Set<string>): Promise<void> {
  for (const backend of parts.backends.all) {
    const warning = await backend.discover?.();
    if (warning) warnings?.add(warning);
  }
}

/** Assesses one session, and fails if it has been removed. */
export async function assessRecord(parts: AssessParts, record: SessionRecord, options?: AssessOptions) {
  const [assessment] = await assess(parts, [record], options);
  if (assessment?.record.id !== record.id) throw sessionRemoved(record.id);
  return assessment;
}

/** Assesses the session with this id, as it is stored now. */
export async function assessOne(parts: AssessParts, id: string, options?: AssessOptions): Promise<Assessment> {
  const record = currentSessions(parts).get(id);
  if (!record) throw sessionRemoved(id);
  return assessRecord(parts, record, options);
}

const sessionRemoved = (id: string) => new MonitorError("SESSION_NOT_FOUND", `Session ${id} has been removed.`);
