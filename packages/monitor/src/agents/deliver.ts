import { type AgentEvent, type AgentHistory, mergeEvent, statusOf, withoutFuture } from "@lifesign/reconcile";
import type { Json, SessionRecord } from "@lifesign/store";
import type { Context } from "../context.js";
import { detail } from "../details.js";
import { projectOf } from "../project.js";
import { type Binding, sameProcess } from "./binding.js";
import type { Delivery } from "./delivery.js";

/** An event this soon after a conversation's end is a straggler, unless it plainly begins something. */
const REOPEN_AFTER_MS = 3_000;
/** The runs of one conversation that are searched for the one with the reporter's process. */
const RUNS_SEARCHED = 20;

export function merged(history: AgentHistory | undefined, event: AgentEvent): AgentHistory {
  return mergeEvent(history && withoutFuture(history, Date.now()), event);
}

export function bindingDetail(binding: Binding): { agent: Json } {
  return { agent: binding as unknown as Json };
}

/** A partial update keeps what is known. The kind is fixed at the first sure answer, and so is the folder. */
function updated(known: Binding | undefined, { reporter, event }: Delivery): Binding {
  const history = merged(known?.history, event);
  if (!known) return { ...reporter, history };
  const { kind, home } = known.kind ? known : reporter;
  // A subagent has a transcript of its own.
  const transcriptPath = (event.childId ? null : reporter.transcriptPath) ?? known.transcriptPath;
  return {
    ...known,
    kind,
    home,
    transcriptPath,
    cwd: known.cwd ?? reporter.cwd,
    pane: known.pane ?? reporter.pane,
    history,
  };
}

/** The session that has this conversation in this very process. Another process inherits nothing. */
function ownSession({ store }: Context, { conversationId, reporter, job }: Delivery): SessionRecord | undefined {
  const candidates = conversationId
    ? store.sessions.list({ alias: conversationId, limit: RUNS_SEARCHED })
    : [...store.sessions.list({ kind: "agent", live: true }), ...[store.sessions.get(job?.id ?? "") ?? []].flat()];
  // An event that could not be traced to a process belongs to the conversation's latest run.
  if (!reporter.process) return conversationId ? candidates[0] : undefined;
  const own = candidates.filter((record) => sameProcess(detail(record, "agent")?.process, reporter.process));
  if (conversationId || own.length === 1) return own[0];
  // Of several, a report that names none can only mean the one that has no id.
  return own.find(({ alias }) => alias === null);
}

function beginsAgain({ ending }: SessionRecord, { event: { type, at }, reporter }: Delivery): boolean {
  if (ending?.outcome !== "closed" || type === "end" || !reporter.process) return false;
  const after = at - (ending.endedAt ?? ending.noticedAt);
  return after > (type === "start" || type === "prompt" ? 0 : REOPEN_AFTER_MS);
}

const lastEventAt = (binding: Binding) => statusOf(binding.history).lastEventAt ?? 0;

/** An agent that was started as a job shares that job's session, unless another live agent in it already does. */
function hostJob({ store, probe }: Context, { job, reporter, event }: Delivery): SessionRecord | "late" | undefined {
  const record = job ? store.sessions.get(job.id) : undefined;
  if (!record || !job?.lineage.some((ancestor) => sameProcess(ancestor, record.keeper))) return undefined;
  const bound = detail(record, "agent");
  if (!bound) return record;
  if (!sameProcess(bound.process, reporter.process)) {
    return !record.ending && bound.process && probe.check(bound.process).verdict === "gone" ? record : undefined;
  }
  if (reporter.manyConversations) return undefined;
  return event.type === "end" || event.at < lastEventAt(bound) ? "late" : record;
}

/** A process that holds one conversation at a time has left the older one, even if that end was never reported. */
function closeSuperseded({ store }: Context, created: SessionRecord, { reporter, event }: Delivery): void {
  if (reporter.manyConversations || !reporter.process) return;
  for (const rival of store.sessions.list({ kind: "agent", live: true })) {
    const theirs = detail(rival, "agent");
    if (rival.id === created.id || !theirs || theirs.manyConversations) continue;
    if (!sameProcess(theirs.process, reporter.process)) continue;
    const [older, at] =
      lastEventAt(theirs) <= event.at ? [rival, event.at] : [created, Math.max(rival.createdAt, event.at)];
    const binding = detail(older, "agent") as Binding;
    store.sessions.update(older.id, older.revision, {
      details: bindingDetail({ ...binding, history: merged(binding.history, { type: "end", at }) }),
    });
  }
}

function create(context: Context, delivery: Delivery): SessionRecord {
  const { conversationId, reporter, command, name, event } = delivery;
  const { cwd, process } = reporter;
  const created = context.store.sessions.create({
    ...{ kind: "agent", alias: conversationId, name, command, cwd, process },
    ...{ createdAt: Math.min(event.at, Date.now()), startedAt: Math.min(event.at, Date.now()) },
    project: cwd && projectOf(cwd),
    details: bindingDetail(updated(undefined, delivery)),
  });
  // Only an agent's own hooks are known to keep to one conversation. A tool may report on many.
  if (reporter.kind) closeSuperseded(context, created, delivery);
  return created;
}

/** Files an event under its session, and returns that. Filing it twice changes nothing. Call it in a transaction. */
export function deliver(context: Context, delivery: Delivery): SessionRecord | undefined {
  const { sessions } = context.store;
  const { conversationId, name } = delivery;
  const own = ownSession(context, delivery);
  if (own && !beginsAgain(own, delivery)) {
    const details = bindingDetail(updated(detail(own, "agent"), delivery));
    return sessions.update(own.id, own.revision, { details, name: name ?? undefined });
  }
  const job = hostJob(context, delivery);
  if (job === "late") return undefined;
  if (!job) return create(context, delivery);
  return sessions.update(job.id, job.revision, {
    alias: conversationId,
    details: bindingDetail(updated(undefined, delivery)),
  });
}
