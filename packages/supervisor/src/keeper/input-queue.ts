import { writeSync } from "node:fs";
import { isSystemError } from "@lifesign/internal/system-error";
import { TAKEN } from "../files/messages.js";

/** Node cannot wait for room in a pipe without taking the bytes for good, so a full one is tried again. */
const RETRY_MS = 5;

export interface InputEntry {
  bytes: Buffer;
  thenEof: boolean;
  written: number;
  finish(result: number): void;
}

/** The keeper's end of the job's input. */
export interface InputEnd {
  /** A descriptor that does not block. It can be asked for before the command exists, and after the input has closed. */
  descriptor(): number | "not-yet" | "closed";
  close(): void;
}

/** Writes to the job's input. Each entry goes in whole before the next. */
export class InputQueue {
  #entries: InputEntry[] = [];
  #retry: NodeJS.Timeout | undefined;

  constructor(private readonly end: InputEnd) {}

  add(entry: InputEntry): void {
    this.#entries.push(entry);
    this.#flush();
  }

  /** Discards what is left of an entry. */
  cancel(entry: InputEntry): void {
    this.#entries = this.#entries.filter((other) => other !== entry);
    entry.finish(TAKEN.cancelled);
  }

  #flush(): void {
    clearTimeout(this.#retry);
    for (let entry = this.#entries[0]; entry; entry = this.#entries[0]) {
      const result = this.#write(entry);
      if (result === undefined) {
        this.#retry = setTimeout(() => this.#flush(), RETRY_MS);
        return;
      }
      if (result === TAKEN.closed || entry.thenEof) this.end.close();
      this.#entries.shift();
      entry.finish(result);
    }
  }

  /** Gives undefined if the input is full. */
  #write(entry: InputEntry): number | undefined {
    const fd = this.end.descriptor();
    if (fd === "not-yet") return undefined;
    try {
      while (entry.written < entry.bytes.length) {
        if (fd === "closed") return TAKEN.closed;
        entry.written += writeSync(fd, entry.bytes, entry.written);
      }
      return TAKEN.all;
    } catch (error) {
      if (!isSystemError(error, "EAGAIN", "EPIPE")) throw error;
      return error.code === "EPIPE" ? TAKEN.closed : undefined;
    }
  }
}
