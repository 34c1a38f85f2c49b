// Claude Code describes each of its processes in sessions/PID.json, with or without hooks.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { asId } from "../conversation-id.js";
import { namesIn } from "../folders.js";
import { type Fields, parseLine, readHeadOrTail } from "../json-lines.js";
import { asPid, epochMs } from "../payload.js";
import { asText } from "../question.js";
import { observeTranscript, readTail, type Tail } from "../transcript.js";
import type { Conversation, Observation, Processes, RunningAgent, VisibleProcess } from "../types.js";
import { isTurnEntry, messagesOf, openRequest, statusOfEntry, titleIn } from "./claude-transcript.js";

/** "shell" is idle with a command running in the background. */
const STATUSES = new Map<unknown, "working" | "waiting" | "done">([
  ["busy", "working"],
  ["waiting", "waiting"],
  ["idle", "done"],
  ["shell", "done"],
]);

/** How far the start of a process may lie before the time at which it wrote its file. */
const START_UP_MS = 60_000;

const readStatusFile = (home: string, pid: number | null) =>
  parseLine(readHeadOrTail(join(home, "sessions", `${pid}.json`), "head")?.text ?? "");

function statusIn(file: Fields): Observation["status"] {
  // A dialog such as /config was opened by the user, and asks nothing of them.
  if (file.waitingFor === "dialog open") return undefined;
  const type = STATUSES.get(file.status);
  const at = epochMs(file.statusUpdatedAt);
  return type && at ? { type, at, source: "status file" } : undefined;
}

/** Where the transcript is, or will be after the first prompt. Only a long folder name needs a search. */
export function transcriptOf({ id, home, transcriptPath, cwd }: Conversation): string | undefined {
  if (transcriptPath || !cwd || !asId(id)) return transcriptPath;
  const projects = join(home, "projects");
  const usual = join(projects, cwd.replace(/[^a-zA-Z0-9]/g, "-"), `${id}.jsonl`);
  if (existsSync(usual)) return usual;
  const others = namesIn(projects).map((name) => join(projects, name, `${id}.jsonl`));
  return others.find((path) => existsSync(path)) ?? usual;
}

/** What an idle status means: no turn yet, an interrupted one, or one that is over. */
function afterTurn(own: NonNullable<Observation["status"]>, file: Fields, seen: Observation, tail?: Tail): Observation {
  const last = tail?.entries.findLast(isTurnEntry);
  const lastAt = epochMs(last?.timestamp);
  const hadTurn = lastAt ? lastAt >= (epochMs(file.startedAt) ?? 0) : file.promptedAt && tail?.whole === false;
  if (!hadTurn) return { status: { ...own, type: "idle" }, failure: undefined };
  if (seen.status?.type === "interrupted")
    return { status: { ...own, type: "interrupted", at: Math.max(own.at, seen.status.at) } };
  return { status: own, turnEndedAt: last?.type === "assistant" ? lastAt : undefined };
}

/** Busy again with no prompt since the last turn ended, and no subagent to wait for: it runs a command such as /compact. */
function endOfTurnBeforeCommand(own: Observation["status"], file: Fields, entries: Fields[]): number | undefined {
  const last = entries.findLast((entry) => isTurnEntry(entry) || entry.subtype === "turn_duration");
  if (own?.type !== "working" || last?.subtype !== "turn_duration" || last.pendingBackgroundAgentCount)
    return undefined;
  const [promptedAt, endedAt] = [epochMs(file.promptedAt), epochMs(last.timestamp)];
  return promptedAt && endedAt && promptedAt < endedAt && endedAt < own.at ? endedAt : undefined;
}

/** The status file says whether a turn is on, and the transcript how the last one ended. */
export function observeClaude(conversation: Conversation, pid: number | null): Observation {
  const read = readStatusFile(conversation.home, pid);
  const file = read.sessionId === conversation.id ? read : {};
  const tail = readTail(transcriptOf(conversation));
  const written = statusIn(file);
  const endedAt = endOfTurnBeforeCommand(written, file, tail?.entries ?? []);
  const own = written && endedAt ? { ...written, type: "done" as const, at: endedAt } : written;
  const turnIsOver = own?.type === "done";
  const seen = observeTranscript(tail, { messagesOf, statusOf: (entry) => statusOfEntry(entry, turnIsOver) });
  // A derived name is only the folder's with a number.
  const title = (file.nameSource === "derived" ? undefined : asText(file.name)) ?? titleIn(tail?.entries ?? []);
  if (title) seen.title = title;
  if (!own) return seen;
  if (turnIsOver) return { ...seen, ...afterTurn(own, file, seen, tail) };
  if (seen.status && seen.status.at > own.at) return seen;
  const question = own.type === "waiting" ? openRequest(tail?.entries ?? []) : undefined;
  return { ...seen, status: own, failure: undefined, question };
}

/** A file outlives a crash, and its PID may since have gone to a stranger, or be that of another namespace. */
function wasWrittenBy(file: Fields, { start, startedAt }: VisibleProcess, pidNamespace: string | null): boolean {
  const domain = /pid:\[\d+\]/.exec(asText(file.pidDomain) ?? "")?.[0];
  if (domain && !pidNamespace?.startsWith(domain)) return false;
  const writtenAt = epochMs(file.startedAt);
  if (!writtenAt || startedAt === null) return false;
  // Ticks begin again at each boot, so the times must agree too. Other systems give no ticks.
  const ticks = /^\d+$/.test(String(file.procStart)) && pidNamespace !== null ? String(file.procStart) : undefined;
  if (ticks) return ticks === start && writtenAt > startedAt - START_UP_MS;
  return writtenAt >= startedAt && writtenAt < startedAt + START_UP_MS;
}

export function findRunningClaude(home: string, processes: Processes): RunningAgent[] {
  return namesIn(join(home, "sessions")).flatMap((name) => {
    const pid = asPid(/^(\d+)\.json$/.exec(name)?.[1]);
    const found = pid && processes.withPid(pid);
    if (!found) return [];
    const file = readStatusFile(home, pid);
    const conversationId = asId(file.sessionId);
    if (file.pid !== pid || !conversationId || !wasWrittenBy(file, found, processes.pidNamespace)) return [];
    return { pid, conversationId, cwd: asText(file.cwd) };
  });
}

/** An orderly exit removes the status file. */
export const leftStatusFile = ({ id, home }: Conversation, pid: number) => readStatusFile(home, pid).sessionId === id;
