// The upper part of the screen. It is plain lines, so that it can be painted before Ink has loaded.
import { stripVTControlCharacters, styleText } from "node:util";
import {
  countSessions,
  countsText,
  followUpText,
  formatMinutes,
  headline,
  needsAttention,
  nextRunText,
  placeText,
  projectName,
  restartText,
  rowTitle,
  runTime,
  VIEW_LABELS,
} from "@lifesign/format";
import type { Session } from "@lifesign/monitor";
import { activityColour, statusColour, workText } from "../present/status.js";
import { type Column, renderTable } from "../present/table.js";
import { type Colour, paint, visible } from "../present/text.js";
import { cutToWidth, widthOf } from "../present/width.js";
import { type Entry, isListCollapsed, listHeight, type TopState } from "./state.js";

/** The columns fit this many entries at a time, so that they hold still while the list scrolls. */
const FITTED_TOGETHER = 50;
/** The marks of the chosen entry and of those that need attention, and a space. */
const GUTTER = 3;

function colourOf(session: Session): Colour | undefined {
  if (session.health === "unhealthy") return "red";
  if (session.state === "running" && session.activity !== "unknown") return activityColour(session);
  return session.state === "ended" && !needsAttention(session) ? "dim" : statusColour(session);
}

function stateText(session: Session, now: number): string {
  const more =
    (session.leftovers && "left running") ||
    restartText(session) ||
    nextRunText(session, now, formatMinutes) ||
    (!session.openFailure && followUpText(session));
  return [headline(session, now, formatMinutes), more].filter(Boolean).join(", ");
}

function timeText(session: Session, now: number): string {
  if (session.endedAt) return `${formatMinutes(now - Date.parse(session.endedAt))} ago`;
  const ms = runTime(session, now);
  return ms === undefined ? "" : formatMinutes(ms);
}

function placeOf(session: Session): string {
  const place = (session.agent && placeText(session)) ?? (session.project ? projectName(session.project) : "");
  return place === rowTitle(session) ? "" : place;
}

function columnsAt(now: number): Column<Entry>[] {
  const of = (text: (session: Session, now: number) => string) => (entry: Entry) => text(entry.row.session, now);
  const name = ({ row, depth }: Entry) => `${depth > 0 ? `${"  ".repeat(depth - 1)}└ ` : ""}${rowTitle(row.session)}`;
  return [
    { title: "NAME", text: name, least: 8, wanted: 16, most: 40 },
    {
      title: "STATE",
      text: of(stateText),
      colour: ({ row }) => colourOf(row.session),
      least: 11,
      wanted: 18,
      most: 40,
    },
    { title: "AGENT", text: of(({ agent }) => agent ?? ""), optional: true, worth: 0 },
    { title: "QUEUE", text: of(({ queue }) => queue ?? ""), least: 8, most: 20, optional: true, worth: -1 },
    { title: "TIME", text: of(timeText), optional: true, worth: 1 },
    { title: "PROJECT", text: of(placeOf), least: 10, wanted: 10, most: 30, optional: true, worth: 2 },
    { title: "WORK", text: of(workText), least: 12, wanted: 26, most: 200, optional: true, worth: 3 },
  ];
}

function countsLine({ sessions, view, search, entries, chosen, failure, columns }: TopState): string {
  const filters = [view !== "all" && VIEW_LABELS[view], search && `/${cutToWidth(visible(search), 20)}`];
  const right = [...filters, entries.length > 0 && `${chosen + 1}/${entries.length}`].filter(Boolean).join("  ");
  const counts = failure ? "OUT OF DATE" : countsText(countSessions(sessions)) || "nothing is running";
  const left = cutToWidth(counts, columns - widthOf(right) - 2);
  const gap = " ".repeat(Math.max(0, columns - widthOf(left) - widthOf(right)));
  return `${paint(left, failure ? "red" : "bold")}${gap}${right}`;
}

/** The counts, the column titles, and the entries that are on the screen. */
export function listLines(state: TopState): string[] {
  const { entries, chosen, columns, listedAt, sessions } = state;
  if (entries.length === 0) {
    const hint = sessions.length > 0 ? "No session matches. Esc shows all." : "No live or recent sessions.";
    return [countsLine(state), "", cutToWidth(hint, columns)];
  }
  const [firstShown, height] = isListCollapsed(state) ? [chosen, 1] : [state.firstShown, listHeight(state)];
  const from = firstShown - (firstShown % FITTED_TOGETHER);
  const fitted = entries.slice(from, from + FITTED_TOGETHER + height);
  const [titles, ...lines] = renderTable(columnsAt(listedAt), fitted, Math.max(1, columns - GUTTER));
  const shown = entries.slice(firstShown, firstShown + height).map(({ row }, offset) => {
    const line = `${needsAttention(row.session) ? "!" : " "} ${lines[firstShown - from + offset]}`;
    if (firstShown + offset !== chosen) return ` ${line}`;
    const plain = `>${stripVTControlCharacters(line)}`;
    // Reverse video is no colour, and suits dark and light terminals alike.
    return styleText("inverse", plain + " ".repeat(Math.max(0, columns - widthOf(plain))), { validateStream: false });
  });
  return [countsLine(state), `${" ".repeat(GUTTER)}${titles}`, ...shown];
}
