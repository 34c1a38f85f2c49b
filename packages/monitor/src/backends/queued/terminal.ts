import { setTimeout as sleep } from "node:timers/promises";
import { assessOne } from "../../core/assess.js";
import type { TerminalBackend } from "../../core/backend.js";
import { MonitorError } from "../../core/errors.js";
import type { AssessParts, Parts } from "../../core/parts.js";
import { POLL_MS } from "../../core/wait.js";
import { hasPending, readPending } from "../job/pending.js";

/** A job has its terminal and its input only from its start on. Attaching waits for that. */
export function queuedTerminal(parts: AssessParts & Parts<"home">, job: TerminalBackend): TerminalBackend {
  const notStarted = (id: string, consequence: string) =>
    Promise.reject(new MonitorError("NOT_RUNNING", `Job ${id} has not started, so ${consequence}.`));
  return {
    send: ({ id }) => notStarted(id, "nothing was sent"),
    screen: ({ id }) => notStarted(id, "it has no screen"),
    resize: ({ id }) => notStarted(id, "it has no terminal to resize"),
    follow: ({ id }) => notStarted(id, "it has no screen"),
    async attach(queued, options) {
      const { id } = queued;
      if (!queued.keeper && hasPending(parts, id) && !readPending(parts, id).tty)
        throw new MonitorError("NO_TERMINAL", `Job ${id} will have no terminal.`);
      for (; !options.signal?.aborted; await sleep(POLL_MS)) {
        const { record } = await assessOne(parts, id);
        if (record.startedAt !== null || record.ending) return job.attach(record, options);
      }
      return "aborted";
    },
  };
}
