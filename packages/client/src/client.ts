import { quickened } from "./quickened.js";
import {
  type RestartRequest,
  type RunRequest,
  type StopReport,
  type StopRequest,
  stopReportSchema,
} from "./schemas/actions.js";
import { type DaemonHealth, healthSchema, type SignInCode, signInCodeSchema, signInSchema } from "./schemas/daemon.js";
import { type SessionEvent, sessionEventSchema, type Timeline, timelineSchema } from "./schemas/events.js";
import {
  type LogItem,
  type LogPage,
  type LogQuery,
  type LogSearch,
  type LogSearchQuery,
  type LogStreamQuery,
  logBatchSchema,
  logPageSchema,
  logSearchSchema,
  type MergedBatch,
  type MergedLogQuery,
  mergedBatchSchema,
} from "./schemas/logs.js";
import {
  type FailureScope,
  type Queue,
  type QueueChange,
  type QueueList,
  queueListSchema,
  queueSchema,
  type RestartReport,
  restartReportSchema,
} from "./schemas/queues.js";
import { type ResourceHistory, resourceHistorySchema } from "./schemas/resources.js";
import { type FigureList, figureListSchema, type RowList, type RowQuery, rowListSchema } from "./schemas/rows.js";
import {
  type Session,
  type SessionDetail,
  type SessionPage,
  type SessionQuery,
  sessionDetailSchema,
  sessionPageSchema,
  sessionSchema,
} from "./schemas/session.js";
import {
  type Access,
  accessSchema,
  type InputRequest,
  type Screen,
  type ScreenEvent,
  screenEventSchema,
  screenSchema,
  sessionIdSchema,
  type TerminalSize,
} from "./schemas/terminal.js";
import { type UsageQuery, type UsageReport, usageReportSchema } from "./schemas/usage.js";
import { follow, type StreamOptions } from "./stream.js";
import { ask, decode, type Locator, send } from "./transport.js";

/** Aborting rejects with the signal's reason. An action that the daemon has begun goes on. */
export interface CallOptions {
  signal?: AbortSignal;
}

/** A `ref` is an id, a unique id prefix, a name or an agent's own session id. Failures are `ApiError`s. */
export interface Client {
  health(options?: CallOptions): Promise<DaemonHealth>;
  list(query?: SessionQuery, options?: CallOptions): Promise<SessionPage>;
  /** The dashboard's list: one row for each job, filtered by what the rows show. */
  rows(query?: RowQuery, options?: CallOptions): Promise<RowList>;
  /** The CPU use, memory and ports, and the tokens and cost, of live and recently ended sessions. */
  figures(options?: CallOptions): Promise<FigureList>;
  show(ref: string, options?: CallOptions): Promise<SessionDetail>;
  /** The latest attempt of a session's job, which is that session unless it has been restarted. */
  latestAttempt(ref: string, options?: CallOptions): Promise<Session>;
  timeline(ref: string, query?: { limit?: number }, options?: CallOptions): Promise<Timeline>;
  /** The CPU use, memory and ports of a session's whole tree. */
  resources(ref: string, options?: CallOptions): Promise<ResourceHistory>;
  /** The tokens that agents have used, and an estimate of their cost. */
  usage(query?: UsageQuery, options?: CallOptions): Promise<UsageReport>;
  log(ref: string, query?: LogQuery, options?: CallOptions): Promise<LogPage>;
  /** The exact bytes that were kept, as a response to stream or to save. */
  downloadLog(ref: string, query?: { stream?: "stdout" | "stderr" }, options?: CallOptions): Promise<Response>;
  /** Batches of lines, until the job's output ends. It reconnects by itself, and resumes where it was. */
  followLog(ref: string, query?: LogStreamQuery, options?: StreamOptions): AsyncIterable<LogItem[]>;
  /** Counts the lines of a whole log that contain a text, and gives the last of them. */
  searchLog(ref: string, query: LogSearchQuery, options?: CallOptions): Promise<LogSearch>;
  /** The output of a project's jobs, merged, until it is aborted. It reconnects by itself, and then begins anew. */
  followMergedLog(query: MergedLogQuery, options?: StreamOptions): AsyncIterable<MergedBatch>;
  /** What a session's terminal shows, as text. */
  screen(ref: string, options?: CallOptions): Promise<Screen>;
  /** A job's terminal for an emulator such as xterm.js, until it is gone. It reconnects by itself, and then paints anew. */
  followScreen(ref: string, options?: StreamOptions): AsyncIterable<ScreenEvent>;
  /** Resolves once the session's input has taken it. The dashboard's token is refused, unless it was allowed input. */
  send(ref: string, input: InputRequest, options?: CallOptions): Promise<{ id: string }>;
  /** Gives a job's terminal another size. It needs the same right as `send`. */
  resize(ref: string, size: TerminalSize, options?: CallOptions): Promise<{ id: string }>;
  /** What this client's token may do. */
  access(options?: CallOptions): Promise<Access>;
  /** Each change from now on, or after a cursor. It reconnects by itself, and resumes where it was. */
  events(query?: { after?: number }, options?: StreamOptions): AsyncIterable<SessionEvent>;
  /** Resolves once the command runs. The dashboard's token is refused. */
  run(request: RunRequest, options?: CallOptions): Promise<Session>;
  stop(ref: string, request?: StopRequest, options?: CallOptions): Promise<StopReport>;
  /** Gives the new session. */
  restart(ref: string, request?: RestartRequest, options?: CallOptions): Promise<Session>;
  /** Restarts each open failure in a scope once. */
  restartFailures(scope?: FailureScope, options?: CallOptions): Promise<RestartReport>;
  queues(options?: CallOptions): Promise<QueueList>;
  /** Pauses a queue, lets it go on, or changes its limit. */
  setQueue(change: QueueChange, options?: CallOptions): Promise<Queue>;
  /** Closes a job's open failure, or marks its prompt or an agent's finished turn as seen. */
  acknowledge(ref: string, options?: CallOptions): Promise<Session>;
  /** Gives an agent or a tracked session a name, which no other live session may have. */
  rename(ref: string, name: string, options?: CallOptions): Promise<Session>;
  /** A live job is refused, and an `unknown` session needs `force`. */
  remove(ref: string, query?: { force?: boolean }, options?: CallOptions): Promise<Session>;
  /** An address that signs one browser in to the dashboard. The dashboard's token is refused. With `allowInput`, that browser may type. */
  createSignInCode(options?: CallOptions & { allowInput?: boolean }): Promise<SignInCode>;
}

