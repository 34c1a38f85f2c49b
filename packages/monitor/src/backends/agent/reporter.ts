import { basename } from "node:path";
import { AGENTS, type Agent } from "@lifesign/agents";
import type { Identity, Probe, ProcessEntry } from "@lifesign/probe";
import { sameProcess } from "../../core/agent-binding.js";

/** The process that a report is about. */
export interface ReportingProcess {
  identity: Identity;
  command: string[] | null;
  cwd: string | null;
  /** Set when the process is recognised as an agent's. */
  agent: Agent | undefined;
  manyConversations: boolean;
  detached: boolean;
}

const SHELLS = /^-?(sh|bash|dash|ash|zsh|ksh|mksh|fish|csh|tcsh|nu|pwsh|powershell|cmd|busybox)$/;
/** What gives a shell one line to run: `-c` among other letters, PowerShell's `-Command`, or `/c` for cmd.exe. */
const LINE_FLAG = /^(-[a-z]*c[a-z]*|-Command|\/[cC])$/;
const WRAPPERS =
  /^(env|timeout|nice|nohup|setsid|stdbuf|xargs|sudo|time|npx|npm|npm exec.*|pnpm|yarn|bunx|volta|mise|asdf)$/;

/** The processes that adopt a hook or a report whose parent has died. */
const REAPERS =
  /^(systemd|init|launchd|tini(-static)?|(dumb|docker)-init|catatonit|conmon|containerd-shim.*|Relay\(\d+\))$/;

export function describeProcess(probe: Probe, identity: Identity, expected?: Agent): ReportingProcess {
  const { name = "", command = null, cwd = null } = probe.describe(identity) ?? {};
  for (const agent of expected ? [expected, ...AGENTS] : AGENTS) {
    const traits = agent.recognise({ name, command });
    if (traits) return { identity, command, cwd, agent, ...traits };
  }
  return { identity, command, cwd, agent: undefined, manyConversations: false, detached: false };
}

/**
 * Whether a process only passes the call on. Every shell above a hook does. A shell that runs `lifesign report` may
 * be the reporting tool itself, unless it is `sh -c`.
 */
function isGoBetween({ name }: ProcessEntry, { command }: ReportingProcess, everyShell: boolean): boolean {
  if (WRAPPERS.test(name)) return true;
  if (![name, basename(command?.[0] ?? "")].some((word) => SHELLS.test(word))) return false;
  return everyShell || (command?.slice(1, 4).some((word) => LINE_FLAG.test(word)) ?? false);
}

/**
 * Some agents run below a launcher that looks just like them. One that is killed while its hook starts can no longer be
 * recognised, and the report must not go to the launcher.
 */
function wasAgentBelowLauncher(
  probe: Probe,
  { identity }: ReportingProcess,
  launcher: ProcessEntry,
  ancestors: ProcessEntry[],
): boolean {
  const name = ancestors.find((entry) => entry.identity === identity)?.name;
  return name === launcher.name && probe.check(identity).verdict === "gone";
}

export interface Search {
  /** The agent whose hook this is. */
  agent?: Agent;
  /** What the agent says its PID is. It counts only if that is an ancestor. */
  claimedPid?: number;
  /** The process of the job that the caller runs in. The search goes no higher. */
  job?: Identity | null;
}

/** The real agent among the ancestors, behind any wrapper shells and one script of the user's that dispatches hooks. */
export function findReporter(
  probe: Probe,
  ancestors: ProcessEntry[],
  { agent, claimedPid, job }: Search,
): ReportingProcess | undefined {
  const candidates: ReportingProcess[] = [];
  for (const entry of ancestors) {
    const found = describeProcess(probe, entry.identity, agent);
    if (found.command?.[0] === "lifesign-keeper") break;
    if (found.agent && candidates[0] && wasAgentBelowLauncher(probe, candidates[0], entry, ancestors)) break;
    if (found.agent && (candidates.length === 0 || found.agent === agent)) return found;
    if (entry.identity.pid === claimedPid) return found;
    const isJob = sameProcess(entry.identity, job);
    // A container's entry point may report on itself, but a hook gets to an unknown PID 1 only by adoption.
    if (!isJob && ((agent && entry.identity.pid === 1) || REAPERS.test(entry.name))) break;
    if (isJob || !isGoBetween(entry, found, agent !== undefined)) candidates.push(found);
    if (isJob || candidates.length > (agent ? 1 : 0)) break;
  }
  return candidates[0];
}
