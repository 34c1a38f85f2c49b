import type { Monitor, Session } from "@lifesign/monitor";
import { hasCode } from "./errors.js";
import { findProjectFile } from "./locate.js";
import { isLive, type Member, membersOf } from "./members.js";
import { readServiceNames } from "./read/service-names.js";
import type { Outcome } from "./result.js";
import { settle } from "./settle.js";

/**
 * The latest session of each instance of a service, in their order, in the project around a folder. Empty unless the
 * service was last started with `instances`. An ended instance that the file no longer has is left out.
 */
export async function findInstances(monitor: Monitor, service: string, folder = "."): Promise<Session[]> {
  let file: string;
  let defined: string[] = [];
  try {
    file = findProjectFile(folder);
    // One lookup spares most commands the listing of every job.
    await monitor.get(`${service}.1`);
  } catch (error) {
    // There is no project file or first instance, or the database cannot be read, which `stop` must get past.
    if (hasCode(error)) return [];
    throw error;
  }
  const members = (await membersOf(monitor, file)).filter(
    (member) => (member.instanceOf ?? member.service) === service,
  );
  if (!members[0]?.instanceOf) return [];
  try {
    defined = await readServiceNames(file);
  } catch (error) {
    if (!hasCode(error, "INVALID_CONFIG")) throw error;
  }
  const latest = new Map<string, Member>();
  for (const member of members)
    if (member.instanceOf && !latest.has(member.service)) latest.set(member.service, member);
  return [...latest.values()]
    .filter((member) => isLive(member) || defined.includes(member.service))
    .sort((a, b) => a.service.localeCompare(b.service, "en", { numeric: true }))
    .map(({ session }) => session);
}

export interface RollingRestartOptions {
  graceMs?: number;
  /** Called with each new attempt once it is ready. */
  onReady?: (session: Session) => void | Promise<void>;
  signal?: AbortSignal;
}

export interface RollingRestart {
  restarted: Session[];
  /** Why the next one did not come up. The sessions after it were left as they are. */
  failure: Outcome["failure"];
}

/** Restarts sessions one at a time, each once the one before is ready, so that the others go on serving. */
export async function restartInTurn(
  monitor: Monitor,
  sessions: readonly Session[],
  { graceMs, onReady, signal }: RollingRestartOptions = {},
): Promise<RollingRestart> {
  const restarted: Session[] = [];
  for (const { id } of sessions) {
    signal?.throwIfAborted();
    try {
      const started = await monitor.restart(id, { graceMs, awaitReady: true });
      const { session, failure } = started.readyAt
        ? { session: started, failure: null }
        : await settle(monitor, started, "alive", signal);
      if (failure) return { restarted, failure };
      restarted.push(session ?? started);
      await onReady?.(session ?? started);
    } catch (error) {
      if (signal?.aborted || !hasCode(error)) throw error;
      const { lastLines = [] } = error as { lastLines?: string[] };
      return { restarted, failure: { code: error.code, message: error.message, lastLines } };
    }
  }
  return { restarted, failure: null };
}
