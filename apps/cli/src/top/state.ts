import type { Row, View } from "@lifesign/format";
import type { Session } from "@lifesign/monitor";
import type { Measured } from "../present/status.js";

/** One line of the list. */
export interface Entry {
  row: Row<Session>;
  /** How far it is indented under its owner. */
  depth: number;
}

/** What the keys mean now. A reply or a confirmation keeps the session as it was shown when it began. */
export type Mode =
  | { type: "list" | "search" | "help" }
  | { type: "reply"; session: Session; text: string }
  | { type: "confirm"; session: Session; action: "restart" | "stop" };

export interface Preview {
  /** The end of the session's screen or log. */
  lines: string[];
  /** What the lines are, or why there are none. */
  label: string;
  isScreen?: boolean;
}

export interface Notice {
  text: string;
  tone: "progress" | "done" | "failed";
}

/** All that is drawn. */
export interface TopState {
  columns: number;
  rows: number;
  /** The whole listing, whatever the view and the search. */
  sessions: Session[];
  listedAt: number;
  /** Why the latest listing failed. `sessions` are then out of date. */
  failure: string | null;
  warnings: string[];
  view: View;
  search: string;
  entries: Entry[];
  /** Indexes in `entries`: of the chosen one, and of the first that is on the screen. */
  chosen: number;
  firstShown: number;
  /** The preview has the whole screen. */
  zoomed: boolean;
  preview: Preview | null;
  /** The chosen session with its resources and tokens, once they are measured. */
  measured: Measured | null;
  mode: Mode;
  notice: Notice | null;
}

export const chosenSession = ({ entries, chosen }: TopState): Session | undefined => entries[chosen]?.row.session;

/** The counts, the column titles, the preview's title and the keys. */
const FIXED_LINES = 4;

/** Only the chosen entry is shown, to leave room for its preview. */
export const isListCollapsed = ({ zoomed, mode }: TopState) => zoomed || mode.type === "reply";

/** How many entries fit on the screen. The list takes at most half of it. */
export function listHeight({ rows, entries }: TopState): number {
  return Math.max(1, Math.min(entries.length, Math.ceil((rows - FIXED_LINES) / 2)));
}
