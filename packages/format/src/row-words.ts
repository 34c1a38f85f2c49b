import { askingText, placeText } from "./agent.js";
import { typedCommand } from "./command-line.js";
import { needsAttention, type OrderFields } from "./order.js";
import { activityText, restartText, type SessionFields, statusText } from "./session.js";
import { projectName, rowTitle, type TitleFields } from "./title.js";
import { scheduleText, type TriggerFields } from "./triggers.js";
import { formatSize } from "./units.js";

/** The fields that a row puts into words. A session from `@lifesign/monitor` or `@lifesign/client` fits. */
export interface RowFields extends SessionFields, OrderFields, TitleFields, TriggerFields {
  asking: string | null;
  askingKind: string | null;
  lastMessage: string | null;
  prompt: string | null;
  conversationId: string | null;
  queue: string | null;
  node: string | null;
  nomad: object | null;
  source: { type: string; name: string } | null;
  resume: readonly string[] | null;
  droppedBytes: number | null;
  restartedAs: string | null;
  acknowledgedAt: string | null;
}

/** The one word that stands for a session. An activity says more than `running` does, but no more than another state. */
export function statusWord({ state, outcome, activity }: Pick<RowFields, "state" | "outcome" | "activity">): string {
  return outcome ?? (state === "running" && activity && activity !== "unknown" ? activity : state);
}

/** State, activity and health together, leaving out a `running` that the activity implies. */
export function headline(session: RowFields, now: number, formatAge?: (ms: number) => string): string {
  const activity = activityText(session, now, formatAge).replace(/^unknown/, "activity unknown");
  const state = statusWord(session) === session.activity ? "" : statusText(session);
  const health =
    session.health === "unknown" || session.health === "starting" ? `health ${session.health}` : session.health;
  return session.state === "unknown" ? "unknown" : [state, activity, health].filter(Boolean).join(", ");
}

/** What has become of an ended job's result: "open failure", "acknowledged", "restarted", or nothing. */
export function followUpText({ openFailure, acknowledgedAt, restartedAs }: RowFields): string {
  if (restartedAs && !openFailure) return "restarted";
  if (acknowledgedAt) return "acknowledged";
  return openFailure ? "open failure" : "";
}

/** Short facts to put beside a row's title. One that needs attention is outside its project's group, so it names that. */
export function rowTags(session: RowFields): string[] {
  const { agent, kind, project, resume, droppedBytes } = session;
  const tags = [
    agent,
    agent && placeText(session),
    session.nomad && `on ${session.node ?? "Nomad"}`,
    kind === "tracked" && (session.source?.type ?? kind),
    session.queue,
    restartText(session),
    scheduleText(session),
    needsAttention(session) && !(agent && session.repository) && project && projectName(project),
    resume && "can resume",
    droppedBytes && `${formatSize(droppedBytes)} dropped`,
  ].filter((tag): tag is string => Boolean(tag));
  const title = rowTitle(session);
  return [...new Set(tags)].filter((tag) => tag !== title);
}

export interface Brief {
  kind: "asking" | "said" | "prompt" | "command" | "source";
  text: string;
}

/** The most telling line about a session: what it asks, what it said as its turn ended, its prompt, its command or its source. */
export function briefText(session: RowFields): Brief | null {
  const { activity, lastMessage, prompt, command, source } = session;
  const asking = askingText(session);
  if (asking) return { kind: "asking", text: asking };
  if (lastMessage && (activity === "done" || activity === "idle")) return { kind: "said", text: lastMessage };
  if (prompt) return { kind: "prompt", text: prompt };
  if (command) return { kind: "command", text: typedCommand(command) };
  return source ? { kind: "source", text: `${source.type} ${source.name}` } : null;
}
