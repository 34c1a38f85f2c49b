import { statSync } from "node:fs";
import { basename } from "node:path";
import { openInTmux, SourceError } from "@lifesign/sources/panes";
import { assess, assessOne, currentSessions } from "../core/assess.js";
import { conversationsOf, mayHaveQuit, resumable, successorOf, wrapperResumeCommand } from "../core/conversations.js";
import { readDetail } from "../core/details.js";
import { MonitorError } from "../core/errors.js";
import type { Parts, ResolveParts } from "../core/parts.js";
import { assessRef } from "../core/resolve.js";
import { updateSession } from "../core/update-session.js";
import { RECENT } from "./list.js";

type Env = Record<string, string | undefined>;

/** How to continue a session's conversation. */
export interface Resumption {
  sessionId: string;
  command: string[];
  cwd: string;
  /** What to change in the caller's environment. Undefined removes a variable. */
  envChanges: Record<string, string | undefined>;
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
  if (again && record.cwd) return { sessionId: record.id, command: again, cwd: record.cwd, envChanges: {} };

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
  return { sessionId: record.id, command: agent.resumeCommand(conversation.id), cwd, envChanges };
}

export interface ResumeAllReport {
  /** `tmuxSession` is where it was opened, and null in a dry run. */
  resumed: (Omit<Resumption, "envChanges"> & { tmuxSession: string | null })[];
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

/** Reopens in tmux each conversation that was recently found killed or lost, and has not been taken up again. */
export async function resumeAll(
  parts: ResolveParts & Parts<"requireWritable">,
  { dryRun = false, env = process.env as Env },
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
      const { envChanges: _, ...shown } = plan;
      result.resumed.push({ ...shown, tmuxSession: dryRun ? null : await reopen(parts, plan, env) });
    } catch (error) {
      if (!(error instanceof MonitorError || error instanceof SourceError)) throw error;
      result.warnings.push(error.message);
    }
  }
  return result;
}
