import { setTimeout as sleep } from "node:timers/promises";
import { type LineOptions, type Log, openLog } from "@lifesign/logs";
import { assessOne } from "../assess.js";
import type { Context } from "../context.js";
import { copyHome } from "./copy.js";
import { type Placement, placementOf } from "./placement.js";

const FOLLOW_MS = 400;
/** A job's end must not leave its follower waiting for a node that does not come back. */
const TRIES_AFTER_END = 10;

/** The log of a job on Nomad: the local copy, which is brought up to date first and while it is followed. */
export async function nomadLog(context: Context, id: string, onIncomplete?: (why: string) => void): Promise<Log> {
  const log = openLog((await context.nomad()).files.log(id));

  async function refresh(signal?: AbortSignal) {
    const { record, verdict, evidence } = await assessOne(context, id);
    const ended = verdict.state === "ended";
    const placement = placementOf(record) as Placement;
    const doubt = evidence.nomad?.verdict === "unknown" ? evidence.nomad.detail : undefined;
    const why = doubt ?? (await copyHome(context, placement, ended, signal));
    return { ended, why, final: ended && (why === undefined || why === placement.cutShort) };
  }

  async function follow(signal: AbortSignal): Promise<void> {
    for (let tries = 0; ; await sleep(FOLLOW_MS, undefined, { signal })) {
      const { ended, why, final } = await refresh(signal);
      if (final || (ended && ++tries === TRIES_AFTER_END)) return why === undefined ? undefined : onIncomplete?.(why);
    }
  }

  const { why } = await refresh();
  const whileCopied = <T>(read: (options: LineOptions) => AsyncIterable<T>) =>
    async function* (options: LineOptions = {}): AsyncGenerator<T> {
      const reading = new AbortController();
      const signal = context.until(options.signal);
      let over = !options.follow;
      let failure: unknown;
      if (options.follow) {
        void follow(AbortSignal.any([signal, reading.signal]))
          .catch((error: unknown) => (failure = error))
          .then(() => (over = true));
      } else if (why !== undefined) onIncomplete?.(why);
      try {
        yield* read({ finished: () => over, ...options, signal });
        if (failure && !signal.aborted) throw failure;
      } finally {
        reading.abort();
      }
    };
  return { stats: log.stats, read: whileCopied(log.read), lines: whileCopied(log.lines), text: whileCopied(log.text) };
}
