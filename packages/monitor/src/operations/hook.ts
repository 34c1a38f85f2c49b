import { agentNamed } from "@lifesign/agents";
import { StoreError } from "@lifesign/store";
import { deliver } from "../agents/deliver.js";
import { type Delivery, makeDelivery } from "../agents/delivery.js";
import { leaveNote } from "../agents/hook-notes.js";
import { findReporter } from "../agents/reporter.js";
import { drainSpool, spool, spooledNames } from "../agents/spool.js";
import { assess } from "../assess.js";
import { keepsPrompts } from "../config/load.js";
import { Context, type MonitorOptions } from "../context.js";
import { MonitorError } from "../errors.js";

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
/** For the same reason, it leaves the rest of a long spool to a reader. */
const SPOOLED_PER_HOOK = 20;

/** Stores an event now, or spools it. */
async function fileDelivery(context: Context, delivery: Delivery): Promise<void> {
  let stored = false;
  try {
    const record = context.store.transaction(() => deliver(context, delivery));
    stored = true;
    // A change enters the history, and a notification goes out, only once someone has looked.
    const { type } = delivery.event;
    const routine =
      (type === "tool-start" || type === "progress") && String(record?.details.lastActivity).startsWith("working");
    if (!record || routine) return;
    drainSpool(context, SPOOLED_PER_HOOK);
    // An end that still waits in the spool would be stored as `lost`.
    if (spooledNames(context).length === 0) await assess(context, [record]);
  } catch (error) {
    if (!(error instanceof StoreError && error.code.startsWith("STORE_"))) throw error;
    if (!stored) spool(context, delivery);
    if (error.code !== "STORE_LOCKED") throw error;
  }
}

function parsePayload(text: string): unknown {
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
  // Most agents stamp nothing, but they start their hooks in order.
  const startedAt = Date.now() - process.uptime() * 1000;
  const agent = agentNamed(kind);
  let context: Context | undefined;
  try {
    context = new Context({ ...options, busyTimeoutMs: STORE_WAIT_MS });
    // Before anything slow: an agent that is exiting will not be an ancestor for long.
    const ancestors = context.probe.ancestors(process.pid);
    const text = await read();
    if (!agent) throw new MonitorError("INVALID_OPTION", `A hook was called for the unknown agent "${kind}".`);
    const parsed = agent.parseHook(parsePayload(text), { env, event: eventName });
    leaveNote(context.home, kind, "fired", "");
    if (!parsed) return;

    const { conversationId, transcriptPath, cwd, pid: claimedPid, at = startedAt, ...event } = parsed;
    const found = findReporter(context.probe, ancestors, { agent, claimedPid });
    const keepPrompts = await keepsPrompts(context.home);
    // One agent can run another's hooks, as Copilot does Claude Code's.
    const circumstances = {
      agent: found?.agent ?? agent,
      found,
      ancestors,
      env,
      keepPrompts,
      conversationId,
      transcriptPath,
      cwd,
    };
    await fileDelivery(context, makeDelivery(context.probe, { ...event, at: Math.min(at, Date.now()) }, circumstances));
  } catch (error) {
    if (context)
      leaveNote(
        context.home,
        agent ? kind : "unknown",
        "failed",
        error instanceof Error ? error.message : String(error),
      );
  } finally {
    context?.close();
  }
}
