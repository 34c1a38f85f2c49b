import { agentNamed } from "@lifesign/agents";
import type { AgentEvent } from "@lifesign/reconcile";
import { keepsPrompts } from "@lifesign/settings";
import { recordReport } from "../backends/agent/record-report.js";
import { makeReport } from "../backends/agent/report.js";
import { describeProcess, findReporter, type ReportingProcess } from "../backends/agent/reporter.js";
import { sameProcess } from "../core/agent-binding.js";
import { assess, assessOne } from "../core/assess.js";
import { MonitorError } from "../core/errors.js";
import type { AssessParts, Parts } from "../core/parts.js";
import { identifyLive } from "../core/processes.js";
import type { Session } from "../core/session.js";
import { toSession } from "../core/session-view.js";
import { refuseNameOfOther } from "./names.js";

const EVENTS = { working: "tool-start", waiting: "waiting", done: "done", idle: "idle", clear: "clear" } as const;

export interface ReportOptions {
  /** `clear` drops the status and keeps the session. */
  status: "working" | "waiting" | "done" | "idle" | "clear";
  /** The process that the report is about. The default is the tool that this process was started by. */
  pid?: number;
  /** The tool's own id for the session, where one process has several. */
  conversationId?: string;
  /** The kind of agent, if it is one that lifesign knows. */
  agent?: string;
  name?: string;
  /** Text sets the last prompt, null clears it, and leaving it out keeps it. */
  prompt?: string | null;
  env?: Record<string, string | undefined>;
}

/** Tells what a tool without an adapter is doing. The first report makes its session. */
export async function report(
  parts: AssessParts & Parts<"home" | "requireWritable">,
  options: ReportOptions,
): Promise<Session> {
  parts.requireWritable("report");
  const { status, pid, conversationId, name, prompt, env = process.env } = options;
  if (!Object.hasOwn(EVENTS, status))
    throw new MonitorError("INVALID_OPTION", `The status must be one of ${Object.keys(EVENTS).join(", ")}.`);
  const named = options.agent === undefined ? undefined : agentNamed(options.agent);
  if (options.agent !== undefined && !named)
    throw new MonitorError("INVALID_OPTION", `"${options.agent}" is not a known agent.`);

  const { probe, store } = parts;
  const job = store.sessions.get(env.LIFESIGN_JOB ?? "");
  const inJob = job && (await assessOne(parts, job.id)).record.process;
  const ancestors = probe.ancestors(process.pid);
  const found: ReportingProcess | undefined =
    pid === undefined
      ? findReporter(probe, ancestors, { job: inJob })
      : describeProcess(probe, identifyLive(parts, pid));
  if (!found) throw new MonitorError("CANNOT_TELL", "Cannot tell which process this report is about. Give its PID.");

  const event: AgentEvent = { type: EVENTS[status], at: Date.now(), prompt };
  const related = ancestors.some(({ identity }) => sameProcess(identity, found.identity));
  const agentReport = makeReport(probe, event, {
    agent: found.agent ?? named,
    ancestors,
    conversationId,
    name,
    // A tool that names its sessions may have several at once.
    found: { ...found, manyConversations: found.manyConversations || conversationId !== undefined },
    env: related ? env : (probe.environment(found.identity) ?? {}),
    keepPrompts: await keepsPrompts(parts.home),
  });
  // A holder of the name that has ended unnoticed gives it up here.
  if (name) await assess(parts, store.sessions.list({ live: true, name }), { mustSave: true });
  const record = store.transaction(() => {
    const reported = recordReport(parts, agentReport);
    if (reported && name) refuseNameOfOther(parts, reported);
    return reported;
  });
  if (!record) throw new MonitorError("NOT_APPLICABLE", "A newer conversation has replaced this one.");
  return toSession(await assessOne(parts, record.id));
}
