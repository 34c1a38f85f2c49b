import { join } from "node:path";
import { AGENTS, agentNamed, type TokenCounts } from "@lifesign/agents";
import { PRICE_SOURCES, PriceList, type PriceSource, type UsageGroup, withLedger } from "@lifesign/agents/usage";
import { projectOf } from "@lifesign/settings";
import { type AgentConversation, conversationOf } from "../core/agent-evidence.js";
import { isConfigError, loadConfig } from "../core/config.js";
import { detailIfReadable } from "../core/details.js";
import { MonitorError } from "../core/errors.js";
import type { Parts } from "../core/parts.js";
import type { TokenUsage } from "../core/token-usage.js";

const DIMENSIONS = ["day", "project", "agent", "model"] as const;

export type UsageDimension = (typeof DIMENSIONS)[number];

export interface UsageQuery {
  /** What each row stands for. The default is day, project and agent. */
  by?: readonly UsageDimension[];
  /** Epoch milliseconds. `since` is included, and `until` is not. */
  since?: number;
  until?: number;
  project?: string;
  /** A kind of agent, such as "claude". */
  agent?: string;
}

export interface UsageTotal {
  tokens: TokenCounts;
  /** An estimate in US dollars. Null if the price of one of the models is not known. */
  cost: number | null;
  /** The same for those models whose price is known. */
  knownCost: number;
  models: string[];
}

/** A dimension that the rows are not grouped by is null. `day` is local, such as "2026-03-01". */
export type UsageRow = Record<UsageDimension, string | null> & UsageTotal;

export interface UsageReport {
  rows: UsageRow[];
  total: UsageTotal;
  unpricedModels: string[];
  priceSources: PriceSource[];
  warnings: string[];
}

const ledgerPath = ({ home }: Parts<"home">) => join(home, "usage.db");

function totalOf(groups: UsageGroup[]): UsageTotal {
  const sum = (key: keyof TokenCounts | "cost") => groups.reduce((total, group) => total + (group[key] ?? 0), 0);
  const knownCost = Math.round(sum("cost") * 1e6) / 1e6;
  return {
    tokens: { input: sum("input"), output: sum("output"), cacheRead: sum("cacheRead"), cacheWrite: sum("cacheWrite") },
    cost: groups.some(({ cost }) => cost === null) ? null : knownCost,
    knownCost,
    models: [...new Set(groups.map(({ model }) => model))].sort(),
  };
}

/** Undefined if the settings cannot be read, since they may hold other prices. `doctor` and `usage` say what is wrong. */
async function pricesIfReadable({ home }: Parts<"home">): Promise<PriceList | undefined> {
  try {
    return new PriceList((await loadConfig(home)).prices);
  } catch (error) {
    if (isConfigError(error)) return undefined;
    throw error;
  }
}

/** By session id. A session for which no call of a model is recorded is left out. */
export async function countTokens(
  parts: Parts<"home" | "readOnly">,
  wanted: [sessionId: string, AgentConversation][],
): Promise<Record<string, TokenUsage>> {
  const prices = await pricesIfReadable(parts);
  return withLedger(ledgerPath(parts), parts, async (ledger) => {
    const usage: Record<string, TokenUsage> = {};
    for (const [id, { agent, conversation }] of wanted) {
      await ledger.update(agent, conversation);
      const groups = ledger.groups({ agent: agent.kind, conversationId: conversation.id }, prices ?? new PriceList());
      if (groups.length === 0) continue;
      const { tokens, cost } = totalOf(groups);
      const { model = null, context = null } = ledger.latest(agent.kind, conversation.id) ?? {};
      usage[id] = { model, tokens: { ...tokens, context }, cost: prices ? cost : null };
    }
    return usage;
  });
}

function checkQuery({ by, since, until, agent }: UsageQuery): void {
  const refuse = (problem: string) => new MonitorError("INVALID_OPTION", problem);
  if (by !== undefined && !(Array.isArray(by) && by.every((name) => DIMENSIONS.includes(name))))
    throw refuse(`by must be a list of some of ${DIMENSIONS.join(", ")}.`);
  if ([since, until].some((time) => time !== undefined && !Number.isFinite(time)))
    throw refuse("since and until must be times in epoch milliseconds.");
  if (since !== undefined && until !== undefined && since >= until) throw refuse("since must be earlier than until.");
  if (agent !== undefined && !agentNamed(agent))
    throw refuse(`agent must be one of ${AGENTS.map(({ kind }) => kind).join(", ")}, not ${JSON.stringify(agent)}.`);
}

function localDay(at: number): string {
  return new Date(at - new Date(at).getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** The conversations of the stored sessions. Their agents may keep them elsewhere than the caller's variables say. */
function knownConversations({ store }: Parts<"store">): AgentConversation[] {
  return store.sessions.list().flatMap((record) => {
    const binding = record.alias === null ? undefined : detailIfReadable(record, "agent");
    return (binding && conversationOf(record, binding)) ?? [];
  });
}

function rowsOf(groups: (UsageGroup & Record<UsageDimension, string | null>)[], by: readonly UsageDimension[]) {
  const byKey = new Map<string, typeof groups>();
  for (const group of groups) {
    const key = by.map((name) => group[name] ?? "").join("\0");
    const others = byKey.get(key);
    if (others) others.push(group);
    else byKey.set(key, [group]);
  }
  return [...byKey.keys()].sort().map((key): UsageRow => {
    const members = byKey.get(key) ?? [];
    const shared = (name: UsageDimension) => (by.includes(name) ? (members[0]?.[name] ?? null) : null);
    return {
      day: shared("day"),
      project: shared("project"),
      agent: shared("agent"),
      model: shared("model"),
      ...totalOf(members),
    };
  });
}

/** All that the agents' stores record, whether or not lifesign saw the sessions, and what it has read there before. */
export async function usageReport(
  parts: Parts<"home" | "readOnly" | "store" | "env">,
  query: UsageQuery,
): Promise<UsageReport> {
  checkQuery(query);
  const { by = ["day", "project", "agent"], since, until } = query;
  const prices = new PriceList((await loadConfig(parts.home)).prices);
  const known = knownConversations(parts);
  const { found, warnings } = await withLedger(ledgerPath(parts), parts, async (ledger) => {
    for (const agent of AGENTS.filter(({ kind }) => kind === (query.agent ?? kind))) {
      const own = known.filter((one) => one.agent === agent).map(({ conversation }) => conversation);
      for (const home of new Set([agent.home(parts.env), ...own.map(({ home }) => home)]))
        await ledger.update(agent, { home });
      for (const conversation of own.filter(({ home, transcriptPath }) => transcriptPath?.startsWith(home) === false))
        await ledger.update(agent, conversation);
    }
    return { found: ledger.groups({ since, until }, prices), warnings: [...ledger.warnings] };
  });
  const projects = new Map(
    [...new Set(found.map(({ cwd }) => cwd))].map((cwd) => [cwd, cwd && (projectOf(cwd) ?? cwd)]),
  );
  const groups = found
    .map((group) => ({ ...group, day: localDay(group.at), project: projects.get(group.cwd) ?? null }))
    .filter(({ agent, project }) => agent === (query.agent ?? agent) && project === (query.project ?? project));
  return {
    rows: rowsOf(groups, by),
    total: totalOf(groups),
    unpricedModels: totalOf(groups.filter(({ cost }) => cost === null)).models,
    priceSources: [...PRICE_SOURCES],
    warnings,
  };
}
