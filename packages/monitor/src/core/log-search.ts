import { setImmediate as nextTurn } from "node:timers/promises";
import { createContext, Script } from "node:vm";
import type { Log } from "@lifesign/logs";
import { MonitorError } from "./errors.js";

/** How long matching may hold up the process at a time, and how much CPU time one line may take. */
const SLICE_MS = 250;

export class SlowPatternError extends MonitorError {
  constructor(pattern: RegExp) {
    super("INVALID_OPTION", `The pattern ${pattern} takes too long on a line of output. Do without nested repeats.`);
  }
}

function cpuMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** Only a script's timeout can interrupt a match, and one that backtracks without end would freeze the daemon. */
function matcherOf(given: RegExp): (lines: string[]) => Promise<boolean> {
  // These two flags would make each test depend on the one before.
  const pattern = new RegExp(given, given.flags.replace(/[gy]/g, ""));
  const [script, sandbox] = [new Script("match()"), createContext()];
  return async (lines) => {
    let at = 0;
    sandbox.match = () => {
      while (at < lines.length && !pattern.test(lines[at] as string)) at++;
    };
    // Counted in CPU time, because wall time also passes while the process is starved or suspended.
    for (let stuckMs = 0; stuckMs < SLICE_MS; await nextTurn()) {
      const [from, before] = [at, cpuMs()];
      try {
        script.runInContext(sandbox, { timeout: SLICE_MS });
        return at < lines.length;
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
      }
      stuckMs = at === from ? stuckMs + cpuMs() - before : 0;
    }
    throw new SlowPatternError(given);
  };
}

/** Looks for a line again and again, reading each part of the log once. An unfinished line counts. */
export function searchLog(pattern: RegExp): (log: Log) => Promise<boolean> {
  const matchesAny = matcherOf(pattern);
  let cursor = 0;
  // A match, or the refusal of a slow pattern, is remembered: searching again would give the same.
  let answer = Promise.resolve(false);
  return async (log) => {
    if (await answer) return true;
    const end = log.stats().writtenBytes;
    // A file that another program writes may have been emptied.
    if (end < cursor) cursor = 0;
    for await (const batch of end > cursor ? log.lines({ cursor }) : []) {
      answer = matchesAny(batch.flatMap((item) => (item.type === "line" ? item.text : [])));
      if (await answer) return true;
    }
    cursor = end;
    return false;
  };
}
