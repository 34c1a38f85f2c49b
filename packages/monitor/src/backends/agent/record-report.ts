import { NO_STATUS, statusOf } from "@lifesign/reconcile";
import { projectOf } from "@lifesign/settings";
import type { SessionRecord } from "@lifesign/store";
import { type Binding, bindingDetail, sameProcess, withEvent } from "../../core/agent-binding.js";
import { LIVE_AND_BEGUN } from "../../core/dependencies.js";
import { detail, detailIfReadable, readDetail, valueIfRead } from "../../core/details.js";
import { noteUnrebuildableRecord } from "../../core/lost-database.js";
import type { Parts } from "../../core/parts.js";
import { inheritJobs } from "./inherit-jobs.js";
import type { AgentReport } from "./report.js";

/** An event this soon after a conversation's end is taken as a late one, unless it is a start or a prompt. */
const REOPEN_AFTER_MS = 3_000;
/** How many of a conversation's latest sessions are searched for the one with the reporter's process. */
const RUNS_SEARCHED = 20;

/** A partial update keeps what is known. The kind is fixed at the first sure answer, and so is the folder. */
function updatedBinding(known: Binding | undefined, { reporter, event }: AgentReport): Binding {
  // Being found is no event: what the agent's files show counts only where it is newer than its last event.
  const history = reporter.withoutHooks
    ? (known?.history ?? { settled: NO_STATUS, recent: [] })
    : withEvent(known?.history, event);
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
    pane: reporter.client ? reporter.pane : (known.pane ?? reporter.pane),
    client: reporter.client ?? known.client,
    withoutHooks: known.withoutHooks && reporter.withoutHooks,
    history,
  };
}

/** The session that has this conversation in this very process. Another process inherits nothing. */
function ownSession(
  { store }: Parts<"store">,
  { conversationId, reporter, job }: AgentReport,
): SessionRecord | undefined {
  const candidates = conversationId
    ? store.sessions.list({ alias: conversationId, limit: RUNS_SEARCHED })
    : [...store.sessions.list({ kind: "agent", live: true }), ...[store.sessions.get(job?.id ?? "") ?? []].flat()];
  // An event that could not be traced to a process belongs to the conversation's latest run.
  if (!reporter.process) return conversationId ? candidates[0] : undefined;
  const own = candidates.filter((record) => sameProcess(detailIfReadable(record, "agent")?.process, reporter.process));
  if (conversationId || own.length === 1) return own[0];
  // If a process has several sessions, a report without a conversation id goes to the session without one.
  return own.find(({ alias }) => alias === null);
}

/** The session that was found running in the reporter's process, when nothing yet said which conversation it has. */
function unclaimedSession({ store }: Parts<"store">, { reporter }: AgentReport): SessionRecord | undefined {
  return store.sessions.list(LIVE_AND_BEGUN).find((record) => {
    const binding = record.alias === null ? detailIfReadable(record, "agent") : undefined;
    return binding?.withoutHooks && sameProcess(binding.process, reporter.process);
  });
}

/** A client shows one conversation at a time, so the others that it has shown lose it. */
function takeClientFromOthers({ store }: Parts<"store">, { conversationId, reporter }: AgentReport): void {
  for (const other of reporter.client ? store.sessions.list({ kind: "agent", live: true }) : []) {
    const binding = detailIfReadable(other, "agent");
    if (!binding || other.alias === conversationId || !sameProcess(binding.client, reporter.client)) continue;
    const details = bindingDetail({ ...binding, client: undefined, pane: null });
    store.sessions.update(other.id, other.revision, { details });
  }
}

function beginsAgain({ ending }: SessionRecord, { event: { type, at }, reporter }: AgentReport): boolean {
  if (ending?.outcome !== "closed" || type === "end" || !reporter.process) return false;
  if (reporter.withoutHooks) return true;
  const after = at - (ending.endedAt ?? ending.noticedAt);
  return after > (type === "start" || type === "prompt" ? 0 : REOPEN_AFTER_MS);
}

