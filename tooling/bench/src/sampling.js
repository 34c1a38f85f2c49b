import { setTimeout as sleep } from "node:timers/promises";
import { run } from "./command.js";
import { cleanHome } from "./tools/home.js";

/** @import { Env, Failure, Series } from "./types.js" */

/** Any error is caught on purpose: it is shown in the table, and the run goes on. @type {(error: unknown) => Failure} */
export const failure = (error) => ({ error: error instanceof Error ? error.message : String(error) });

/**
 * Takes one sample of each contestant a round, in a rotating order, after one round of warm-up. One that fails
 * drops out. A random pause of up to `jitterMs` keeps the rounds out of step with a tool that polls.
 * @param {number} rounds
 * @param {Record<string, () => Promise<number>>} contestants
 */
export async function interleave(rounds, contestants, { jitterMs = 0 } = {}) {
  const order = Object.entries(contestants);
  /** @type {Record<string, Series>} */
  const series = Object.fromEntries(order.map(([name]) => [name, { samples: [] }]));
  for (let round = 0; round <= rounds; round++) {
    await sleep(Math.random() * jitterMs);
    for (const [name, sample] of order) {
      const own = series[name];
      if (!own || "error" in own) continue;
      try {
        const value = await sample();
        if (round > 0) own.samples.push(value);
      } catch (error) {
        series[name] = failure(error);
      }
    }
    order.push(...order.splice(0, 1));
  }
  return series;
}

/**
 * A contestant that times a command. Its output is checked once the clock has stopped.
 * @type {(command: string[], env: Env, isRight: (stdout: string) => boolean) => () => Promise<number>}
 */
export const timed = (command, env, isRight) => async () => {
  const { ms, stdout } = await run(command, env);
  if (!isRight(stdout)) throw new Error(`unexpected output: ${stdout.slice(0, 100)}`);
  return ms;
};

/** @type {(work: () => Promise<unknown>) => Promise<number>} */
export async function time(work) {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

/** @type {<T, U>(record: Record<string, T>, change: (value: T) => U) => Record<string, U>} */
export const mapValues = (record, change) =>
  Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value)]));

export const NODE = "`node -e 0`";
export const nodeFloor = () => ({ [NODE]: timed(["node", "-e", "0"], cleanHome().env, (text) => text === "") });
