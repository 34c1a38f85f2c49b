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
  type LogStreamQuery,
  logBatchSchema,
  logPageSchema,
} from "./schemas/logs.js";
import { type ResourceHistory, resourceHistorySchema } from "./schemas/resources.js";
import {
  type Session,
  type SessionDetail,
  type SessionPage,
  type SessionQuery,
  sessionDetailSchema,
  sessionPageSchema,
  sessionSchema,
} from "./schemas/session.js";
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
  show(ref: string, options?: CallOptions): Promise<SessionDetail>;
  timeline(ref: string, query?: { limit?: number }, options?: CallOptions): Promise<Timeline>;
  /** The CPU use, memory and ports of a session's whole tree. */
  resources(ref: string, options?: CallOptions): Promise<ResourceHistory>;
  log(ref: string, query?: LogQuery, options?: CallOptions): Promise<LogPage>;
  /** The exact bytes that were kept, as a response to stream or to save. */
  downloadLog(ref: string, query?: { stream?: "stdout" | "stderr" }, options?: CallOptions): Promise<Response>;
  /** Batches of lines, until the job's output ends. It reconnects by itself, and resumes where it was. */
  followLog(ref: string, query?: LogStreamQuery, options?: StreamOptions): AsyncIterable<LogItem[]>;
  /** Each change from now on, or after a cursor. It reconnects by itself, and resumes where it was. */
  events(query?: { after?: number }, options?: StreamOptions): AsyncIterable<SessionEvent>;
  /** Resolves once the command runs. The dashboard's token is refused. */
  run(request: RunRequest, options?: CallOptions): Promise<Session>;
  stop(ref: string, request?: StopRequest, options?: CallOptions): Promise<StopReport>;
  /** Gives the new session. */
  restart(ref: string, request?: RestartRequest, options?: CallOptions): Promise<Session>;
  /** Marks a finished turn as seen. */
  acknowledge(ref: string, options?: CallOptions): Promise<Session>;
  /** A live job is refused, and an `unknown` session needs `force`. */
  remove(ref: string, query?: { force?: boolean }, options?: CallOptions): Promise<Session>;
  /** An address that signs one browser in to the dashboard. The dashboard's token is refused. */
  createSignInCode(options?: CallOptions): Promise<SignInCode>;
}

export function createClient(locator: Locator): Client {
  const at = (ref: string, rest = "") => `/sessions/${encodeURIComponent(ref)}${rest}`;
  const post = (path: string, body: unknown, options?: CallOptions) =>
    ({ method: "POST", path, body, ...options }) as const;
  return {
    health: (options) => ask(locator, healthSchema, { path: "/health", ...options }),
    list: (query, options) => ask(locator, sessionPageSchema, { path: "/sessions", query, ...options }),
    show: (ref, options) => ask(locator, sessionDetailSchema, { path: at(ref), ...options }),
    timeline: (ref, query, options) => ask(locator, timelineSchema, { path: at(ref, "/timeline"), query, ...options }),
    resources: (ref, options) => ask(locator, resourceHistorySchema, { path: at(ref, "/resources"), ...options }),
    log: (ref, query, options) => ask(locator, logPageSchema, { path: at(ref, "/log"), query, ...options }),
    downloadLog: (ref, query, options) => send(locator, { path: at(ref, "/log/raw"), query, ...options }),
    async *followLog(ref, query, options = {}) {
      for await (const { event, data } of follow(locator, { path: at(ref, "/log/stream"), query }, options)) {
        if (event === "lines") yield decode(logBatchSchema, data).items;
      }
    },
    async *events(query, options = {}) {
      for await (const { event, data } of follow(locator, { path: "/events", query }, options)) {
        if (event === "change") yield decode(sessionEventSchema, data);
      }
    },
    run: (request, options) => ask(locator, sessionSchema, post("/sessions", request, options)),
    stop: (ref, request, options) => ask(locator, stopReportSchema, post(at(ref, "/stop"), request, options)),
    restart: (ref, request, options) => ask(locator, sessionSchema, post(at(ref, "/restart"), request, options)),
    acknowledge: (ref, options) => ask(locator, sessionSchema, post(at(ref, "/acknowledge"), undefined, options)),
    remove: (ref, query, options) =>
      ask(locator, sessionSchema, { method: "DELETE", path: at(ref), query, ...options }),
    createSignInCode: (options) => ask(locator, signInCodeSchema, post("/sign-in-codes", undefined, options)),
  };
}

/** Exchanges the code from `/#code=...` for the dashboard's token, which outlasts restarts of the daemon. */
export async function signIn(url: string, code: string, options?: CallOptions): Promise<string> {
  return (await ask({ url }, signInSchema, { method: "POST", path: "/sign-in", body: { code }, ...options })).token;
}
