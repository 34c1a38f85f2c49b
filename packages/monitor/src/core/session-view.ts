import { lastMessageOf } from "@lifesign/reconcile";
import { parsePane } from "@lifesign/sources/panes";
import { attemptOf } from "./attempts.js";
import { detailIfReadable } from "./details.js";
import { healthOf } from "./health.js";
import type { Assessment } from "./judge.js";
import { isOpenFailure } from "./open-failure.js";
import { portOf } from "./port.js";
import { askingTokenOf } from "./question.js";
import type { Session } from "./session.js";
import { isoTime } from "./time.js";
import { nextRunAt, scheduleView, watchView } from "./trigger-view.js";

export function toSession(assessment: Assessment): Session {
  const { record, backend, evidence, verdict, resume = null } = assessment;
  const policy = detailIfReadable(record, "policy") ?? {};
  const { restart, queue = null, priority = null, tags = null } = policy;
  const watch = watchView(assessment, policy);
  const own = backend.describe?.(record) ?? {};
  const { replaces, next, gaveUp } = attemptOf(record);
  const pane = evidence.client?.verdict === "gone" ? undefined : evidence.binding && parsePane(evidence.binding.pane);
  const { id, name, kind, command, cwd, project, owner } = record;
  const { state, outcome, exitCode, signal, activity } = verdict;
  let reason = gaveUp ? `${verdict.reason} Its restart policy gave up: ${gaveUp}.` : verdict.reason;
  if (watch?.problem) reason += ` Changes to its files may go unnoticed: ${watch.problem}.`;
  const { health, healthReason } = healthOf(record, verdict, evidence.now);
  // A record serves many listings, so the caller gets copies of its lists and objects.
  const usage = detailIfReadable(record, "usage");
  const unrestored = evidence.job?.report?.unrestored ?? detailIfReadable(record, "unrestored");
  // No spreads: V8 is ten times slower at a literal that adds fields after one, and a listing makes hundreds.
  return {
    id,
    name: name ?? own.name ?? null,
    kind,
    state,
    outcome,
    exitCode,
    signal,
    activity,
    reason,
    command: command && [...command],
    cwd,
    project,
    owner,
    activitySince: isoTime(verdict.activitySince),
    asking: activity === "waiting" ? (evidence.question?.text ?? null) : null,
    askingKind: activity === "waiting" ? (evidence.question?.kind ?? null) : null,
    askingToken: askingTokenOf(assessment),
    quietSince: isoTime(verdict.quietSince),
    outstanding: verdict.outstanding,
    createdAt: isoTime(record.createdAt),
    startedAt: isoTime(record.startedAt),
    endedAt: isoTime(verdict.endedAt),
    pid: record.process?.pid ?? null,
    keeperPid: record.keeper?.pid ?? null,
    droppedBytes: record.ending ? record.droppedBytes : (evidence.log?.droppedBytes ?? null),
    usage: usage ? { ...usage } : null,
    unrestored: unrestored ? [...unrestored] : null,
    confined: detailIfReadable(record, "confined") ?? false,
    restartOf: replaces,
    restartedAs: next.type === "attempt" ? next.id : null,
    openFailure: isOpenFailure(record),
    acknowledgedAt: isoTime(detailIfReadable(record, "acknowledgedAt") ?? null),
    restart: restart
      ? { policy: restart.policy, count: restart.count, max: restart.max, gaveUp: gaveUp !== null }
      : null,
    health,
    healthReason,
    port: portOf(detailIfReadable(record, "policy")),
    readyAt: isoTime(detailIfReadable(record, "readyAt") ?? null),
    input: detailIfReadable(record, "input") ?? null,
    queue,
    priority,
    nextRunAt: nextRunAt(assessment),
    schedule: scheduleView(policy),
    watch,
    tags: tags && { ...tags },
    agent: evidence.binding?.kind ?? null,
    conversationId: record.alias,
    hooked: evidence.binding ? !evidence.binding.withoutHooks : null,
    prompt: evidence.agent?.status.prompt ?? null,
    lastMessage: evidence.agent ? lastMessageOf(evidence.agent) : null,
    turnOutcome: verdict.turnOutcome ?? null,
    title: evidence.title ?? detailIfReadable(record, "title") ?? null,
    branch: evidence.checkout?.branch ?? null,
    repository: evidence.checkout?.repository ?? null,
    pane: pane ? { backend: pane.backend, instance: pane.instance, id: pane.pane } : null,
    key: record.key,
    source: own.source ?? null,
    node: own.node ?? null,
    nomad: own.nomad ?? null,
    logFile: own.logFile ?? null,
    leftovers: assessment.leftovers?.length ? assessment.leftovers : null,
    resume,
  };
}
