import { askingText, asksForSecret, rowTitle } from "@lifesign/format";
import type { Session } from "@lifesign/monitor";
import { Box } from "ink";
import { type Colour, paint, visible } from "../../present/text.js";
import { widthOf } from "../../present/width.js";
import { type Action, obstacleTo, opensByJump } from "../offers.js";
import { chosenSession, type Mode, type Notice, type TopState } from "../state.js";
import { Lines } from "./lines.js";
import { wrap } from "./wrap.js";

const TONES: Record<Notice["tone"], Colour | undefined> = { progress: undefined, done: "green", failed: "red" };
const MOST_LINES = { ofMessage: 3, ofInput: 3 };

/** The keys that apply to the chosen session. Those that do not fit are left out, but never the last two. */
function hintLine(state: TopState): string {
  const session = chosenSession(state);
  const byAction: [Action, string][] = [
    ["open", session && opensByJump(session) ? "enter jump" : "enter attach"],
    ["reply", "r reply"],
    ["acknowledge", "a ack"],
    ["restart", "R restart"],
    ["stop", "s stop"],
  ];
  const offered = byAction.flatMap(([action, hint]) => (session && !obstacleTo(action, session) ? hint : []));
  const hints = [...offered, "/ search", "tab view", "p preview", "? keys", "q quit"];
  while (hints.length > 2 && hints.join("  ").length > state.columns) hints.splice(-3, 1);
  return hints.map((hint) => hint.replace(/^\S+/, (key) => paint(key, "bold"))).join("  ");
}

/** The end of what is being typed, with a block for the cursor. */
function inputLines(prompt: string, text: string, columns: number): string[] {
  const room = Math.max(1, columns - 1);
  const end = [...`${prompt}${visible(text)}`].slice(-room * MOST_LINES.ofInput).join("");
  const lines = wrap(end, room, Number.POSITIVE_INFINITY).slice(-MOST_LINES.ofInput);
  return lines.map((line, row) => (row === lines.length - 1 && widthOf(line) < columns ? `${line}█` : line));
}

/** The question is the one that was shown when the reply began, whatever the session asks by now. */
function replyLines({ session, text }: Mode & { type: "reply" }, { sessions, columns, rows }: TopState): string[] {
  const { id, agent, askingToken } = session;
  const question = askingToken === null ? null : (askingText(session) ?? "is waiting for you");
  const heading = question ? `${rowTitle(session)} ${question}` : `Send to ${rowTitle(session)}`;
  const hasChanged = sessions.find((now) => now.id === id)?.askingToken !== askingToken;
  const advice = agent && question ? "Type yes, no or a choice's number. " : "";
  const footnote = hasChanged
    ? "What it asks has changed, so this will not be sent. Esc goes back."
    : `${advice}Enter sends, Esc cancels.`;
  return [
    ...wrap(heading, columns, Math.max(1, rows - 5)).map((line) => paint(line, "bold")),
    ...inputLines("> ", asksForSecret(session) ? "*".repeat(text.length) : text, columns),
    ...wrap(footnote, columns, 2).map((line) => paint(line, hasChanged ? "red" : undefined)),
  ];
}

function confirmation(session: Session, action: "restart" | "stop"): string {
  const { state, restartedAs } = session;
  const title = rowTitle(session);
  if (action === "stop") return state === "ended" ? `Stop what ${title} has left running?` : `Stop ${title}?`;
  if (state !== "ended") return `Stop ${title} and start it again?`;
  return restartedAs ? `Stop the later attempt of ${title}, and start it again?` : `Run ${title} again?`;
}

function modeLines(state: TopState): string[] {
  const { mode, columns, search } = state;
  if (mode.type === "reply") return replyLines(mode, state);
  if (mode.type === "search") return inputLines("/", search, columns);
  if (mode.type === "help") return ["Any key goes back."];
  if (mode.type !== "confirm") return [hintLine(state)];
  const question = `${confirmation(mode.session, mode.action)} y/n`;
  return wrap(question, columns, MOST_LINES.ofMessage).map((line) => paint(line, "bold"));
}

function messageLines({ notice, failure, warnings, columns }: TopState): string[] {
  const lines = (text: string, colour: Colour | undefined, most = MOST_LINES.ofMessage) =>
    wrap(text, columns, most).map((line) => paint(line, colour));
  if (notice) return lines(notice.text, TONES[notice.tone]);
  if (failure) return lines(failure, "red");
  const [first, ...more] = warnings;
  return first ? lines(more.length > 0 ? `(1 of ${warnings.length}, see \`ls\`) ${first}` : first, "yellow", 2) : [];
}

export function Footer({ state }: { state: TopState }) {
  return (
    <Box flexDirection="column" flexShrink={0}>
      <Lines lines={[...messageLines(state), ...modeLines(state)]} />
    </Box>
  );
}
