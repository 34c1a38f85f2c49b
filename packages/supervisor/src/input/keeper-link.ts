import { once } from "node:events";
import { connect, type Socket } from "node:net";
import { basename } from "node:path";
import { isSystemError } from "@lifesign/internal/system-error";
import { describeErrno, type SupervisorError, supervisorError } from "../errors.js";
import { writeToken } from "../files/access.js";
import { isLifelineHeld } from "../files/lifeline.js";
import { DENIED, encodeMessage, MESSAGE, type Message, MessageReader, PROTOCOL_VERSION } from "../files/messages.js";
import { FILES } from "../files/names.js";
import { readReport } from "../files/report.js";
import { platform } from "../platform/current.js";

/** How long a keeper gets for a reply that does not depend on its job. */
export const REPLY_MS = 5_000;

const READ_BYTES = 64 * 1024;

interface Expected {
  type: number;
  resolve(payload: Buffer): void;
  reject(error: unknown): void;
}

/** A connection to the socket of a job's keeper. */
export class KeeperLink {
  readonly jobId: string;
  /** Resolves once the socket has closed and every message has been handled. */
  readonly closed: Promise<void>;
  /** Gets every message, before any `expect` of it resolves. */
  onMessage: (message: Message) => void = () => undefined;
  private readonly socket: Socket;
  readonly #reader = new MessageReader();
  #expected: Expected | undefined;
  #failure: unknown;
  #paused = false;
  #resolveClosed: () => void = () => undefined;

