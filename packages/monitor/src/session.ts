import type { Activity, Outcome, State } from "@lifesign/reconcile";
import { parsePane } from "@lifesign/sources/panes";
import type { SessionKind } from "@lifesign/store";
import type { Assessment } from "./assess.js";
import { detail } from "./details.js";
import { locationOf, type NomadLocation, placementOf } from "./nomad/placement.js";
import { type Health, healthOf } from "./policies/health.js";
import { watchOf } from "./sources/watch.js";

/** A session as every view shows it. Null means that a field does not apply or is not known. Times are ISO 8601. */
export interface Session {
  id: string;
  name: string | null;
  kind: SessionKind;
  state: State;
  outcome: Outcome | null;
  exitCode: number | null;
  signal: string | null;
  activity: Activity | null;
  activitySince: string | null;
  /** While an agent works: when it last gave any sign. */
  quietSince: string | null;
  /** An agent's subagents and background tasks that it has not reported as finished. */
  outstanding: number | null;
  /** One sentence: why lifesign believes this. */
  reason: string;
  command: string[] | null;
  cwd: string | null;
  project: string | null;
  owner: string | null;
  createdAt: string;
  startedAt: string | null;
  /** When it ended, not when someone looked. Null if nobody saw it end. */
  endedAt: string | null;
  pid: number | null;
  keeperPid: number | null;
  /** Output that was written but not kept. */
  droppedBytes: number | null;
  /** CPU time of all of an ended job's processes, and the peak memory of the largest. From the native keeper only. */
  usage: { peakMemoryBytes: number; cpuMs: number } | null;
  /** The id of the job that this one was started to replace. */
  restartOf: string | null;
  /** The id of the job that replaces it. */
  restartedAs: string | null;
  /** Under a restart policy: the restarts in a row that led to this run, and whether it is the last. */
  restart: { policy: "on-failure" | "always"; count: number; max: number; gaveUp: boolean } | null;
  /** For a live job with health checks. */
  health: Health | null;
  healthReason: string | null;
  /** When its readiness checks first passed. */
  readyAt: string | null;
  queue: string | null;
  tags: Record<string, string> | null;
  /** The kind of coding agent, such as "claude". */
  agent: string | null;
  /** The agent's own id for the session. */
  conversationId: string | null;
  /** The last prompt, as one line of up to 500 characters. */
  prompt: string | null;
  pane: { backend: string; instance: string; id: string } | null;
  /** No two live sessions have the same key. */
  key: string | null;
  /** Where a tracked session is looked for: `type` is a source such as "tmux", and `name` its name there. */
  source: { type: string; name: string; server: string; mirrored: boolean } | null;
  /** For a job on Nomad: the name of the node that it was placed on. */
  node: string | null;
  nomad: NomadLocation | null;
  /** The file that a tracked session writes its output to. */
  logFile: string | null;
  /** The argv that continues an agent's conversation. */
  resume: string[] | null;
}

export function isoTime(time: number): string;
export function isoTime(time: number | null): string | null;
export function isoTime(time: number | null): string | null {
  return time === null ? null : new Date(time).toISOString();
}

export function toSession(assessment: Assessment): Session {
  const { record, evidence, verdict, resume = null } = assessment;
  const { restart, queue = null, tags = null } = detail(record, "policy") ?? {};
  const placement = placementOf(record);
  const gaveUp = detail(record, "gaveUp");
  const pane = evidence.binding && parsePane(evidence.binding.pane);
  const { target, log = null, mirrored = false } = watchOf(record) ?? {};
  const { id, name, kind, command, cwd, project, owner } = record;
  const { state, outcome, exitCode, signal, activity } = verdict;
  const reason = gaveUp ? `${verdict.reason.slice(0, -1)}; ${gaveUp}.` : verdict.reason;
  const { health, healthReason } = healthOf(assessment);
  // No spreads: V8 is ten times slower at a literal that adds fields after one, and a listing makes hundreds.
  return {
    id,
    name: name ?? placement?.name ?? null,
    kind,
    state,
    outcome,
    exitCode,
    signal,
    activity,
    reason,
    command,
    cwd,
    project,
    owner,
    activitySince: isoTime(verdict.activitySince),
    quietSince: isoTime(verdict.quietSince),
    outstanding: verdict.outstanding,
    createdAt: isoTime(record.createdAt),
    startedAt: isoTime(record.startedAt),
    endedAt: isoTime(verdict.endedAt),
    pid: record.process?.pid ?? null,
    keeperPid: record.keeper?.pid ?? null,
    droppedBytes: record.ending ? record.droppedBytes : (evidence.log?.droppedBytes ?? null),
    usage: detail(record, "usage") ?? null,
    restartOf: detail(record, "restartOf") ?? null,
    restartedAs: detail(record, "restartedAs") ?? null,
    restart: restart
      ? { policy: restart.policy, count: restart.count, max: restart.max, gaveUp: gaveUp !== undefined }
      : null,
    health,
    healthReason,
    readyAt: isoTime(detail(record, "readyAt") ?? null),
    queue,
    tags,
    agent: evidence.binding?.kind ?? null,
    conversationId: record.alias,
    prompt: evidence.agent?.status.prompt ?? null,
    pane: pane ? { backend: pane.backend, instance: pane.instance, id: pane.pane } : null,
    key: record.key,
    source: target ? { type: target.source, name: target.name, server: target.server, mirrored } : null,
    node: placement?.node ?? null,
    nomad: placement ? locationOf(placement) : null,
    logFile: log,
    resume,
  };
}
