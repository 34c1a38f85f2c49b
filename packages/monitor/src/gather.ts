import type { Identity, Liveness } from "@lifesign/probe";
import type { ActivityEvidence, Evidence, JobEvidence } from "@lifesign/reconcile";
import type { SessionRecord } from "@lifesign/store";
import type { Observation } from "@lifesign/supervisor";
import type { Binding } from "./agents/binding.js";
import { agentEvidence } from "./agents/evidence.js";
import type { Context } from "./context.js";
import { detail } from "./details.js";
import { marksOf, OWNER_ENDED } from "./job-marks.js";
import { handleOf } from "./job-records.js";
import { logFacts } from "./log-facts.js";
import { overMemory } from "./policies/memory.js";
import { type WatchEvidence, watchEvidence } from "./sources/evidence.js";

/** The evidence that decides a verdict, and the facts that only go along with it. */
export interface Gathered extends Evidence, WatchEvidence {
  job?: Observation & JobEvidence;
  process?: Liveness;
  binding?: Binding;
  log?: { droppedBytes: number; diskBytes: number };
}

/** A job that dies of a signal this long after we sent it one had survived ours, and got another from elsewhere. */
const SIGNAL_TAKES_EFFECT_MS = 600_000;

function signalsSent(context: Context, id: string, { report }: Observation): string[] {
  const { signal, at = 0 } = report?.exit ?? {};
  const sentAt = signal ? marksOf(context, id).get(signal) : undefined;
  return signal && sentAt !== undefined && at - sentAt < SIGNAL_TAKES_EFFECT_MS ? [signal] : [];
}

/** Asks once for all, where asking is dear. */
function inBulk<Key, Question, Answer>(
  keys: readonly Key[],
  questionFor: (key: Key) => Question | null | undefined,
  ask: (questions: Question[]) => Answer[],
): Map<Key, Answer> {
  const asked = keys.flatMap((key) => [questionFor(key)].flatMap((question) => (question ? [{ key, question }] : [])));
  const answers = asked.length > 0 ? ask(asked.map(({ question }) => question)) : [];
  return new Map(asked.map(({ key }, index) => [key, answers[index] as Answer]));
}

/** All the activities are read once, however many sessions there are. */
function activitiesBySession({ store, probe }: Context): Map<string, ActivityEvidence[]> {
  const activities = store.activities.list();
  const answers = probe.checkAll(activities.map(({ process }) => process));
  const bySession = new Map<string, ActivityEvidence[]>();
  for (const [index, activity] of activities.entries()) {
    const others = bySession.get(activity.sessionId) ?? [];
    bySession.set(activity.sessionId, [...others, { ...activity, process: answers[index] as Liveness }]);
  }
  return bySession;
}

/** Looks at everything that bears on these sessions. One that has ended needs no look. */
export async function gather(
  context: Context,
  records: readonly SessionRecord[],
  { useStore = true } = {},
): Promise<Gathered[]> {
  const now = Date.now();
  const live = records.filter((record) => !record.ending);
  // First, as it may take seconds, by which the local evidence would be out of date.
  const remote = live.filter(({ details }) => details.nomad);
  const placed = remote[0] && (await (await import("./nomad/evidence.js")).nomadEvidence(context, remote));
  const bindings = new Map(records.map((record) => [record, detail(record, "agent")]));
  const check = (identities: Identity[]) => context.probe.checkAll(identities);
  const jobs = inBulk(live, handleOf, (handles) => context.supervisor.observeAll(handles));
  // For a job, this is the agent within it.
  const processes = inBulk(live, (record) => (record.keeper ? bindings.get(record)?.process : record.process), check);
  // After the processes, so that a footer written just before an exit is not missed.
  const watched = await watchEvidence(context, live, now);
  const stoppers = inBulk(live, (record) => record.stopRequest?.by, check);
  const activities = useStore && live.length > 0 ? activitiesBySession(context) : undefined;

  return records.map((record) => {
    const [job, process, binding] = [jobs.get(record), processes.get(record), bindings.get(record)];
    const agent = binding && agentEvidence(record, binding, process);
    const common = { now, binding, agent, activities: activities?.get(record.id) };
    const stop = stoppers.get(record)?.verdict === "alive" ? "under-way" : undefined;
    const watch = watched.get(record);
    if (placed?.has(record)) return { ...common, ...placed.get(record) };
    // The process of a source's session is only one part of it.
    if (!job) return { ...common, ...watch, process: watch?.source ? undefined : process, stop };
    const marks = {
      shell: detail(record, "shell"),
      signalsSent: signalsSent(context, record.id, job),
      overMemory: job.report?.stop ? overMemory(context, record) : undefined,
      ownerEnded: Boolean(job.report?.stop) && marksOf(context, record.id).has(OWNER_ENDED),
    };
    return {
      job: Object.assign(marks, job),
      log: logFacts(context.supervisor.log(record.id), job.presence === "absent"),
      ...common,
    };
  });
}
