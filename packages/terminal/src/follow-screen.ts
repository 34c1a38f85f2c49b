import type { TerminalEvent, TerminalSize } from "@lifesign/supervisor";
import { firstSize, idOf, type JobRef, type Jobs } from "./jobs.js";
import { paintWhole } from "./screen/paint.js";
import { rebuildScreen } from "./screen/rebuild.js";

/** Bytes for a terminal emulator of your own. For `paint`, first reset the emulator and give it the `size`. */
export type ScreenEvent =
  { type: "paint"; size: TerminalSize; bytes: Uint8Array } | { type: "output"; bytes: Uint8Array };

/** The most lines from above the screen that a paint includes. */
const HISTORY_LINES = 1000;

async function paintAt(jobs: Jobs, id: string, offset: number): Promise<ScreenEvent> {
  const { emulator } = await rebuildScreen(jobs, id, offset, HISTORY_LINES);
  try {
    return { type: "paint", size: emulator.size, bytes: await paintWhole(emulator, { history: true }) };
  } finally {
    emulator.close();
  }
}

/**
 * Paints a job's screen, and then passes on its output until its terminal is gone. A resize brings a new paint, and so
 * does falling behind: a slow reader never holds the job up. The keeper answers the job's queries, so do not send it
 * your emulator's replies. Aborting ends this quietly.
 */
export async function* followScreen(
  jobs: Jobs,
  job: JobRef,
  { signal }: { signal?: AbortSignal } = {},
): AsyncGenerator<ScreenEvent> {
  const id = idOf(job);
  firstSize(jobs, id);
  const events: TerminalEvent[] = [];
  let wake: (() => void) | undefined;
  const onEvent = (event: TerminalEvent) => {
    events.push(event);
    wake?.();
  };
  const connection = await jobs.connect(id, { readOnly: true, signal, onEvent }).catch((error: unknown) => {
    if (signal?.aborted || (error instanceof Error && "code" in error && error.code === "JOB_ENDED")) return undefined;
    throw error;
  });
  let open = connection !== undefined;
  const close = () => connection?.close();
  void connection?.closed.then(() => {
    open = false;
    wake?.();
  });
  signal?.addEventListener("abort", close);
  /** The log offset up to which the screen has been given. */
  let shown = connection?.offset;
  try {
    if (shown !== undefined) yield await paintAt(jobs, id, shown);
    while (!signal?.aborted && (open || events.length > 0)) {
      // The connection is read only while this waits, so that what a slow reader has missed comes as one gap.
      if (events.length === 0) {
        await new Promise<void>((resolve) => {
          wake = resolve;
          connection?.resume();
        });
        connection?.pause();
      }
      const batch = events.splice(0);
      const last = batch.at(-1);
      if (!last) continue;
      const output = batch.flatMap((event) => (event.type === "output" ? [event.bytes] : []));
      shown = last.type === "gap" ? last.end : last.offset + (last.type === "output" ? last.bytes.length : 0);
      yield output.length === batch.length
        ? { type: "output", bytes: Buffer.concat(output) }
        : await paintAt(jobs, id, shown);
    }
    if (signal?.aborted) return;
    const end = jobs.log(id).stats().writtenBytes;
    if (shown === undefined || shown < end) yield await paintAt(jobs, id, end);
  } finally {
    signal?.removeEventListener("abort", close);
    close();
  }
}
