export { AGENTS, agentNamed } from "./agents.js";
export { AgentError, type AgentErrorCode } from "./errors.js";
export { applySetup } from "./setup/apply.js";
export type * from "./types.js";
