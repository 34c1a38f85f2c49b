import type { SocketConstructorOpts } from "node:net";
import { ReadStream } from "node:tty";

const READ_BYTES = 16 * 1024;

/**
 * Reads a terminal until the function that this returns is called. This process's own terminal is read without a stream's
 * buffering, which takes a good part off the time of a key's echo.
 */
export function readKeyboard(input: ReadStream, onBytes: (bytes: Buffer) => void, onGone: () => void): () => void {
  if (input === process.stdin) {
    const buffer = Buffer.allocUnsafe(READ_BYTES);
    const callback = (length: number) => onBytes(Buffer.from(buffer.subarray(0, length))) ?? true;
    input.pause();
    const own = new ReadStream(0, { onread: { buffer, callback } } as SocketConstructorOpts);
    own.on("end", onGone).on("error", onGone).resume();
    return () => own.destroy();
  }
  const onData = (data: Buffer | string) => onBytes(Buffer.from(data));
  input.on("data", onData).on("end", onGone).resume();
  return () => input.off("data", onData).off("end", onGone).pause();
}
