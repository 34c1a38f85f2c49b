import { cannotTell, endedUnseen, PROOFS, type Rule } from "./rule.js";
import { SOURCE_RULES } from "./source.js";

const stopConfirmed: Rule = {
  name: "stop-confirmed",
  apply: (_record, { stop, process, now }) =>
    stop === "confirmed" && process?.verdict === "gone"
      ? endedUnseen("stopped", "It was stopped on request; only its parent can see its exit result.", now)
      : undefined,
};

const agentClosed: Rule = {
  name: "agent-closed",
  apply(_record, { agent, stop }) {
    // An agent that is being stopped reports its end too.
    if (agent?.status.closedAt == null || stop === "under-way") return undefined;
    return endedUnseen("closed", "The agent ended or left this conversation in an orderly way.", agent.status.closedAt);
  },
};

const stopUnderWay: Rule = {
  name: "stop-under-way",
  apply: (_record, { stop }) =>
    stop === "under-way" ? { state: "stopping", reason: "A stop was requested, and is being carried out." } : undefined,
};

const processProbed: Rule = {
  name: "process-probed",
  apply(_record, { process }) {
    if (!process) return undefined;
    if (process.verdict === "unknown") return cannotTell(process.detail);
    if (process.verdict === "gone")
      return endedUnseen("lost", `${PROOFS[process.proof]}, and nobody saw how it ended.`);
    if (process.paused) return { state: "paused", reason: "Its process is suspended by a signal." };
    const reason = process.verified
      ? "Its process is alive, with the start time that was recorded."
      : "A process has its PID, though its identity could not be verified.";
    return { state: "running", reason };
  },
};

export const PROCESS_RULES: readonly Rule[] = [
  stopConfirmed,
  agentClosed,
  stopUnderWay,
  ...SOURCE_RULES,
  processProbed,
];
