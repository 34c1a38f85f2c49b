import { setMaxListeners } from "node:events";
import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import type { Watch } from "@lifesign/monitor";
import { describeFailure } from "./daemon-log.js";

/** Runs at the start, after each change and on a timer, and never twice at once. A slow one holds up no other. */
export interface Task {
  /** Completes "Cannot ...". */
  name: string;
  /** It may give `{ againInMs }`, to run sooner than `everyMs`. */
  run(signal: AbortSignal): unknown;
  /** The longest time between two runs. The default is 30,000. */
  everyMs?: number;
  /** The least time between two runs, in which changes add up. The default is 100. */
  restMs?: number;
}

const RETRY_MS = 5_000;

/** Runs the tasks until the signal aborts. `failures` holds a sentence for each whose last run threw. */
export async function runTasks(
  tasks: Task[],
  watch: Watch,
  failures: Map<string, string>,
  signal: AbortSignal,
): Promise<void> {
  setMaxListeners(0, signal);
  const repeat = async ({ name, run, everyMs = 30_000, restMs = 100 }: Task) => {
    while (!signal.aborted) {
      const { cursor, problems } = watch;
      let timeoutMs = everyMs;
      try {
        const result = (await run(signal)) as { againInMs?: number } | undefined;
        timeoutMs = Math.min(everyMs, Math.max(1, (result?.againInMs ?? everyMs) - restMs));
        failures.delete(name);
      } catch (error) {
        // No task's failure may end the daemon. It is shown, and the task is tried again.
        if (!signal.aborted) failures.set(name, `Cannot ${name}. ${describeFailure(error)}`);
      }
      await (restMs > 0 ? sleep(restMs) : nextTurn());
      const missedNothing = cursor === watch.cursor && problems.length === watch.problems.length;
      if (missedNothing)
        await watch.changed({ timeoutMs: failures.has(name) ? Math.min(everyMs, RETRY_MS) : timeoutMs, signal });
    }
  };
  await Promise.all(tasks.map(repeat));
}
