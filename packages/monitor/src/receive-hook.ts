import { agentNamed } from "@lifesign/agents";
import { hasTooManyJsonValues, MAX_JSON_VALUES } from "@lifesign/internal/json-size";
import { findsAgents, keepsPrompts } from "@lifesign/settings";
import { type SessionRecord, StoreError } from "@lifesign/store";
import { recordDescendants } from "./backends/agent/descendants.js";
import { leaveNote } from "./backends/agent/hook-notes.js";
import { recordReport } from "./backends/agent/record-report.js";
import { type AgentReport, makeReport } from "./backends/agent/report.js";
import { findReporter } from "./backends/agent/reporter.js";
import { drainSpool, hasSpooledReports, spool } from "./backends/agent/spool.js";
import { isStoredAsWorking, removeTurnFile, updateTurnFile } from "./backends/agent/turn-file.js";
import { VisibleProcesses } from "./backends/agent/visible-processes.js";
import { assess } from "./core/assess.js";
import { MonitorError } from "./core/errors.js";
import type { AssessParts, Parts } from "./core/parts.js";
import type { MonitorOptions } from "./monitor-options.js";
import { openParts } from "./open-parts.js";

export interface HookCall extends Pick<MonitorOptions, "home" | "probe"> {
  /** The agent's kind, such as "claude". */
  agent: string;
  /** The event's name, for agents whose payloads do not carry it. */
  event?: string;
  /** Gives the payload, which is JSON. */
  read(): Promise<string>;
  env?: Record<string, string | undefined>;
}

/** An agent waits for its hook, so the hook waits only this long for the store. */
const STORE_WAIT_MS = 200;
/** For the same reason, it leaves the rest of a long spool to a reader. The native recorder spools up to 50. */
const SPOOLED_PER_HOOK = 60;

/** Stores an event now, or spools it. Gives its session, if that is then up to date. */
async function storeOrSpool(
  parts: AssessParts & Parts<"home">,
  report: AgentReport,
): Promise<SessionRecord | undefined> {
  let stored = false;
  try {
    // Only an agent's latest events are put in order, so those that have waited go first.
    if (drainSpool(parts, SPOOLED_PER_HOOK)) return void spool(parts, report);
    let record = parts.store.transaction(() => recordReport(parts, report));
    stored = true;
    // A change enters the history, and a notification goes out, only when the session is assessed.
    const { type } = report.event;
    if (!record) return undefined;
    const endsTurn = type === "done" || type === "failed" || type === "interrupted";
    if (endsTurn || type === "progress") record = recordDescendants(parts, record, { thorough: endsTurn });
    if (isStoredAsWorking(record) && (type === "tool-start" || type === "progress")) return record;
    // An end that still waits in the spool would be stored as `lost`.
    return hasSpooledReports(parts) ? undefined : (await assess(parts, [record]))[0]?.record;
  } catch (error) {
    if (!(error instanceof StoreError && error.code.startsWith("STORE_"))) throw error;
    if (!stored) spool(parts, report);
    if (error.code !== "STORE_LOCKED") throw error;
    return undefined;
  }
}

function parsePayload(text: string): unknown {
  if (hasTooManyJsonValues(text))
    throw new MonitorError("INVALID_OPTION", `The payload has more than ${MAX_JSON_VALUES} values.`);
  try {
    return JSON.parse(text.replace(/^\ufeff/, ""));
  } catch (error) {
    // JSON.parse quotes the text in its message, and that may be a prompt.
    if (error instanceof SyntaxError)
      throw new MonitorError("INVALID_OPTION", `The payload (${text.length} characters) is not JSON.`);
    throw error;
  }
}

/**
 * Handles one hook call, in the process that the agent started for it. It never rejects, and never waits long:
 * when the store is busy the event is spooled, and a failure is kept for `diagnose` to show.
 */
export async function receiveHook({
  agent: kind,
  event: eventName,
  read,
  env = process.env,
  ...options
}: HookCall): Promise<void> {
  // Most agents put no time in their payloads, but they start their hooks in order.
  const startedAt = Date.now() - process.uptime() * 1000;
  const agent = agentNamed(kind);
  let parts: ReturnType<typeof openParts> | undefined;
  try {
    parts = openParts({ ...options, busyTimeoutMs: STORE_WAIT_MS });
    // Before anything slow: an agent that is exiting will not be an ancestor for long.
    const ancestors = parts.probe.ancestors(process.pid);
    const text = await read();
    if (!agent) throw new MonitorError("INVALID_OPTION", `A hook was called for the unknown agent "${kind}".`);
    const parsed = agent.parseHook(parsePayload(text), { env, event: eventName });
    leaveNote(parts.home, kind, "fired", "");
    if (!parsed) return;

    const { conversationId, transcriptPath, cwd, pid: claimedPid, at = startedAt, ...event } = parsed;
    const found = findReporter(parts.probe, ancestors, { agent, claimedPid });
    const keepPrompts = await keepsPrompts(parts.home);
    // A shared server's hooks name no terminal. Looking for it is too slow for every call of a tool.
    const looksForClient = found?.detached && agent.findClient && (event.type === "prompt" || event.type === "start");
    const conversation = { id: conversationId, home: agent.home(env), cwd };
    const client =
      looksForClient && !event.childId && (await findsAgents(parts.home, env))
        ? new VisibleProcesses(parts).clientOf(agent, conversation, event.type === "prompt")
        : undefined;
    // One agent can run another's hooks, as Copilot does Claude Code's.
    const origin = {
      agent: found?.agent ?? agent,
      found,
      ancestors,
      env,
      keepPrompts,
      client,
      conversationId,
      transcriptPath,
      cwd,
    };
    const report = makeReport(parts.probe, { ...event, at: Math.min(at, Date.now()) }, origin);
    const depth = ancestors.findIndex(({ identity }) => identity === found?.identity);
    const caller = found && { agent, process: found.identity, depth };
    const record = await storeOrSpool(parts, report);
    if (caller && record) updateTurnFile(parts, caller, report, record);
    else if (caller) removeTurnFile(parts, caller);
  } catch (error) {
    if (parts)
      leaveNote(parts.home, agent ? kind : "unknown", "failed", error instanceof Error ? error.message : String(error));
  } finally {
    parts?.close();
  }
}
