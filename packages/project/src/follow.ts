import { setTimeout as sleep } from "node:timers/promises";
import type { Gap, Line } from "@lifesign/logs";
import type { Monitor, Session } from "@lifesign/monitor";
import { hasCode } from "./errors.js";
import { isLive, type Member, membersOf } from "./members.js";

/** A whole line or a gap, or the session once that attempt has ended. */
export type Output = (Line | Gap | { type: "ended"; session: Session }) & { service: string };

export interface FollowOptions {
  /** Only these. */
  services?: readonly string[];
  colour?: boolean;
  /** Following goes on at least until this settles: for a plan that is still being applied. */
  during?: Promise<unknown>;
  /** Aborting ends it quietly. */
  signal?: AbortSignal;
}

const POLL_MS = 400;
const EARLIER_LINES = 10;

/**
 * Passes on the output of a project's services, across restarts, until none of them lives. What already runs begins at
 * its last lines. Reading waits for `onOutput`, so a slow reader costs no memory.
 */
export async function followProject(
  monitor: Monitor,
  file: string,
  onOutput: (batch: Output[]) => void | Promise<void>,
  options: FollowOptions = {},
): Promise<void> {
  const { services, colour, during } = options;
  const since = Date.now();
  const failure = new AbortController();
  const signal = AbortSignal.any([failure.signal, ...(options.signal ? [options.signal] : [])]);
  const isNew = ({ session }: Member) => Date.parse(session.createdAt) >= since;

  async function read(member: Member): Promise<void> {
    const { service, session } = member;
    const tail = isNew(member) ? undefined : EARLIER_LINES;
    try {
      for await (const batch of (await monitor.log(session.id)).lines({ follow: true, tail, colour, signal })) {
        const whole = batch.filter((item) => item.type === "gap" || !item.partial);
        if (whole.length > 0) await onOutput(whole.map((item) => ({ ...item, service })));
      }
    } catch (error) {
      if (!hasCode(error, "LOG_NOT_FOUND", "SESSION_NOT_FOUND")) throw error;
    }
    signal.throwIfAborted();
    await onOutput([{ type: "ended", service, session: await monitor.wait(session.id, { signal }) }]);
  }

  const seen = new Set<string>();
  // One chain a service, so that its attempts come in order.
  const readers = new Map<string, Promise<void>>();
  let applying = during !== undefined;
  void Promise.allSettled([during]).then(() => (applying = false));
  try {
    // A restart by hand leaves a moment in which nothing lives, so it takes more than one empty look.
    for (let emptyLooks = 0; emptyLooks < 3; await sleep(POLL_MS, undefined, { signal })) {
      const busy = applying;
      const members = (await membersOf(monitor, file)).filter(({ service }) => !services || services.includes(service));
      emptyLooks = busy || members.some(isLive) ? 0 : emptyLooks + 1;
      for (const member of members.sort((a, b) => a.session.createdAt.localeCompare(b.session.createdAt))) {
        const { service, session } = member;
        const begun = isLive(member) ? session.startedAt !== null : isNew(member);
        if (!begun || seen.has(session.id)) continue;
        seen.add(session.id);
        const reader = (readers.get(service) ?? Promise.resolve()).then(() => read(member));
        readers.set(
          service,
          reader.catch((error: unknown) => failure.abort(error)),
        );
      }
    }
  } catch (error) {
    failure.abort(error);
  }
  await Promise.all(readers.values());
  if (!options.signal?.aborted) failure.signal.throwIfAborted();
}
