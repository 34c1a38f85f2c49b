import type { Log } from "@lifesign/logs";
import { type Monitor, MonitorError, type Session } from "@lifesign/monitor";
import type { Preview } from "./state.js";

export interface PreviewSource {
  /** Changes whenever the preview may have. A source that cannot tell cheaply has none. */
  version?(): number;
  read(): Promise<Preview>;
}

async function screenOf(monitor: Monitor, id: string): Promise<Preview> {
  const { text, complete } = await monitor.screen(id);
  const label = complete ? "screen" : "screen, partly out of date";
  return { lines: text.split("\n").slice(0, -1), label, isScreen: true };
}

function logSource(log: Log, label: string, tail: number): PreviewSource {
  return {
    version: () => log.stats().writtenBytes,
    async read() {
      // An unfinished line comes again under the same id.
      const lines = new Map<number | symbol, string>();
      for await (const batch of log.lines({ tail })) {
        for (const item of batch) {
          if (item.type === "line") lines.set(item.id, item.text);
          else lines.set(Symbol(), `[lifesign: ${item.bytes} bytes of output were dropped here]`);
        }
      }
      return { lines: [...lines.values()].slice(-tail), label: lines.size > 0 ? label : `${label} is empty` };
    },
  };
}

/** Undefined for an agent that is in no known terminal. */
async function agentScreenSource(monitor: Monitor, id: string): Promise<PreviewSource | undefined> {
  let first: Preview | undefined;
  try {
    first = await screenOf(monitor, id);
  } catch (error) {
    if (error instanceof MonitorError) return undefined;
    throw error;
  }
  return {
    async read() {
      const preview = first ?? (await screenOf(monitor, id));
      first = undefined;
      return preview;
    },
  };
}

/** A session's screen if it has one, and else the last `tail` lines of its log or its conversation. */
export async function previewSourceOf(monitor: Monitor, session: Session, tail: number): Promise<PreviewSource> {
  const { id, kind, state, input, startedAt } = session;
  const previous = await monitor.previousAttempt(session);
  if (previous) return logSource(await monitor.log(previous.id), "log of the attempt before", tail);
  if (state === "queued") return { version: () => 0, read: async () => ({ lines: [], label: "not started" }) };
  const pane = kind === "agent" && state !== "ended" ? await agentScreenSource(monitor, id) : undefined;
  if (pane) return pane;
  const log = logSource(await monitor.log(id), kind === "agent" ? "conversation" : "log", tail);
  return input === "terminal" && startedAt ? { ...log, read: () => screenOf(monitor, id) } : log;
}
