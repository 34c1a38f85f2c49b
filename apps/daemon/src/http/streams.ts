import type { DaemonHealth } from "@lifesign/client";
import type { Watch } from "@lifesign/monitor";
import type { Context } from "hono";
import { type SSEMessage, streamSSE } from "hono/streaming";
import { describeFailure, type WriteLog } from "../daemon-log.js";
import { ApiError, errorResponseOf } from "./api-error.js";

export type Message = Pick<SSEMessage, "event" | "id"> & { data: unknown };

const HEARTBEAT_MS = 3_000;
const MAX_STREAMS = 500;

/** Server-sent events. A message is made only when the last has been taken, so a slow client holds up only itself. */
export class Streams {
  readonly #open = new Set<AbortController>();

  constructor(
    private readonly services: { watch: Watch; health(): DaemonHealth; writeLog: WriteLog },
    stopping: AbortSignal,
  ) {
    stopping.addEventListener("abort", () => {
      for (const stream of this.#open) stream.abort();
    });
  }

  get count(): number {
    return this.#open.size;
  }

  /** `position` is the id from which a client resumes if it is cut off before any message. */
  serve(
    http: Context,
    position: string | undefined,
    messages: (signal: AbortSignal) => AsyncIterable<Message>,
  ): Response {
    if (this.count >= MAX_STREAMS)
      throw new ApiError("TOO_MANY_STREAMS", `${MAX_STREAMS} streams are open already. Close some.`);
    // Nobody would read the stream, or ever close it.
    if (http.req.raw.method === "HEAD") return http.body(null, 200, { "Content-Type": "text/event-stream" });
    const { watch, health, writeLog } = this.services;
    const ending = new AbortController();
    const { signal } = ending;
    const gone = http.req.raw.signal;
    if (gone.aborted) ending.abort();
    this.#open.add(ending);

    return streamSSE(http, async (stream) => {
      gone.addEventListener("abort", () => stream.abort());
      stream.onAbort(() => ending.abort());
      if (signal.aborted) stream.abort();
      const send = ({ data, ...message }: Message) => stream.writeSSE({ ...message, data: JSON.stringify(data) });
      const beat = async () => {
        for (let id = position, dueAt = 0, lastSent = ""; !signal.aborted; id = undefined) {
          const { problems } = health();
          if (performance.now() >= dueAt - 10 || problems.join() !== lastSent) {
            [dueAt, lastSent] = [performance.now() + HEARTBEAT_MS, problems.join()];
            await send({ event: "heartbeat", id, data: { problems } });
          }
          await watch.changed({ signal, timeoutMs: Math.max(1, dueAt - performance.now()) });
        }
      };
      void beat();
      try {
        for await (const message of messages(signal)) await send(message);
      } catch (error) {
        // The client reconnects, and is then refused with the cause.
        if (!signal.aborted && !(error instanceof Error && errorResponseOf(error)))
          writeLog(`A stream failed. ${describeFailure(error)}`);
      } finally {
        ending.abort();
        this.#open.delete(ending);
      }
    });
  }
}
