import { createHash } from "node:crypto";
import { statSync } from "node:fs";
import { basename } from "node:path";
import { openInTmux, SourceError } from "@lifesign/sources/panes";
import { SupervisorError } from "@lifesign/supervisor";
import { assess, assessOne, currentSessions } from "../core/assess.js";
import {
  conversationsOf,
  mayHaveQuit,
  resumable,
  standaloneResumeCommand,
  successorOf,
  wrapperResumeCommand,
} from "../core/conversations.js";
import { readDetail } from "../core/details.js";
import { MonitorError } from "../core/errors.js";
import type { Parts, ResolveParts } from "../core/parts.js";
import { assessRef } from "../core/resolve.js";
import type { Session } from "../core/session.js";
import { updateSession } from "../core/update-session.js";
import { RECENT } from "./list.js";
import { run } from "./run.js";

type Env = Record<string, string | undefined>;

/** How to continue a session's conversation. */
export interface Resumption {
  sessionId: string;
  command: string[];
  cwd: string;
  /** What to change in the caller's environment. Undefined removes a variable. */
  envChanges: Record<string, string | undefined>;
  /** The command with the variables that it needs in front, for a person to paste into a shell. */
  standaloneCommand: string[];
}

export async function planResume(parts: ResolveParts, ref: string, env: Env): Promise<Resumption> {
  const { record, verdict, evidence } = await assessRef(parts, ref);
  const refuse = (code: MonitorError["code"], why: string) =>
    new MonitorError(code, `Cannot resume ${record.id}: ${why}`);
  if (verdict.state === "unknown") throw refuse("CANNOT_TELL", `it may still be running. ${verdict.reason}`);
  if (verdict.state === "paused") throw refuse("STILL_LIVE", "it is paused. `lifesign continue` lets it go on.");
  // A conversation in a shared server outlives its terminal, and the same command gives it another.
  const lacksTerminal = evidence.binding?.detached && evidence.client?.verdict !== "alive";
  if (verdict.state !== "ended" && !lacksTerminal) throw refuse("STILL_LIVE", `it is ${verdict.state}.`);

  const again = await wrapperResumeCommand(parts, record);
  if (again && !record.cwd) throw refuse("NOT_APPLICABLE", "its folder is not known. Run its resume command yourself.");
  if (again && record.cwd)
    return { sessionId: record.id, command: again, cwd: record.cwd, envChanges: {}, standaloneCommand: again };

  const found = await resumable(parts, record);
  if (!found) {
    const [candidate] = await conversationsOf(parts, record);
    if (!candidate) throw refuse("NOT_APPLICABLE", "no agent conversation is known for it.");
    const check = await candidate.agent.hasConversation(candidate.conversation);
    if (check.verdict === "unknown") throw refuse("CANNOT_TELL", `${check.clause ?? check.detail}.`);
    throw refuse(
      "NOT_APPLICABLE",
      `${candidate.agent.title} does not have the conversation ${candidate.conversation.id}.`,
    );
  }
  const { agent, conversation } = found;
  const successor = successorOf(parts, record, conversation.id);
  if (successor && !(await assessOne(parts, successor.id)).record.ending) {
    throw refuse("STILL_LIVE", `its conversation goes on as session ${successor.id}.`);
  }
  const cwd = conversation.cwd ?? record.cwd;
  if (!cwd || !statSync(cwd, { throwIfNoEntry: false })?.isDirectory())
    throw refuse("NOT_APPLICABLE", `its folder ${cwd ?? ""} is missing.`);

  const wanted: Env = { ...agent.resumeEnvironment(conversation, env), LIFESIGN_JOB: undefined };
  const changed = Object.keys({ ...env, ...wanted }).filter((name) => env[name] !== wanted[name]);
  const envChanges = Object.fromEntries(changed.map((name) => [name, wanted[name]]));
  const leadsElsewhere = (name: string) =>
    wanted[name] === undefined && agent.home({ ...env, [name]: undefined }) !== agent.home(env);
  const standaloneCommand = standaloneResumeCommand(found, changed.filter(leadsElsewhere));
  return { sessionId: record.id, command: agent.resumeCommand(conversation.id), cwd, envChanges, standaloneCommand };
}

export interface ResumeAllReport {
  /** `command` works in a fresh shell. It was opened in `tmuxSession` or as the job `jobId`, and in a dry run in neither. */
  resumed: (Pick<Resumption, "sessionId" | "command" | "cwd"> & { tmuxSession: string | null; jobId?: string })[];
  /** One for each session that could not be resumed. */
  warnings: string[];
}

