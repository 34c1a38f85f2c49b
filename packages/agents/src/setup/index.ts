import type { Agent } from "../types.js";
import type { SetupSpec } from "./spec.js";

/** Loads the set-up code on demand, because a hook runs on every tool call and needs none of it. */
export function withSetup(spec: SetupSpec): Pick<Agent, "planSetup" | "planMcpSetup" | "hookStatus"> {
  return {
    planSetup: async (options) => (await import("./plan.js")).planSetup(spec, options),
    planMcpSetup: async (options) => (await import("./plan-mcp.js")).planMcpSetup(spec, options),
    hookStatus: async (env) => (await import("./status.js")).hookStatus(spec, env),
  };
}
