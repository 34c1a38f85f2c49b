import { claude } from "./adapters/claude.js";
import { codex } from "./adapters/codex.js";
import { copilot } from "./adapters/copilot.js";
import { gemini } from "./adapters/gemini.js";
import { opencode } from "./adapters/opencode.js";
import { pi } from "./adapters/pi.js";
import { qwen } from "./adapters/qwen.js";
import type { Agent } from "./types.js";

/** Every supported agent. */
export const AGENTS: readonly Agent[] = [claude, codex, gemini, opencode, copilot, pi, qwen];

/** The agent of this kind, if it is supported. */
export const agentNamed = (kind: string): Agent | undefined => AGENTS.find((agent) => agent.kind === kind);
