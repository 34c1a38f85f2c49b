export { type CallOptions, type Client, createClient, signIn } from "./client.js";
export { ApiError } from "./errors.js";
export type { RestartRequest, RunRequest, StopReport, StopRequest } from "./schemas/actions.js";
export type { DaemonHealth, SignInCode } from "./schemas/daemon.js";
export type { SessionEvent, Timeline } from "./schemas/events.js";
export type {
  LogItem,
  LogPage,
  LogQuery,
  LogSearch,
  LogSearchQuery,
  LogStreamQuery,
  MergedBatch,
  MergedLogQuery,
} from "./schemas/logs.js";
export type { FailureScope, Queue, QueueChange, QueueList, RestartReport } from "./schemas/queues.js";
export type { ResourceHistory } from "./schemas/resources.js";
export type { FigureList, RowList, RowQuery } from "./schemas/rows.js";
export type {
  Activity,
  Outcome,
  Session,
  SessionDetail,
  SessionKind,
  SessionPage,
  SessionQuery,
  State,
} from "./schemas/session.js";
export type { Access, InputRequest, Screen, ScreenEvent, TerminalSize } from "./schemas/terminal.js";
export type { UsageQuery, UsageReport } from "./schemas/usage.js";
export type { Connection, StreamOptions } from "./stream.js";
export type { Endpoint, Locator } from "./transport.js";