const lastEventAt = (binding: Binding) => statusOf(binding.history).lastEventAt ?? 0;

/** An agent that was started as a job shares that job's session, unless another live agent in it already does. */
function hostJob(
  { store, probe }: Parts<"probe" | "store">,
  { job, reporter, event }: AgentReport,
): SessionRecord | "late" | undefined {
  const record = job ? store.sessions.get(job.id) : undefined;
  if (!record || !job?.lineage.some((ancestor) => sameProcess(ancestor, record.keeper))) return undefined;
  const reading = readDetail(record, "agent");
  if (reading.verdict === "unreadable") return undefined;
  const bound = valueIfRead(reading);
  if (!bound) return record;
  if (!sameProcess(bound.process, reporter.process)) {
    return !record.ending && bound.process && probe.check(bound.process).verdict === "gone" ? record : undefined;
  }
  if (reporter.manyConversations) return undefined;
  return event.type === "end" || event.at < lastEventAt(bound) ? "late" : record;
}

/** A process that holds one conversation at a time has left the older one, even if that end was never reported. */
function closeSuperseded({ store }: Parts<"store">, created: SessionRecord, { reporter, event }: AgentReport): void {
  if (reporter.manyConversations || !reporter.process) return;
  for (const rival of store.sessions.list({ kind: "agent", live: true })) {
    const theirs = detailIfReadable(rival, "agent");
    if (rival.id === created.id || !theirs || theirs.manyConversations) continue;
    if (!sameProcess(theirs.process, reporter.process)) continue;
    const [older, at] =
      lastEventAt(theirs) <= event.at ? [rival, event.at] : [created, Math.max(rival.createdAt, event.at)];
    const binding = detail(older, "agent") as Binding;
    store.sessions.update(older.id, older.revision, {
      details: bindingDetail({ ...binding, history: withEvent(binding.history, { type: "end", at }) }),
    });
  }
}

function create(parts: Parts<"home" | "store">, report: AgentReport): SessionRecord {
  const { conversationId, reporter, command, name, event } = report;
  const { cwd, process } = reporter;
  const created = parts.store.sessions.create({
    kind: "agent",
    alias: conversationId,
    name,
    command,
    cwd,
    process,
    createdAt: Math.min(event.at, Date.now()),
    startedAt: Math.min(report.startedAt ?? event.at, Date.now()),
    project: cwd && projectOf(cwd),
    details: bindingDetail(updatedBinding(undefined, report)),
  });
  noteUnrebuildableRecord(parts);
  // Only an agent's own hooks are known to keep to one conversation. A tool may report on many.
  if (reporter.kind) closeSuperseded(parts, created, report);
  return created;
}

/** Adds a report to its session, which it may create, and gives that. A repeat changes nothing. Call it in a transaction. */
export function recordReport(parts: Parts<"home" | "probe" | "store">, report: AgentReport): SessionRecord | undefined {
  const { sessions } = parts.store;
  const { conversationId, name } = report;
  takeClientFromOthers(parts, report);
  const own = ownSession(parts, report) ?? unclaimedSession(parts, report);
  // A binding that cannot be read must not be overwritten, so the report gets a session of its own.
  if (own && readDetail(own, "agent").verdict !== "unreadable" && !beginsAgain(own, report)) {
    const details = bindingDetail(updatedBinding(detail(own, "agent"), report));
    const updated = sessions.update(own.id, own.revision, {
      details,
      name: name ?? undefined,
      alias: conversationId ?? undefined,
    });
    return updated && own.alias === null ? inheritJobs(parts, updated) : updated;
  }
  const job = hostJob(parts, report);
  if (job === "late") return undefined;
  if (!job) return inheritJobs(parts, create(parts, report));
  const bound = sessions.update(job.id, job.revision, {
    alias: conversationId,
    details: bindingDetail(updatedBinding(undefined, report)),
  });
  return bound && inheritJobs(parts, bound);
}
