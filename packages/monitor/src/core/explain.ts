// The findings that the backends share when they explain a verdict.
import { statSync } from "node:fs";
import { unlessSystemError } from "@lifesign/internal/system-error";
import type { Identity } from "@lifesign/probe";
import type { Liveness } from "@lifesign/reconcile";
import type { SessionRecord } from "@lifesign/store";
import type { Fact, Gathered } from "./evidence.js";

export function describeLiveness({ pid }: Identity, answer: Liveness): string {
  if (answer.verdict === "gone") return `PID ${pid} is gone (${answer.proof})`;
  if (answer.verdict === "unknown") return `PID ${pid} could not be checked: ${answer.detail}`;
  return `PID ${pid} is ${answer.paused ? "suspended" : "alive"}, identity ${answer.verified ? "verified" : "unverified"}`;
}

/** The main process of a live session. */
export function explainProcess({ process }: SessionRecord, answer: Liveness | null | undefined): Fact[] {
  return process && answer ? [{ source: "process", finding: describeLiveness(process, answer) }] : [];
}

export function explainStopRequest({ stopRequest }: SessionRecord): Fact[] {
  return stopRequest ? [{ source: "stop", finding: `requested by PID ${stopRequest.by.pid}`, at: stopRequest.at }] : [];
}

/** What an agent has reported, and the processes that are registered as working for the session. */
export function explainActivity({ job, agent, binding, client, activities = [] }: Gathered): Fact[] {
  const facts: Fact[] = [];
  const add = (finding: string, at?: number) => facts.push({ source: "agent", finding, at });
  if (agent?.status.lastEventAt)
    add(`last reported: ${agent.status.reported ?? "no status"}`, agent.status.lastEventAt);
  if (agent?.observed) add(`its ${agent.observed.source} shows: ${agent.observed.type}`, agent.observed.at);
  if (job && binding?.process && agent?.process) add(describeLiveness(binding.process, agent.process));
  if (binding?.detached) add("its process is a server that other sessions share");
  if (binding?.client && client) add(`its terminal's ${describeLiveness(binding.client, client)}`);
  if (binding?.withoutHooks) add("it was found running, and no hook has reported on it");
  for (const { label, process } of activities)
    facts.push({ source: "activity", finding: `${label ?? "a process"}: ${process.verdict}` });
  return facts;
}

/** For a session whose working folder is on this machine. */
export function explainFolder({ cwd }: SessionRecord): Fact[] {
  const isMissing = cwd && unlessSystemError(() => !statSync(cwd, { throwIfNoEntry: false }));
  return isMissing ? [{ source: "folder", finding: `its working folder ${cwd} is missing` }] : [];
}
