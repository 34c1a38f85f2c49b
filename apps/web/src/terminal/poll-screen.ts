import type { Client, Screen, ScreenEvent } from "@lifesign/client";
import { pause } from "../live/pause.js";

const POLL_MS = 400;
/** Agents take pastes, and a pane does not tell its modes. */
const TAKES_PASTES = "\x1b[?2004h";

function toPaint({ text, size, cursor }: Screen): ScreenEvent {
  const rows = text.split("\n").slice(0, size.rows);
  const place = `\x1b[${cursor.row + 1};${cursor.column + 1}H\x1b[?25${cursor.visible ? "h" : "l"}`;
  return { type: "paint", size, bytes: new TextEncoder().encode(TAKES_PASTES + rows.join("\r\n") + place) };
}

/** A paint for each change of a screen that can only be read as text, as that of a pane. */
export async function* pollScreen(client: Client, id: string, signal: AbortSignal): AsyncGenerator<ScreenEvent> {
  for (let shown = ""; !signal.aborted; await pause(POLL_MS, signal)) {
    const screen = await client.screen(id, { signal });
    const now = JSON.stringify(screen);
    if (now !== shown) yield toPaint(screen);
    shown = now;
  }
}