export function createClient(locator: Locator): Client {
  const at = (ref: string, rest = "") => `/sessions/${encodeURIComponent(ref)}${rest}`;
  const post = (path: string, body: unknown, options?: CallOptions) =>
    ({ method: "POST", path, body, ...options }) as const;
  return {
    health: (options) => ask(locator, healthSchema, { path: "/health", ...options }),
    list: (query, options) => ask(locator, quickened(sessionPageSchema), { path: "/sessions", query, ...options }),
    rows: (query, options) => ask(locator, rowListSchema, { path: "/rows", query, ...options }),
    figures: (options) => ask(locator, figureListSchema, { path: "/figures", ...options }),
    show: (ref, options) => ask(locator, sessionDetailSchema, { path: at(ref), ...options }),
    latestAttempt: (ref, options) => ask(locator, sessionSchema, { path: at(ref, "/latest-attempt"), ...options }),
    timeline: (ref, query, options) => ask(locator, timelineSchema, { path: at(ref, "/timeline"), query, ...options }),
    resources: (ref, options) => ask(locator, resourceHistorySchema, { path: at(ref, "/resources"), ...options }),
    usage: (query, options) => ask(locator, usageReportSchema, { path: "/usage", query, ...options }),
    log: (ref, query, options) => ask(locator, logPageSchema, { path: at(ref, "/log"), query, ...options }),
    downloadLog: (ref, query, options) => send(locator, { path: at(ref, "/log/raw"), query, ...options }),
    async *followLog(ref, query, options = {}) {
      for await (const { event, data } of follow(locator, { path: at(ref, "/log/stream"), query }, options)) {
        if (event === "lines") yield decode(logBatchSchema, data).items;
      }
    },
    searchLog: (ref, query, options) =>
      ask(locator, logSearchSchema, { path: at(ref, "/log/search"), query, ...options }),
    async *followMergedLog(query, options = {}) {
      for await (const { event, data } of follow(locator, { path: "/log/stream", query }, options)) {
        if (event === "lines") yield decode(mergedBatchSchema, data);
      }
    },
    screen: (ref, options) => ask(locator, screenSchema, { path: at(ref, "/screen"), ...options }),
    async *followScreen(ref, options = {}) {
      for await (const { event, data } of follow(locator, { path: at(ref, "/screen/stream") }, options)) {
        if (event !== "paint" && event !== "output") continue;
        const { size, base64 } = decode(screenEventSchema, data);
        const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
        yield size ? { type: "paint", size, bytes } : { type: "output", bytes };
      }
    },
    send: (ref, input, options) => ask(locator, sessionIdSchema, post(at(ref, "/input"), input, options)),
    resize: (ref, size, options) => ask(locator, sessionIdSchema, post(at(ref, "/resize"), size, options)),
    access: (options) => ask(locator, accessSchema, { path: "/access", ...options }),
    async *events(query, options = {}) {
      for await (const { event, data } of follow(locator, { path: "/events", query }, options)) {
        if (event === "change") yield decode(sessionEventSchema, data);
      }
    },
    run: (request, options) => ask(locator, sessionSchema, post("/sessions", request, options)),
    stop: (ref, request, options) => ask(locator, stopReportSchema, post(at(ref, "/stop"), request, options)),
    restart: (ref, request, options) => ask(locator, sessionSchema, post(at(ref, "/restart"), request, options)),
    restartFailures: (scope, options) => ask(locator, restartReportSchema, post("/failures/restart", scope, options)),
    queues: (options) => ask(locator, queueListSchema, { path: "/queues", ...options }),
    setQueue: (change, options) => ask(locator, queueSchema, post("/queues", change, options)),
    acknowledge: (ref, options) => ask(locator, sessionSchema, post(at(ref, "/acknowledge"), undefined, options)),
    rename: (ref, name, options) => ask(locator, sessionSchema, post(at(ref, "/rename"), { name }, options)),
    remove: (ref, query, options) =>
      ask(locator, sessionSchema, { method: "DELETE", path: at(ref), query, ...options }),
    createSignInCode: ({ allowInput, ...options } = {}) =>
      ask(locator, signInCodeSchema, post("/sign-in-codes", allowInput ? { allowInput } : undefined, options)),
  };
}

/** Exchanges the code from `/#code=...` for the dashboard's token, which outlasts restarts of the daemon. */
export async function signIn(url: string, code: string, options?: CallOptions): Promise<string> {
  return (await ask({ url }, signInSchema, { method: "POST", path: "/sign-in", body: { code }, ...options })).token;
}
