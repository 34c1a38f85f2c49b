import { supervisorError } from "../errors.js";
import { parseMark, type TerminalMark, type TerminalSize } from "../files/marks.js";
import { MAX_SEND_BYTES, MESSAGE, type Message } from "../files/messages.js";
import { checkSize } from "../options.js";
import { KeeperLink, REPLY_MS } from "./keeper-link.js";
import { inputError, toInputBytes } from "./send.js";

/** Each offset is a place in the job's log. A `gap` is output that a slow viewer was not sent, and can read there. */
export type TerminalEvent =
  | { type: "output"; offset: number; bytes: Uint8Array }
  | { type: "resize"; offset: number; size: TerminalSize }
  | { type: "gap"; offset: number; end: number };

export interface ConnectOptions {
  /** Called in order, as events arrive, while the connection is not paused. */
  onEvent(event: TerminalEvent): void;
  /** Watches only, which needs no right to write to the job's folder. */
  readOnly?: boolean;
  /** Closes the connection when it aborts. */
  signal?: AbortSignal;
}

/** A live view of a job's terminal. It starts paused, so that the screen up to `offset` can be painted first. */
export interface TerminalConnection {
  /** Where the events begin. All earlier output has gone to the log. */
  readonly offset: number;
  /** `size`, `alternate` and `restore` are those of a mark at `offset`. */
  readonly size: TerminalSize;
  readonly alternate: boolean;
  readonly restore: string;
  /** Whether the terminal was in line mode at that moment. */
  readonly canonical: boolean;
  /** Resolves after the last event, when the job has ended, its keeper has died or `close` was called. */
  readonly closed: Promise<void>;
  pause(): void;
  resume(): void;
  /** Types keys, in order. Resolves once the job's input has taken them, which is not heard while paused. */
  write(data: string | Uint8Array): Promise<void>;
  /** Passes on one reply of the viewer's own terminal. The keeper drops it unless the job awaits it from this viewer. */
  answer(reply: string | Uint8Array): void;
  /** The latest resize wins. The same size again asks the job to redraw. */
  resize(size: TerminalSize): void;
  /** Ends the events at once, and gives keys that are on their way a moment to arrive. */
  close(): void;
}

const LAST_KEYS_MS = 500;
const NO_FLAGS = Uint8Array.of(0);

function encodeSize(size: TerminalSize): Buffer {
  const { columns, rows } = checkSize(size);
  const bytes = Buffer.alloc(4);
  bytes.writeUInt16LE(columns, 0);
  bytes.writeUInt16LE(rows, 2);
  return bytes;
}

/** Sends keys at once. The keeper takes one message at a time, so keys that come meanwhile go together in the next. */
class KeyQueue {
  #queued: Uint8Array[] = [];
  #queuedBytes = 0;
  #next: Promise<void> | undefined;
  /** Settles when all that was written so far has been taken or has failed. Undefined when nothing is under way. */
  busy: Promise<unknown> | undefined;

  constructor(private readonly link: KeeperLink) {}

  write(bytes: Uint8Array): Promise<void> {
    if (!this.busy) return this.#track(this.#send([bytes], bytes.length));
    if (this.#queuedBytes + bytes.length > MAX_SEND_BYTES) {
      const { jobId } = this.link;
      throw supervisorError("INPUT_NOT_TAKEN", `job ${jobId} is not reading its input, which is full`, { jobId });
    }
    this.#queued.push(Uint8Array.from(bytes));
    this.#queuedBytes += bytes.length;
    this.#next ??= this.#track(this.busy.then(() => this.#sendQueued()));
    return this.#next;
  }

  #sendQueued(): Promise<void> {
    const sent = this.#send([Buffer.concat(this.#queued)], this.#queuedBytes);
    this.#queued = [];
    this.#queuedBytes = 0;
    this.#next = undefined;
    return sent;
  }

  async #send(parts: Uint8Array[], length: number): Promise<void> {
    this.link.send(MESSAGE.input, NO_FLAGS, ...parts);
    const error = inputError(this.link.jobId, await this.link.expect(MESSAGE.taken), length);
    if (error) throw error;
  }

  /** The failure goes to whoever wrote the keys. The queue only needs to know that the turn is over. */
  #track(sent: Promise<void>): Promise<void> {
    const over = () => {
      if (this.busy === busy) this.busy = undefined;
    };
    const busy = sent.then(over, over);
    this.busy = busy;
    return sent;
  }
}

/** Turns the keeper's messages into events. A jump in the offsets is a gap. */
function toEvents(start: number, onEvent: (event: TerminalEvent) => void): (message: Message) => void {
  let expected = start;
  return ({ type, payload }) => {
    if (type !== MESSAGE.output && type !== MESSAGE.resized) return;
    const offset = payload.readUIntLE(0, 6);
    if (offset > expected) onEvent({ type: "gap", offset: expected, end: offset });
    expected = type === MESSAGE.output ? offset + payload.length - 8 : offset;
    if (type === MESSAGE.resized)
      onEvent({ type: "resize", offset, size: { columns: payload.readUInt16LE(8), rows: payload.readUInt16LE(10) } });
    else if (expected > offset) onEvent({ type: "output", offset, bytes: payload.subarray(8) });
  };
}

/** Asks for live output, and leaves the link paused just after the keeper's account of the terminal's state. */
async function beginWatching(link: KeeperLink): Promise<TerminalMark & { canonical: boolean }> {
  link.onMessage = () => link.pause();
  link.send(MESSAGE.watch);
  const state = await link.expect(MESSAGE.state, REPLY_MS);
  const mark = parseMark(state.toString("latin1", 1))?.mark;
  if (mark) return { ...mark, canonical: state[0] === 1 };
  link.close();
  throw supervisorError("JOB_UNREADABLE", `the keeper of job ${link.jobId} described its terminal in an unknown way`);
}

export async function connectTerminal(
  folder: string,
  { onEvent, readOnly, signal }: Required<ConnectOptions>,
): Promise<TerminalConnection> {
  const link = await KeeperLink.open(folder, !readOnly, signal);
  const { offset, size, alternate, restore, canonical } = await beginWatching(link);
  const keys = new KeyQueue(link);
  let closing = false;
  link.onMessage = toEvents(offset, (event) => closing || onEvent(event));
  const refuseIfReadOnly = () => {
    if (readOnly) throw supervisorError("NOT_PERMITTED", `this connection to job ${link.jobId} is read-only`);
  };
  return {
    offset,
    size,
    alternate,
    restore,
    canonical,
    closed: link.closed,
    pause: () => void (closing || link.pause()),
    resume: () => link.resume(),
    async write(data) {
      refuseIfReadOnly();
      return keys.write(toInputBytes(data));
    },
    answer(reply) {
      if (!readOnly) link.send(MESSAGE.answer, toInputBytes(reply));
    },
    resize(newSize) {
      refuseIfReadOnly();
      link.send(MESSAGE.resize, encodeSize(newSize));
    },
    close() {
      closing = true;
      if (!keys.busy) return link.close();
      link.resume();
      const timer = setTimeout(() => link.close(), LAST_KEYS_MS);
      void keys.busy.then(() => {
        clearTimeout(timer);
        link.close();
      });
    },
  };
}

/** Resolves once the terminal has the size. */
export async function resizeTerminal(folder: string, size: TerminalSize, signal: AbortSignal): Promise<void> {
  const bytes = encodeSize(size);
  const link = await KeeperLink.open(folder, true, signal);
  try {
    link.send(MESSAGE.resize, bytes);
    await link.expect(MESSAGE.resized, REPLY_MS);
  } finally {
    link.close();
  }
}
