import { createParser, type EventSourceMessage } from "eventsource-parser";
import { ApiError } from "./errors.js";
import { heartbeatSchema } from "./schemas/events.js";
import { type Call, decode, type Locator, overNetwork, send, unreachable } from "./transport.js";

/** While `dropped`, what was received may be out of date. With `problems`, the daemon may be missing changes. */
export type Connection =
  { state: "connecting" } | { state: "open"; problems: string[] } | { state: "dropped"; error: ApiError };

export interface StreamOptions {
  /** Aborting ends the stream quietly. */
  signal?: AbortSignal;
  /** Called when the state or the problems change. On `open`, fetch again what you show. */
  onConnection?: (connection: Connection) => void;
  /** The daemon speaks every 3 s. After this much silence, 10 s by default, the connection counts as dropped. */
  silenceMs?: number;
}

const RETRY_MS = { first: 250, longest: 3_000 };

function pause(ms: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const finish = () => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", finish);
      resolve();
    };
    const timer = setTimeout(finish, ms);
    signal?.addEventListener("abort", finish);
  });
}

/** The messages of one connection. It never ends but by an error. */
async function* connect(locator: Locator, call: Call, { signal, silenceMs = 10_000 }: StreamOptions) {
  const connection = new AbortController();
  const abort = () => connection.abort();
  signal?.addEventListener("abort", abort);
  // Timed only while waiting for the daemon, so that a slow consumer is not taken for a silent daemon.
  const inTime = async <T>(work: Promise<T>) => {
    const watchdog = setTimeout(() => connection.abort(unreachable("silence")), silenceMs);
    return overNetwork(work, connection.signal).finally(() => clearTimeout(watchdog));
  };
  let reader: ReadableStreamDefaultReader<Uint8Array> | undefined;
  try {
    const response = await inTime(send(locator, { ...call, signal: connection.signal }));
    reader = response.body?.getReader();
    const decoder = new TextDecoder();
    const messages: EventSourceMessage[] = [];
    const parser = createParser({ onEvent: (message) => messages.push(message) });
    while (reader) {
      const { done, value } = await inTime(reader.read());
      if (done) break;
      parser.feed(decoder.decode(value, { stream: true }));
      yield* messages.splice(0);
    }
    throw unreachable("closed");
  } finally {
    signal?.removeEventListener("abort", abort);
    abort();
    // It rejects if the connection has already failed, which has been reported.
    await Promise.allSettled([reader?.cancel()]);
  }
}

const mayPass = ({ code, status = 0 }: ApiError) => code === "UNREACHABLE" || status === 429 || status >= 500;

/** Server-sent events up to the one named `end`, across reconnections. A refusal that will not pass is thrown. */
export async function* follow(
  locator: Locator,
  call: Call,
  options: StreamOptions,
): AsyncGenerator<EventSourceMessage> {
  const { signal, onConnection } = options;
  let lastId: string | undefined;
  let told: string | undefined;
  let retryMs = RETRY_MS.first;
  const tell = (connection: Connection) => {
    const text = JSON.stringify(connection);
    if (text !== told) onConnection?.(connection);
    told = text;
  };
  tell({ state: "connecting" });
  while (!signal?.aborted) {
    const headers = { Accept: "text/event-stream", ...(lastId && { "Last-Event-ID": lastId }) };
    try {
      for await (const message of connect(locator, { ...call, headers }, options)) {
        if (message.event === "end" || signal?.aborted) return;
        lastId = message.id ?? lastId;
        if (message.event === "heartbeat") tell({ state: "open", ...decode(heartbeatSchema, message.data) });
        else yield message;
        retryMs = RETRY_MS.first;
      }
    } catch (error) {
      if (signal?.aborted) return;
      if (!(error instanceof ApiError)) throw error;
      tell({ state: "dropped", error });
      if (!mayPass(error)) throw error;
    }
    await pause(retryMs, signal);
    retryMs = Math.min(retryMs * 2, RETRY_MS.longest);
  }
}
