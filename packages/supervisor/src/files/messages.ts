// The messages on a job's socket, which docs/keeper.md describes. Each is a type, a length of 4 bytes and a payload.

export const PROTOCOL_VERSION = 1;
export const MAX_SEND_BYTES = 1024 * 1024;
export const MAX_CONNECTIONS = 64;
const HEADER_BYTES = 5;

export const MESSAGE = {
  prove: 1,
  watch: 2,
  input: 3,
  cancel: 4,
  resize: 5,
  answer: 6,
  hello: 65,
  denied: 66,
  state: 67,
  output: 68,
  resized: 69,
  taken: 70,
} as const;

/** The first byte of an `input` message. */
export const INPUT_FLAG = { thenEof: 1, wholeLines: 2 } as const;
/** The first byte of a `taken` message. */
export const TAKEN = { all: 0, cancelled: 1, closed: 2, lineTooLong: 3 } as const;
/** The payload of a `denied` message. */
export const DENIED = { access: 0, noTerminal: 1, tooMany: 2 } as const;

export interface Message {
  type: number;
  payload: Buffer;
}

export function encodeMessage(type: number, ...parts: Uint8Array[]): Buffer {
  const message = Buffer.concat([Buffer.allocUnsafe(HEADER_BYTES), ...parts]);
  message[0] = type;
  message.writeUInt32LE(message.length - HEADER_BYTES, 1);
  return message;
}

/** Cuts a stream into messages. */
export class MessageReader {
  #unread: Buffer = Buffer.alloc(0);

  /** The length of the next message's payload, which may not have arrived yet. */
  get nextLength(): number {
    return this.#unread.length < HEADER_BYTES ? 0 : this.#unread.readUInt32LE(1);
  }

  push(bytes: Buffer): void {
    this.#unread = this.#unread.length === 0 ? bytes : Buffer.concat([this.#unread, bytes]);
  }

  next(): Message | undefined {
    const end = HEADER_BYTES + this.nextLength;
    if (this.#unread.length < end) return undefined;
    const message = { type: this.#unread.readUInt8(0), payload: this.#unread.subarray(HEADER_BYTES, end) };
    this.#unread = this.#unread.subarray(end);
    return message;
  }
}