/** An agent may report nothing until its first prompt, so this claim is what keeps it from being opened twice. */
function claim(parts: Parts<"store">, id: string, resumedAt: number | null): boolean {
  let free = false;
  updateSession(parts, id, (record) => {
    free = readDetail(record, "resumedAt").verdict === "absent";
    return free || resumedAt === null ? { details: { resumedAt } } : {};
  });
  return free;
}

async function reopen(
  parts: Parts<"store">,
  { sessionId, command, cwd, envChanges }: Resumption,
  env: Env,
): Promise<string> {
  const entries = Object.entries(envChanges);
  const unset = entries.flatMap(([name, value]) => (value === undefined ? ["-u", name] : []));
  const set = Object.fromEntries(entries.filter((entry): entry is [string, string] => entry[1] !== undefined));
  try {
    const argv = unset.length > 0 ? ["env", ...unset, ...command] : command;
    return (await openInTmux({ command: argv, cwd, name: basename(cwd), env: set, callerEnv: env })).session;
  } catch (error) {
    claim(parts, sessionId, null);
    throw error;
  }
}

type RunParts = Parameters<typeof run>[0];

/** The key refuses a second job for the conversation, also before its agent has reported anything. */
async function reopenAsJob(parts: RunParts, plan: Resumption, env: Env): Promise<Session> {
  const { sessionId, command, cwd, envChanges } = plan;
  const digest = createHash("sha256").update(plan.standaloneCommand.join("\0")).digest("hex");
  const key = `resume:${digest.slice(0, 16)}`;
  const { name = null } = parts.store.sessions.get(sessionId) ?? {};
  const isFree = name !== null && parts.store.sessions.list({ name, live: true }).length === 0;
  try {
    return await run(parts, {
      command,
      cwd,
      env: { ...env, ...envChanges, PWD: cwd },
      tty: true,
      key,
      name: isFree ? name : undefined,
      owner: null,
    });
  } catch (error) {
    const [holder] = parts.store.sessions.list({ key, live: true });
    if (holder)
      throw new MonitorError("STILL_LIVE", `Cannot resume ${sessionId}: it is open already, as job ${holder.id}.`);
    claim(parts, sessionId, null);
    throw error;
  }
}

export async function resumeAsJob(parts: RunParts, ref: string, env: Env): Promise<Session> {
  parts.requireWritable("resume");
  const plan = await planResume(parts, ref, env);
  // A live session only gains a terminal, and may still need to be resumed once it has ended.
  if (parts.store.sessions.get(plan.sessionId)?.ending) claim(parts, plan.sessionId, Date.now());
  return reopenAsJob(parts, plan, env);
}

/** Reopens each conversation that was recently found killed or lost, and has not been taken up again. */
export async function resumeAll(
  parts: RunParts,
  { dryRun = false, tty = false, env = process.env as Env },
): Promise<ResumeAllReport> {
  if (!dryRun) parts.requireWritable("resume");
  const recent = await assess(parts, currentSessions(parts).list({ endedSince: Date.now() - RECENT.ms }));
  const result: ResumeAllReport = { resumed: [], warnings: [] };
  const opened = new Set<string>();
  for (const { record, backend, resume } of recent) {
    if (!resume || !record.ending || mayHaveQuit(record) || opened.has(resume.join(" "))) continue;
    // The tool that owns a mirrored session may well resume it itself.
    if (backend.isMirror?.(record)) continue;
    opened.add(resume.join(" "));
    if (readDetail(record, "resumedAt").verdict !== "absent") continue;
    try {
      const plan = await planResume(parts, record.id, env);
      if (!dryRun && !claim(parts, record.id, Date.now())) continue;
      const shown = { sessionId: plan.sessionId, command: plan.standaloneCommand, cwd: plan.cwd, tmuxSession: null };
      if (dryRun) result.resumed.push(shown);
      else if (tty) result.resumed.push({ ...shown, jobId: (await reopenAsJob(parts, plan, env)).id });
      else result.resumed.push({ ...shown, tmuxSession: await reopen(parts, plan, env) });
    } catch (error) {
      if (!(error instanceof MonitorError || error instanceof SourceError || error instanceof SupervisorError))
        throw error;
      result.warnings.push(error.message);
    }
  }
  return result;
}
