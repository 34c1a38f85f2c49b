import type { Activity, Outcome, Question, State, TurnOutcome } from "@lifesign/reconcile";
import type { SessionKind } from "@lifesign/store";

/** `starting`: it has not been ready yet. Health says nothing of liveness, nor liveness of health. */
export type Health = "starting" | "healthy" | "unhealthy" | "unknown";

/** How to find a session with Nomad's own tools. */
export interface NomadLocation {
  address: string;
  region: string | null;
  namespace: string;
  jobId: string;
  allocationId: string | null;
  /** `user@host`, in the submitter's own words. */
  submitter: string;
}

/** A process that an ended agent has left running. */
export interface Leftover {
  pid: number;
  parentPid: number;
  command: string[];
  /** The TCP ports that it listens on. Null if they cannot be seen. */
  ports: number[] | null;
}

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
  /** While it is `waiting`: what it asks, as one line of up to 500 characters. For a job, that is its prompt line. */
  asking: string | null;
  /** Whether an agent's `asking` is a command to run, a file to edit, a tool to use or a question. */
  askingKind: Question["kind"] | null;
  /** While it is `waiting`: names this very question, so that `send` can refuse to answer a later one. */
  askingToken: string | null;
  /** While an agent works: when it last gave any sign. */
  quietSince: string | null;
  /** An agent's subagents and background tasks that it has not reported as finished. */
  outstanding: number | null;
  /** Why lifesign believes this, in a sentence or two. */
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
  /** The conditions of its `run` that this attempt could not be given, such as `nice` or `limit.nofile`. */
  unrestored: string[] | null;
  /** On Windows: it could not leave the Job Object of the app that started it, so it may end with that app. */
  confined: boolean;
  /** The id of the job that this one was started to replace. */
  restartOf: string | null;
  /** The id of the job that replaces it. */
  restartedAs: string | null;
  /** It is a job's latest attempt, it ended badly, and nobody has acknowledged it. */
  openFailure: boolean;
  /** When a person closed its open failure. */
  acknowledgedAt: string | null;
  /** Under a restart policy: the restarts in a row that led to this run, and whether it is the last. */
  restart: { policy: "on-failure" | "always"; count: number; max: number; gaveUp: boolean } | null;
  /** For a live job with health checks. */
  health: Health | null;
  healthReason: string | null;
  /** The port that it was given, or else the one that its readiness checks name. It may not listen there yet. */
  port: number | null;
  /** When its readiness checks first passed. */
  readyAt: string | null;
  /** What a job reads from, if that stays open for `send`. Only a terminal has a screen. */
  input: "terminal" | "pipe" | null;
  queue: string | null;
  priority: number | null;
  /** For a queued job that waits for a time: that of its schedule, its delay or its restart. */
  nextRunAt: string | null;
  /** For a run of a schedule: when it is or was due. `cron` is null for a job that runs once. */
  schedule: { cron: string | null; timezone: string; catchUp: boolean; dueAt: string } | null;
  /** For a job that runs again when files change. `problem` says why changes may go unnoticed. */
  watch: { patterns: string[]; ignore: string[]; awaitsChange: boolean; problem: string | null } | null;
  tags: Record<string, string> | null;
  /** The kind of coding agent, such as "claude". */
  agent: string | null;
  /** The agent's own id for the session. */
  conversationId: string | null;
  /** For an agent: false if it was found running, and has not reported anything itself. */
  hooked: boolean | null;
  /** The last prompt, as one line of up to 500 characters. */
  prompt: string | null;
  /** An agent's latest answer, as one line of up to 1,000 characters. A longer one loses its middle. */
  lastMessage: string | null;
  /** How an agent's latest turn ended. Null during a turn. */
  turnOutcome: TurnOutcome | null;
  /** The agent's own name for the conversation. */
  title: string | null;
  /** The git branch of its folder. */
  branch: string | null;
  /** The path of its git repository, which is the same for all of that repository's work trees. */
  repository: string | null;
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
  /** What an ended agent has left running. `stop` ends it. */
  leftovers: Leftover[] | null;
  /** The argv that continues an agent's conversation, with the variables that it needs. Run it in `cwd`. */
  resume: string[] | null;
}

/** The fields of a session that come from its backend. `name` is shown if the record has none. */
export type BackendFields = Partial<Pick<Session, "name" | "source" | "node" | "nomad" | "logFile">>;
