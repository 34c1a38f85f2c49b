// The one guard on regular expressions that users give. Every search of a log, in every package, goes through it.
import { setImmediate as nextTurn } from "node:timers/promises";
import { createContext, Script } from "node:vm";
import { logError } from "../errors.js";

/** How long matching may block the event loop at a time, and how much CPU time one line may take. */
const SLICE_MS = 250;
/** The slowest rate that is accepted over many lines: 50,000 characters a second. */
const MS_PER_CHARACTER = 0.02;
/** How far matching may fall behind that rate. */
const MAX_BEHIND_MS = 1_000;
/** Time that is not counted in each slice, since starting its watchdog is not the pattern's doing. */
const FREE_MS = 5;

function cpuMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/**
 * Tests lines against a pattern that may backtrack without end, and throws `INVALID_OPTION` if it is too slow. Only a
 * script's timeout can interrupt a match, so the tests run inside one.
 */
export class GuardedPattern {
  readonly #pattern: RegExp;
  readonly #script = new Script("work()");
  readonly #context = createContext();
  /** CPU time spent on the present line without a result. */
  #stuckMs = 0;
  #behindMs = 0;

  constructor(pattern: RegExp) {
    // These two flags would make each test depend on the one before.
    this.#pattern = new RegExp(pattern, pattern.flags.replace(/[gy]/g, ""));
  }

  test(line: string): boolean {
    const results: boolean[] = [];
    while (results.length === 0) this.#runSlice([line], results);
    return results[0] === true;
  }

  /** Tests many lines for the cost of one watchdog, and lets signals and other requests in between slices. */
  async testAll(lines: string[]): Promise<boolean[]> {
    const results: boolean[] = [];
    while (results.length < lines.length) {
      if (this.#runSlice(lines, results) > FREE_MS) await nextTurn();
    }
    return results;
  }

  /** Appends to `results` until every line has one or the slice is over. Returns the time that it took. */
  #runSlice(lines: string[], results: boolean[]): number {
    const [from, cpuBefore, wallBefore] = [results.length, cpuMs(), performance.now()];
    this.#context.work = () => {
      while (results.length < lines.length) results.push(this.#pattern.test(lines[results.length] as string));
    };
    try {
      this.#script.runInContext(this.#context, { timeout: SLICE_MS });
    } catch (error) {
      // V8 compiles a pattern at its first use, and only then finds that it is too large.
      if (error instanceof SyntaxError || error instanceof RangeError)
        throw this.#refusal("is too large", "Shorten it.");
      if ((error as NodeJS.ErrnoException).code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    }
    // Wall time also passes while the process is starved or suspended, and CPU time includes its other threads.
    const usedMs = Math.min(cpuMs() - cpuBefore, performance.now() - wallBefore);
    const characters = lines.slice(from, results.length).reduce((sum, line) => sum + line.length + 1, 0);
    this.#stuckMs = results.length === from ? this.#stuckMs + usedMs : 0;
    this.#behindMs = Math.max(0, this.#behindMs + usedMs - FREE_MS - characters * MS_PER_CHARACTER);
    if (this.#stuckMs >= SLICE_MS || this.#behindMs > MAX_BEHIND_MS)
      throw this.#refusal("takes too long on a line of output", "Do without nested repeats, such as (a+)+.");
    return usedMs;
  }

  #refusal(problem: string, advice: string): Error {
    const text = String(this.#pattern);
    const shown = text.length > 200 ? `${text.slice(0, 200)}…` : text;
    return logError("INVALID_OPTION", `the pattern ${shown} ${problem}`, advice);
  }
}
