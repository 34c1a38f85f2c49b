import { type Log, LogError, type Stream } from "@lifesign/logs";
import { ApiError } from "../http/api-error.js";

/** Undefined if the log's counters are damaged. */
function droppedFrom(log: Log): number | undefined {
  try {
    return log.stats().droppedBytes;
  } catch (error) {
    if (error instanceof LogError && error.code === "LOG_DAMAGED") return undefined;
    throw error;
  }
}

/**
 * A log's exact bytes, read only as fast as the client takes them, and the count of those that are left out. A failure,
 * or a gap beyond that count, errors the stream. That breaks the connection, so a partial download never looks whole.
 */
export async function openDownload(log: Log, stream: Stream | undefined) {
  // Reads nothing, but refuses a missing log while a status can still be sent.
  await log.read({ tail: 0 })[Symbol.asyncIterator]().next();
  const items = log.read({ stream })[Symbol.asyncIterator]();
  const droppedBytes = droppedFrom(log);
  let missing = 0;
  const body = new ReadableStream<Uint8Array>({
    async pull(controller) {
      for (let item = await items.next(); !item.done; item = await items.next()) {
        if (item.value.type === "chunk") return controller.enqueue(item.value.bytes);
        missing += item.value.bytes;
        if (missing <= (droppedBytes ?? 0)) continue;
        await items.return?.();
        throw new ApiError("LOG_CHANGED", "A download was broken off, because part of its log is missing.");
      }
      controller.close();
    },
    cancel: async () => void (await items.return?.()),
  });
  return { body, droppedBytes };
}
