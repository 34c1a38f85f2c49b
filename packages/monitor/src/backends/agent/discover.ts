// Finds the running agents that no hook has reported, in the stores that the caller's own home and variables name.
import { AGENTS, type Agent, type RunningAgent } from "@lifesign/agents";
import type { Identity } from "@lifesign/probe";
import { findsAgents, keepsPrompts } from "@lifesign/settings";
import type { SessionRecord } from "@lifesign/store";
import { sameProcess } from "../../core/agent-binding.js";
import { LIVE_AND_BEGUN } from "../../core/dependencies.js";
import { detailIfReadable, readDetail } from "../../core/details.js";
import { isUnwritable } from "../../core/errors.js";
import type { Parts } from "../../core/parts.js";
import { recordReport } from "./record-report.js";
import { type AgentReport, makeReport } from "./report.js";
import { describeProcess } from "./reporter.js";
import { drainSpool } from "./spool.js";
import { VisibleProcesses } from "./visible-processes.js";

const STORE_WAIT_MS = 250;
/** An agent that has reported its end may take this long to exit. */
const EXITING_MS = 60_000;
/** A start time is good to about a second, and what the agent wrote as it started must not look older. */
const START_SLACK_MS = 1_000;

interface Found extends RunningAgent {
  agent: Agent;
  identity: Identity;
  client?: Identity;
}

const sessionsIn = (records: SessionRecord[], identity: Identity) =>
  records.filter(
    (record) =>
      sameProcess(detailIfReadable(record, "agent")?.process, identity) ||
      (sameProcess(record.process, identity) && readDetail(record, "agent").verdict === "unreadable"),
  );

/** Whether a hook has the last word on this agent: its files may lag behind a new conversation, or an end. */
function isLeftToHooks({ store }: Parts<"store">, { identity, conversationId }: Found, live: SessionRecord[]): boolean {
  const ended = store.sessions.list(
    conversationId ? { alias: conversationId, live: false } : { live: false, endedSince: Date.now() - EXITING_MS },
  );
  const hasHooks = (record: SessionRecord) => !detailIfReadable(record, "agent")?.withoutHooks;
  const holdsOne = (record: SessionRecord) => !detailIfReadable(record, "agent")?.manyConversations;
  return [...sessionsIn(ended, identity), ...sessionsIn(live, identity).filter(holdsOne)].some(hasHooks);
}

const sessionOf = ({ identity, conversationId }: Found, live: SessionRecord[]) =>
  sessionsIn(live, identity).find(({ alias }) => conversationId === undefined || alias === conversationId);

function isNew(parts: Parts<"store">, found: Found, live: SessionRecord[]): boolean {
  return !sessionOf(found, live) && !isLeftToHooks(parts, found, live);
}

function reportOf(
  { probe, env }: Parts<"probe" | "env">,
  found: Found,
  processes: VisibleProcesses,
  keepPrompts: boolean,
) {
  const { agent, identity, conversationId, transcriptPath, cwd, client } = found;
  const { environment, startedAt } = processes.get(identity.pid)?.visible ?? {};
  const origin = {
    agent,
    found: describeProcess(probe, identity, agent),
    // The agent stands first, as it does among a hook's ancestors.
    ancestors: [{ identity }, ...probe.ancestors(identity.pid)],
    env: environment?.() ?? {},
    keepPrompts,
    conversationId,
    transcriptPath,
    cwd,
    client,
  };
  const report: AgentReport = makeReport(probe, { type: "alive", at: Date.now() }, origin);
  Object.assign(report.reporter, { home: agent.home(env), withoutHooks: true });
  return { ...report, startedAt: startedAt ? startedAt - START_SLACK_MS : undefined };
}

/** The client of a conversation that is new, or whose terminal is not known or has gone. */
function newClientOf(
  { probe, env }: Parts<"probe" | "env">,
  found: Found,
  live: SessionRecord[],
  processes: VisibleProcesses,
) {
  const { agent, identity, conversationId: id, cwd } = found;
  const visible = processes.get(identity.pid)?.visible;
  if (!id || !visible || !agent.recognise(visible)?.detached) return undefined;
  const own = sessionOf(found, live);
  const known = own && detailIfReadable(own, "agent")?.client;
  if (known && probe.check(known).verdict !== "gone") return undefined;
  const client = processes.clientOf(agent, { id, home: agent.home(env), cwd }, false);
  // A client that has gone on to another conversation stays with that one.
  return live.some((record) => sameProcess(detailIfReadable(record, "agent")?.client, client)) ? undefined : client;
}

/** It writes only when something is new. Gives a warning if that could not be stored. */
export async function discoverAgents(
  parts: Parts<"home" | "env" | "probe" | "store" | "readOnly" | "findAgents">,
): Promise<string | undefined> {
  const { home, env } = parts;
  if (!parts.findAgents || parts.readOnly || !(await findsAgents(home, env))) return undefined;
  const processes = new VisibleProcesses(parts);
  const running = AGENTS.flatMap((agent) =>
    (agent.findRunning?.(agent.home(env), processes.forAgent(agent, agent.home(env))) ?? []).flatMap((one): Found[] => {
      const identity = processes.get(one.pid)?.identity;
      return identity ? [{ ...one, agent, identity }] : [];
    }),
  );
  if (running.length === 0) return undefined;

  const { store } = parts;
  drainSpool(parts);
  const live = store.sessions.list(LIVE_AND_BEGUN);
  for (const found of running) found.client = newClientOf(parts, found, live, processes);
  const isNews = (found: Found, records: SessionRecord[]) =>
    isNew(parts, found, records) || (found.client !== undefined && sessionOf(found, records) !== undefined);
  const news = running.filter((found) => isNews(found, live));
  if (news.length === 0) return undefined;

  const keepPrompts = await keepsPrompts(home);
  const reports = new Map(news.map((found) => [found, reportOf(parts, found, processes, keepPrompts)]));
  const storeAll = () => {
    // A hook, or another reader, may have come first.
    const current = store.sessions.list(LIVE_AND_BEGUN);
    for (const [found, report] of reports) if (isNews(found, current)) recordReport(parts, report);
  };
  try {
    store.transaction(storeAll, { busyTimeoutMs: STORE_WAIT_MS });
    return undefined;
  } catch (error) {
    if (!isUnwritable(error)) throw error;
    return `Running agents that may be missing here, because they could not be stored: ${news.length}. ${error.message}`;
  }
}
