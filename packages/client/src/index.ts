export { type CallOptions, type Client, createClient, signIn } from "./client.js";
export { ApiError } from "./errors.js";
export * from "./schemas/actions.js";
export * from "./schemas/daemon.js";
export * from "./schemas/events.js";
export * from "./schemas/logs.js";
export * from "./schemas/session.js";
export type { Connection, StreamOptions } from "./stream.js";
export type { Endpoint, Target } from "./transport.js";
