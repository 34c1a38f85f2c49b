import type { ReadStream, WriteStream } from "node:tty";
import { TerminalError } from "../errors.js";
import { DEFAULT_DETACH_KEY, detachKeyTest } from "../input/detach-key.js";
import { InputReader } from "../input/input-reader.js";
import { firstSize, idOf, type JobRef, type Jobs } from "../jobs.js";
import { Display } from "./display.js";
import { readKeyboard } from "./keyboard.js";
import { UserTerminal } from "./user-terminal.js";

export interface AttachOptions {
  /** The terminal to attach, which by default is this process's own. */
  input?: ReadStream;
  output?: WriteStream;
  /** Watch without typing or resizing. */
  readOnly?: boolean;
  /** Ctrl with a letter or a sign. `ctrl-\` by default. */
  detachKey?: string;
  /** Aborting restores the terminal, and resolves with `aborted`. */
  signal?: AbortSignal;
}

/**
 * Why attaching ended. `closed` means that the job's terminal is gone, because the job has ended or its keeper was
 * killed. `hung-up` means that the viewer's own terminal is gone.
 */
export type AttachEnd = "detached" | "closed" | "hung-up" | "aborted";

/** How long after a query for the cursor's position a reply is expected. */
const REPLY_MS = 5000;

const hasCode = (error: unknown, ...codes: string[]) =>
  error instanceof Error && "code" in error && codes.includes(String(error.code));

/**
 * Shows a job's screen in a terminal, and passes keys, pastes, the mouse and resizes to the job. A job that has ended
 * shows its last screen. However this ends, the terminal is left as it was found.
 */
export async function attach(jobs: Jobs, job: JobRef, options: AttachOptions = {}): Promise<AttachEnd> {
  const { input = process.stdin, output = process.stdout, readOnly = false, signal } = options;
  const isDetachKey = detachKeyTest(options.detachKey ?? DEFAULT_DETACH_KEY);
  const id = idOf(job);
  firstSize(jobs, id);
  if (!input.isTTY || !output.isTTY)
    throw new TerminalError("NOT_A_TERMINAL", "Attaching needs a terminal as both input and output.");
  if (signal?.aborted) return "aborted";

  let end: (how: AttachEnd) => void = () => undefined;
  let fail: (error: unknown) => void = () => undefined;
  const ended = new Promise<AttachEnd>((resolve, reject) => {
    end = resolve;
    fail = reject;
  });

  // The connection comes first and starts paused, so that a program's first queries are put to this terminal.
  let display: Display | undefined;
  const connection = await jobs
    .connect(id, { readOnly, signal, onEvent: (event) => display?.onEvent(event) })
    .catch((error: unknown) => {
      if (hasCode(error, "JOB_ENDED") || signal?.aborted) return undefined;
      throw error;
    });
  if (signal?.aborted) {
    connection?.close();
    return "aborted";
  }

  const cleanUp: (() => void)[] = [() => connection?.close()];
  const listen = (source: NodeJS.EventEmitter, event: string, listener: () => void) => {
    source.on(event, listener);
    cleanUp.push(() => source.off(event, listener));
  };
  try {
    // These outlast the restoring of the terminal, which fails in the same way once that has hung up.
    listen(input, "error", () => end("hung-up"));
    listen(output, "error", () => end("hung-up"));
    const terminal = new UserTerminal(input, output);
    cleanUp.push(terminal.close);
    const shown = new Display({ jobs, id, terminal, readOnly, onFailure: fail });
    cleanUp.push(() => shown.close());
    display = shown;
    if (!connection) return await shown.finish().then(() => "closed");

    const typing = readOnly ? undefined : connection;
    const reader = new InputReader({
      isDetachKey,
      expectsPosition: () => performance.now() - terminal.positionAskedAt < REPLY_MS,
      onDetach: () => end("detached"),
      onReply: (reply) => typing?.answer(reply),
      onKeys: (keys) => {
        shown.onTyping();
        typing?.write(keys).catch((error: unknown) => onRefusedKeys(error, terminal, fail));
      },
    });
    const onAbort = () => end("aborted");
    signal?.addEventListener("abort", onAbort);
    cleanUp.push(() => {
      signal?.removeEventListener("abort", onAbort);
      reader.close();
    });
    cleanUp.push(
      readKeyboard(
        input,
        (bytes) => reader.read(bytes),
        () => end("hung-up"),
      ),
    );
    listen(output, "resize", () => shown.onOwnResize());
    listen(process, "SIGCONT", () => {
      terminal.reclaim();
      shown.repaint("screen");
    });
    shown.start(connection);
    void connection.closed.then(() => end("closed"));

    const how = await ended;
    if (how === "closed") await shown.finish();
    return how;
  } finally {
    for (const step of cleanUp.reverse()) step();
  }
}

/** A job that reads nothing fills its input. As at any terminal, further keys then ring the bell and are lost. */
function onRefusedKeys(error: unknown, terminal: UserTerminal, fail: (error: unknown) => void): void {
  if (hasCode(error, "INPUT_NOT_TAKEN")) terminal.ring();
  else if (!hasCode(error, "JOB_ENDED", "INPUT_CLOSED")) fail(error);
}
