import { basename } from "node:path";
import type { Session } from "@lifesign/monitor";
import { lossText, runTime, statusColour, statusText } from "./status.js";
import { type Column, renderTable } from "./table.js";
import { commandLine, formatDuration, terminalWidth } from "./text.js";

export function sessionTable(sessions: readonly Session[], now = Date.now()): string[] {
  const time = (session: Session) => {
    const ms = runTime(session, now);
    return ms === undefined ? "-" : formatDuration(ms);
  };
  const ended = ({ endedAt }: Session) => (endedAt ? `${formatDuration(now - Date.parse(endedAt))} ago` : "");
  const project = ({ project }: Session) => (project?.startsWith("/") ? basename(project) || project : (project ?? ""));
  const columns: Column<Session>[] = [
    { title: "ID", text: ({ id }) => id, colour: () => "dim" },
    { title: "NAME", text: ({ name }) => name ?? "-", least: 8, most: 40 },
    { title: "STATE", text: statusText, colour: statusColour },
    { title: "DROPPED", text: lossText, colour: () => "yellow", optional: true },
    { title: "TIME", text: time, optional: true },
    { title: "ENDED", text: ended, optional: true },
    { title: "PROJECT", text: project, least: 10, most: 30, optional: true },
    { title: "COMMAND", text: ({ command }) => (command ? commandLine(command) : "-"), least: 16, most: 200 },
  ];
  return renderTable(columns, sessions, terminalWidth());
}