  private constructor(
    private readonly folder: string,
    path: string,
  ) {
    this.jobId = basename(folder);
    this.closed = new Promise((resolve) => {
      this.#resolveClosed = resolve;
    });
    // Reading without the stream's buffering takes a good part off the time of a key's echo.
    const buffer = Buffer.allocUnsafe(READ_BYTES);
    const callback = (length: number) => {
      this.#reader.push(Buffer.from(buffer.subarray(0, length)));
      this.#dispatch();
      return !this.#paused;
    };
    const socket = connect({ path, onread: { buffer, callback } });
    this.socket = socket;
    // The keeper's end breaks the socket. The job's files, not the error, say what became of it.
    socket.on("error", () => socket.destroy());
    socket.on("close", () => this.#dispatch());
  }

  /** Connects, and with `toType` proves the right to write. The link closes when `signal` aborts. */
  static async open(folder: string, toType: boolean, signal: AbortSignal): Promise<KeeperLink> {
    signal.throwIfAborted();
    const link = await connectTo(folder, async (path) => {
      const opening = new KeeperLink(folder, path);
      // The keeper speaks first, and must not be heard before its greeting is awaited.
      opening.#paused = true;
      await once(opening.socket, "connect");
      return opening;
    });
    link.resume();
    const abort = () => link.close(signal.reason);
    signal.addEventListener("abort", abort);
    void link.closed.then(() => signal.removeEventListener("abort", abort));
    try {
      signal.throwIfAborted();
      const hello = await link.expect(MESSAGE.hello, REPLY_MS);
      if (hello[0] !== PROTOCOL_VERSION) {
        const detail = `the keeper of job ${link.jobId} speaks protocol ${hello[0]}, which needs a newer lifesign`;
        throw supervisorError("JOB_UNREADABLE", detail, { jobId: link.jobId });
      }
      if (toType) link.#prove(hello.readUInt8(1), hello.subarray(2));
      return link;
    } catch (error) {
      link.close();
      throw error;
    }
  }

  send(type: number, ...parts: Uint8Array[]): void {
    if (this.socket.writable) this.socket.write(encodeMessage(type, ...parts));
  }

  /** The payload of the next message of a type. One may be awaited at a time. */
  expect(type: number, timeoutMs?: number): Promise<Buffer> {
    if (this.#failure) return Promise.reject(this.#failure);
    const reply = new Promise<Buffer>((resolve, reject) => {
      this.#expected = { type, resolve, reject };
    });
    if (timeoutMs === undefined) return reply;
    const timer = setTimeout(() => this.close(unresponsive(this.jobId)), timeoutMs);
    return reply.finally(() => clearTimeout(timer));
  }

  pause(): void {
    this.#paused = true;
    this.socket.pause();
  }

  resume(): void {
    this.#paused = false;
    this.socket.resume();
    queueMicrotask(() => this.#dispatch());
  }

  /** Whatever is awaited rejects with `reason`. */
  close(reason?: unknown): void {
    this.#failure ??=
      reason ?? supervisorError("INPUT_CLOSED", `the connection to job ${this.jobId} is closed`, { jobId: this.jobId });
    this.socket.destroy();
    this.#expected?.reject(this.#failure);
    this.#expected = undefined;
    this.#resolveClosed();
  }

  #prove(slot: number, token: Buffer): void {
    try {
      writeToken(this.folder, slot, token);
    } catch (error) {
      if (!isSystemError(error)) throw error;
      throw notPermitted(this.folder, describeErrno(error.errno));
    }
    this.send(MESSAGE.prove);
  }

  #dispatch(): void {
    while (!this.#paused && !this.#failure) {
      const message = this.#reader.next();
      if (message) this.#handle(message);
      else if (this.socket.destroyed) this.close(keeperGone(this.folder));
      else return;
    }
  }

  #handle(message: Message): void {
    if (message.type === MESSAGE.denied) this.close(denial(this.folder, message.payload[0]));
    else this.onMessage(message);
    if (message.type !== this.#expected?.type) return;
    this.#expected.resolve(message.payload);
    this.#expected = undefined;
  }
}

async function connectTo(folder: string, open: (path: string) => Promise<KeeperLink>): Promise<KeeperLink> {
  let address: ReturnType<typeof platform.socketAddress> | undefined;
  try {
    address = platform.socketAddress(folder, FILES.socket);
    return await open(address.path);
  } catch (error) {
    if (!isSystemError(error)) throw error;
    const { code = "", errno } = error;
    // macOS also refuses a caller when the queue of a living keeper is full.
    const isBusy = address && code === "ECONNREFUSED" && isLifelineHeld(folder) && !hasEnded(folder);
    if (!isBusy && ["ENOENT", "ECONNREFUSED", "ECONNRESET"].includes(code)) throw keeperGone(folder);
    if (["EACCES", "EPERM", "EROFS"].includes(code)) throw notPermitted(folder, describeErrno(errno));
    const jobId = basename(folder);
    const detail = `cannot reach the keeper of job ${jobId}: ${describeErrno(errno)}`;
    throw supervisorError("KEEPER_UNRESPONSIVE", detail, { jobId });
  } finally {
    address?.release();
  }
}

function hasEnded(folder: string): boolean {
  const report = readReport(folder);
  return report.verdict === "read" && report.value.endedAt !== null;
}

function keeperGone(folder: string): SupervisorError {
  const jobId = basename(folder);
  const ended = hasEnded(folder);
  const detail = ended ? `job ${jobId} has ended` : `the keeper of job ${jobId} is gone, and the job's input with it`;
  return supervisorError("JOB_ENDED", detail, { jobId });
}

export function unresponsive(jobId: string, advice = "It may be paused."): SupervisorError {
  return supervisorError("KEEPER_UNRESPONSIVE", `the keeper of job ${jobId} does not answer`, { jobId, advice });
}

export function noTerminal(jobId: string): SupervisorError {
  return supervisorError("NO_TERMINAL", `job ${jobId} has no terminal`, { jobId });
}

function notPermitted(folder: string, cause: string): SupervisorError {
  const jobId = basename(folder);
  const detail = `only someone who may write to ${folder} can type into job ${jobId}: ${cause}`;
  return supervisorError("NOT_PERMITTED", detail, { jobId });
}

function denial(folder: string, reason: number | undefined): SupervisorError {
  const jobId = basename(folder);
  if (reason === DENIED.noTerminal) return noTerminal(jobId);
  if (reason === DENIED.tooMany)
    return supervisorError("KEEPER_UNRESPONSIVE", `job ${jobId} has 32 viewers, which is the limit`, { jobId });
  return notPermitted(folder, "its keeper does not see what was written there");
}
