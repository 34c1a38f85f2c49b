// The portable keeper's side of the job's socket. It serves an open input, and denies all that needs a terminal.
import { chmodSync } from "node:fs";
import { createServer, type Socket } from "node:net";
import { join } from "node:path";
import { createAccessFile, holdsToken, TOKEN_BYTES } from "../files/access.js";
import {
  DENIED,
  encodeMessage,
  INPUT_FLAG,
  MAX_CONNECTIONS,
  MAX_SEND_BYTES,
  MESSAGE,
  type Message,
  MessageReader,
  PROTOCOL_VERSION,
} from "../files/messages.js";
import { FILES } from "../files/names.js";
import { platform } from "../platform/current.js";
import { type InputEnd, type InputEntry, InputQueue } from "./input-queue.js";

function serveCaller(socket: Socket, queue: InputQueue, hasProved: () => boolean): void {
  const reader = new MessageReader();
  let mayType = false;
  let pending: InputEntry | undefined;
  const deny = (reason: number) => socket.end(encodeMessage(MESSAGE.denied, Uint8Array.of(reason)));
  const cancel = () => pending && queue.cancel(pending);

  const finish = (result: number) => {
    const taken = Buffer.of(result, 0, 0, 0, 0);
    taken.writeUInt32LE(pending?.written ?? 0, 1);
    pending = undefined;
    if (socket.writable) socket.write(encodeMessage(MESSAGE.taken, taken));
  };
  const handle = ({ type, payload }: Message) => {
    if (type === MESSAGE.prove) mayType = hasProved();
    if (type !== MESSAGE.watch && !mayType) return deny(DENIED.access);
    if (type === MESSAGE.prove) return;
    if (type === MESSAGE.cancel) return cancel();
    if (type !== MESSAGE.input) return deny(DENIED.noTerminal);
    if (pending || payload.length === 0) return socket.destroy();
    const thenEof = (payload.readUInt8(0) & INPUT_FLAG.thenEof) !== 0;
    pending = { bytes: payload.subarray(1), thenEof, written: 0, finish };
    return queue.add(pending);
  };

  socket.on("close", cancel);
  socket.on("data", (bytes: Buffer) => {
    if (!socket.writable) return;
    reader.push(bytes);
    for (let message = reader.next(); message && socket.writable; message = reader.next()) handle(message);
    if (reader.nextLength > 1 + MAX_SEND_BYTES) socket.destroy();
  });
}

/** Creates the socket, and writes what callers send to the job's input. */
export function serveInput(folder: string, end: InputEnd): void {
  const queue = new InputQueue(end);
  const freeSlots = Array.from({ length: MAX_CONNECTIONS }, (_, slot) => slot);
  const withoutSlot: Socket[] = [];
  let lastToken = 0n;

  const greetNext = () => {
    const slot = withoutSlot.length > 0 ? freeSlots.shift() : undefined;
    const socket = slot === undefined ? undefined : withoutSlot.shift();
    if (slot === undefined || !socket) return;
    const token = Buffer.alloc(TOKEN_BYTES);
    token.writeBigUInt64LE(++lastToken);
    socket.on("close", () => {
      freeSlots.push(slot);
      greetNext();
    });
    serveCaller(socket, queue, () => holdsToken(folder, slot, token));
    socket.resume().write(encodeMessage(MESSAGE.hello, Uint8Array.of(PROTOCOL_VERSION, slot), token));
  };
  // A socket that waits for a slot is not read, so it cannot close before it has one.
  const server = createServer({ pauseOnConnect: true }, (socket) => {
    withoutSlot.push(socket.on("error", () => socket.destroy()));
    greetNext();
  });
  // A failure to accept, as when descriptors run out, costs that caller its connection and the job nothing.
  server.on("error", () => undefined);

  createAccessFile(folder);
  const address = platform.socketAddress(folder, FILES.socket);
  server.listen(address.path);
  address.release();
  if (!server.listening) throw new Error(`it cannot create a socket in ${folder}`);
  chmodSync(join(folder, FILES.socket), 0o600);
}
