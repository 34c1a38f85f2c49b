import { hostname } from "node:os";
import { basename } from "node:path";
import { askingText, commandLine, exitCodeText, formatDuration, labelText, placeText } from "@lifesign/format";
import type { Notification } from "@lifesign/notify";
import type { Session } from "../core/session.js";
import type { NotifiableEvent } from "./news.js";

const VERBS: Record<NotifiableEvent["event"], string> = {
  succeeded: "succeeded",
  failed: "failed",
  killed: "was killed",
  stopped: "was stopped",
  "timed-out": "timed out",
  "not-started": "did not start",
  closed: "closed",
  lost: "was lost",
  waiting: "is waiting for you",
  done: "has finished its turn",
};

const CALM: NotifiableEvent["event"][] = ["succeeded", "stopped", "closed", "done"];

/** Keeps a notification within the outbox's limit, whatever a session holds. */
const clip = (text: string, length: number) =>
  text.length > length ? `${text.slice(0, length - 1).replace(/\p{Cs}$/u, "")}…` : text;

/** Arguments may hold secrets, so a command is cut after its leading plain words, as in `npm run build`. */
function labelOf(session: Session): string {
  const { command, id } = session;
  const label = labelText(session);
  const line = command?.length === 3 && command[1] === "-c" && /sh$/.test(command[0] ?? "") ? command[2] : undefined;
  const [program, ...args] = line?.trim().split(/\s+/, 4) ?? command ?? [];
  if (label || !program) return clip(label || `session ${id}`, 100);
  if (!/^[\p{L}\p{N}_./+@-]+$/u.test(program)) return `job ${id}`;
  const end = args.findIndex((word, index) => index === 2 || !/^[a-z][a-z.:_-]{0,19}$/.test(word));
  return clip([basename(program), ...(end < 0 ? args : args.slice(0, end))].join(" "), 100);
}

/** Fields are chosen one by one, so that no job's command line, prompt or later addition leaves the machine unasked. */
function publicFields(session: Session) {
  const { id, kind, agent, state, outcome, exitCode, signal, activity, activitySince, startedAt, endedAt } = session;
  const text = (value: string | null) => value && clip(value, 1000);
  return {
    id,
    name: text(session.name),
    kind,
    agent,
    state,
    outcome,
    exitCode,
    signal,
    activity,
    activitySince,
    turnOutcome: session.turnOutcome,
    asking: session.asking,
    askingKind: session.askingKind,
    askingToken: session.askingToken,
    lastMessage: session.lastMessage,
    title: session.title,
    branch: text(session.branch),
    repository: text(session.repository),
    reason: text(session.reason),
    cwd: text(session.cwd),
    project: text(session.project),
    owner: text(session.owner),
    node: text(session.node),
    startedAt,
    endedAt,
    resume: JSON.stringify(session.resume).length <= 4000 ? session.resume : null,
  };
}

/** The event without the words of its session: what it asks, what it said, and the title that it made from a prompt. */
export const withoutQuotes = (news: NotifiableEvent): NotifiableEvent => ({
  ...news,
  session: { ...news.session, asking: null, lastMessage: null, title: null },
});

const ASKING_IN_TITLE = 150;

/** The end of the title, and what the text leads with. Where the session's own words are known, they say the most. */
function wordsOf(event: NotifiableEvent["event"], session: Session): { verb: string; lead: string | null } {
  const asks = event === "waiting" && askingText(session);
  if (asks) return { verb: clip(asks, ASKING_IN_TITLE), lead: asks.length > ASKING_IN_TITLE ? session.asking : null };
  if (event !== "done") return { verb: VERBS[event], lead: session.reason };
  if (session.turnOutcome === "failed") return { verb: "failed its turn", lead: session.lastMessage ?? session.reason };
  return { verb: VERBS.done, lead: session.lastMessage ?? session.reason };
}

export function notificationOf({ id, event, at, durationMs, ...news }: NotifiableEvent, lines: string[]): Notification {
  const session = publicFields(news.session);
  const { exitCode, signal, project, cwd, resume } = session;
  const host = hostname();
  const result = signal ?? (exitCode ? `exit code ${exitCodeText(exitCode)}` : undefined);
  const took = durationMs !== null && session.state === "ended" ? ` after ${formatDuration(durationMs)}` : "";
  const age = durationMs !== null && session.state !== "ended" ? `, started ${formatDuration(durationMs)} earlier` : "";
  const folder = project ?? cwd;
  const { verb, lead } = wordsOf(event, news.session);
  const place = session.agent && placeText(news.session);
  const who = session.agent ? `${session.agent}${place ? ` in ${place}` : ""}, session` : "Session";
  return {
    id,
    title: `${labelOf(news.session)} ${verb}${took}${result ? ` (${result})` : ""}`,
    text: [
      lead,
      resume && `Resume: ${commandLine(resume)}`,
      `${who} ${session.id} on ${host}${folder ? `, in ${folder}` : ""}${age}`,
    ]
      .filter(Boolean)
      .join("\n"),
    lines: lines.map((line) => clip(line, 300)),
    urgent: news.overMemory || !CALM.includes(event) || (event === "done" && session.turnOutcome === "failed"),
    data: { event, at, durationMs, host, session },
  };
}
