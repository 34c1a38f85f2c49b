// The zod schemas of the API's requests and answers, which the daemon checks and documents itself with.
export * from "./schemas/actions.js";
export * from "./schemas/daemon.js";
export * from "./schemas/events.js";
export * from "./schemas/logs.js";
export * from "./schemas/queues.js";
export * from "./schemas/resources.js";
export * from "./schemas/rows.js";
export * from "./schemas/session.js";
export * from "./schemas/terminal.js";
export * from "./schemas/usage.js";
