import { AGENTS, type Agent } from "@lifesign/agents";
import { readNote } from "../backends/agent/hook-notes.js";
import { describeRejected, drainSpool } from "../backends/agent/spool.js";
import { assess, discoverSessions } from "../core/assess.js";
import { detailIfReadable } from "../core/details.js";
import { type Diagnosis, ok, warning } from "../core/diagnosis.js";
import type { AssessParts, Parts } from "../core/parts.js";
import { isoTime } from "../core/time.js";

/** A failure older than this is no longer shown. */
const FAILURE_SHOWN_MS = 7 * 86_400_000;

function recentFailure(home: string, agent: string): string | undefined {
  const failure = readNote(home, agent, "failed");
  if (!failure || Date.now() - failure.at > FAILURE_SHOWN_MS) return undefined;
  return `a hook failed at ${isoTime(failure.at)}: ${failure.text}`;
}

async function hooksOf({ home, env }: Parts<"home" | "env">, agent: Agent): Promise<Diagnosis> {
  const { verdict, file, detail, clause = detail, agentFound } = await agent.hookStatus(env);
  const fired = readNote(home, agent.kind, "fired");
  const failure = recentFailure(home, agent.kind);
  const setup = `run \`lifesign setup ${agent.kind}\``;
  const state = {
    installed: `hooks installed in ${file}`,
    inactive: `hooks installed in ${file}`,
    partial: `hooks in ${file} are not all in working order; ${setup}`,
    missing: agentFound ? `hooks not installed; ${setup}` : "not found on this machine",
    unreadable: `cannot read ${file}`,
  }[verdict];
  const lastFired = fired ? `last fired at ${isoTime(fired.at)}` : verdict === "installed" && "none has fired yet";
  const text = [state, clause, lastFired, failure].filter(Boolean).join("; ");
  return failure || (verdict !== "installed" && (agentFound || verdict !== "missing")) ? warning(text) : ok(text);
}

function spool(parts: Parts<"home" | "probe" | "store">): Diagnosis {
  const troubles = [drainSpool(parts)?.warning, describeRejected(parts), recentFailure(parts.home, "unknown")];
  const trouble = troubles.filter(Boolean).join(" ");
  return trouble ? warning(trouble) : ok("no event waits to be stored");
}

async function runningAgents(parts: AssessParts): Promise<Diagnosis> {
  await discoverSessions(parts);
  const stored = parts.store.sessions
    .list({ live: true })
    .filter((record) => detailIfReadable(record, "agent")?.withoutHooks);
  const live = (await assess(parts, stored)).filter(({ evidence }) => evidence.agent?.process?.verdict === "alive");
  if (live.length === 0) return ok("none is known to run without hooks");
  const named = live.map(({ record, evidence }) => `${evidence.binding?.kind} (${record.id})`).join(", ");
  return warning(
    `no hook has reported yet for ${named}; after \`lifesign setup\`, an agent may need a restart to load its hooks`,
  );
}

export const HOOK_CHECKS = {
  ...Object.fromEntries(AGENTS.map((agent) => [agent.kind, (parts: Parts<"home" | "env">) => hooksOf(parts, agent)])),
  "running agents": runningAgents,
  "hook spool": spool,
};
