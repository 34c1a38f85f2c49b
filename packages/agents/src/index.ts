export { AGENTS, agentNamed } from "./agents.js";
export { AgentError, type AgentErrorCode } from "./errors.js";
export { applySetup } from "./setup/apply.js";
export { hookProgram, type Installation, refreshHookScript, writeHookScript } from "./setup/hook-script.js";
export type * from "./types.js";
export type * from "./usage/types.js";
