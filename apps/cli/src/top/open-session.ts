import { rowTitle, statusText } from "@lifesign/format";
import { type Monitor, MonitorError, type Session } from "@lifesign/monitor";
import { HUNG_UP, prepareToAttach, refuseOwnTerminal } from "../commands/attach.js";
import { markSeen } from "../commands/jump.js";
import { runInForeground } from "../foreground.js";
import { opensByJump } from "./offers.js";

export interface Terminal {
  /** Gives the terminal to other work, and takes it back when that ends. */
  lend<Result>(work: () => Promise<Result>): Promise<Result>;
  quit(): void;
  signal: AbortSignal;
}

/** tmux gives a popup no pane. */
const isInTmuxPopup = () => Boolean(process.env.TMUX) && !process.env.TMUX_PANE;

async function jump(monitor: Monitor, { id }: Session, terminal: Terminal): Promise<string> {
  const { session, attach } = await monitor.jump(id);
  if (!attach) {
    // The popup would cover the pane.
    if (isInTmuxPopup()) terminal.quit();
    return `Jumped to ${rowTitle(session)}.`;
  }
  if ((await terminal.lend(() => runInForeground(attach))) !== 0)
    throw new MonitorError("CANNOT_TELL", `${attach[0]} could not show the pane of ${rowTitle(session)} here.`);
  if (session.activity === "done") await markSeen(monitor, session);
  return `Back from ${rowTitle(session)}.`;
}

async function attach(monitor: Monitor, shown: Session, { lend, signal }: Terminal): Promise<string> {
  refuseOwnTerminal(shown);
  const detachKey = await prepareToAttach(monitor);
  const { end, session } = await lend(async () => {
    const report = await monitor.attach(shown.id, { detachKey, signal });
    if (report.end === "hung-up") process.exit(HUNG_UP);
    return report;
  });
  return end === "closed" ? `${rowTitle(session)}: ${statusText(session)}.` : `Detached from ${rowTitle(session)}.`;
}

/** Jumps to a session's pane, or attaches to its terminal. Gives the sentence to show afterwards. */
export function openSession(monitor: Monitor, session: Session, terminal: Terminal): Promise<string> {
  return (opensByJump(session) ? jump : attach)(monitor, session, terminal);
}
