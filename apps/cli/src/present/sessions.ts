import {
  activityText,
  flattenRows,
  followUpText,
  formatDuration,
  formatSize,
  labelText,
  leftoverLines,
  needsPerson,
  nextRunText,
  placeText,
  projectName,
  restartText,
  runTime,
  statusText,
  toRows,
} from "@lifesign/format";
import type { Session } from "@lifesign/monitor";
import { activityColour, addressText, lossText, type Measured, portsText, statusColour, workText } from "./status.js";
import { type Column, renderTable } from "./table.js";
import { paint, terminalWidth, visible } from "./text.js";
import { tokenColumns } from "./tokens.js";
import { cutToWidth } from "./width.js";

/** Below this many columns, ids give up room to what people read. */
const NARROW = 100;

/** A prefix serves as a ref. Seven digits are as good as unique among all the sessions that are kept. */
function uniqueLength(sessions: readonly Session[]): number | undefined {
  return new Set(sessions.map(({ id }) => id.slice(0, 7))).size === sessions.length ? 7 : undefined;
}

export function sessionTable(sessions: readonly Measured[], now = Date.now()): string[] {
  const time = (session: Session) => {
    const ms = runTime(session, now);
    return ms === undefined ? "-" : formatDuration(ms);
  };
  const ended = ({ endedAt }: Session) => (endedAt ? `${formatDuration(now - Date.parse(endedAt))} ago` : "");
  const project = (session: Session) => {
    const { project, agent } = session;
    const place = agent && placeText(session);
    if (place) return place === labelText(session) ? "" : place;
    return project ? projectName(project) : "";
  };
  const agent = (session: Session) => (session.agent === labelText(session) ? "" : (session.agent ?? ""));
  const nested = flattenRows(toRows(sessions, { everyAttempt: true }));
  const depths = new Map(nested.map(({ row, depth }) => [row.session, depth]));
  const name = (session: Session) => {
    const depth = depths.get(session) ?? 0;
    return `${depth > 0 ? `${"  ".repeat(depth - 1)}└ ` : ""}${labelText(session) ?? "-"}`;
  };
  const activity = (session: Session) =>
    [activityText(session, now), session.resume && session.activity && "no terminal"].filter(Boolean).join(", ") ||
    (session.resume ? "can resume" : restartText(session)) ||
    nextRunText(session, now) ||
    followUpText(session);
  const submitter = ({ kind, nomad }: Session) => (nomad && kind !== "job" ? nomad.submitter : "");
  const width = terminalWidth();
  const idLength = width < NARROW ? uniqueLength(sessions) : undefined;
  const columns: Column<Measured>[] = [
    { title: "ID", text: ({ id }) => id.slice(0, idLength), colour: () => "dim" },
    { title: "NAME", text: name, least: 8, wanted: 24, most: 40 },
    { title: "AGENT", text: agent, optional: true, worth: 2 },
    { title: "STATE", text: statusText, colour: statusColour },
    { title: "ACTIVITY", text: activity, colour: activityColour, least: 10, optional: true, worth: 5 },
    {
      title: "HEALTH",
      text: ({ health }) => health ?? "",
      colour: ({ health }) => (health === "healthy" ? "green" : "yellow"),
      optional: true,
      worth: 2,
    },
    { title: "ADDRESS", text: addressText, optional: true, worth: 4 },
    { title: "NODE", text: ({ node, nomad }) => node ?? (nomad ? "-" : ""), least: 8, most: 30, optional: true },
    { title: "FROM", text: submitter, least: 8, most: 30, optional: true, worth: -1 },
    { title: "CPU", text: ({ resources }) => (resources ? `${resources.cpuPercent}%` : ""), optional: true, worth: 4 },
    {
      title: "MEMORY",
      text: ({ resources }) => (resources ? formatSize(resources.memoryBytes) : ""),
      optional: true,
      worth: 4,
    },
    {
      title: "PORTS",
      text: ({ resources }) => (resources ? portsText(resources) : ""),
      most: 24,
      optional: true,
      worth: 4,
    },
    ...tokenColumns<Measured>(),
    { title: "DROPPED", text: lossText, colour: () => "yellow", optional: true },
    { title: "TIME", text: time, optional: true },
    { title: "ENDED", text: ended, optional: true, worth: -1 },
    { title: "QUEUE", text: ({ queue }) => queue ?? "", least: 8, most: 20, optional: true, worth: -1 },
    { title: "PROJECT", text: project, least: 10, wanted: 20, most: 30, optional: true, worth: 3 },
    // What a session wants of a person is worth more than where it runs.
    sessions.some((session) => needsPerson(session) && (session.asking ?? session.lastMessage))
      ? { title: "COMMAND", text: workText, least: 24, wanted: 40, most: 200, optional: true, worth: 4 }
      : { title: "COMMAND", text: workText, least: 12, most: 200, optional: true, worth: 1 },
  ];
  const rows = [...depths.keys()];
  return renderTable(columns, rows, width).flatMap((line, index) => [line, ...leftBehind(rows[index - 1], width)]);
}

const MOST_LEFTOVERS = 3;

/** The lines under an ended agent that has left processes running. */
function leftBehind(session: Session | undefined, width: number): string[] {
  if (!session?.leftovers) return [];
  const all = leftoverLines(session.leftovers);
  const more = all.length > MOST_LEFTOVERS ? [`${all.length - MOST_LEFTOVERS} more, which \`show\` lists`] : [];
  return [...all.slice(0, MOST_LEFTOVERS), ...more].map((line) =>
    paint(cutToWidth(visible(`  └ left running: ${line.slice(0, 1_000)}`), Math.min(width, 200)), "yellow"),
  );
}
