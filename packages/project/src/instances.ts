import type { Monitor, Session } from "@lifesign/monitor";
import { readText } from "@lifesign/monitor/settings";
import { hasCode } from "./errors.js";
import { findProjectFile } from "./locate.js";
import { isLive, type Member, membersOf } from "./members.js";
import { serviceNamesIfReadable } from "./read/service-names.js";
import type { Outcome } from "./result.js";
import { settle } from "./settle.js";

/**
 * The latest session of each instance of a service, in their order, in the project around a folder. Empty unless the
 * service was last started with `instances`. An ended instance that the file no longer has is left out.
 */
export async function findInstances(monitor: Monitor, service: string, folder = "."): Promise<Session[]> {
  try {
    const file = findProjectFile(folder);
    // Most projects have none, and are spared the listing of every job.
    return readText(file).includes("instances") ? await instancesIn(monitor, file, service) : [];
  } catch (error) {
    // There is no project file, or it or the database cannot be read. `stop` must get past each of those.
    if (hasCode(error)) return [];
    throw error;
  }
}

async function instancesIn(monitor: Monitor, file: string, service: string): Promise<Session[]> {
  const members = (await membersOf(monitor, file)).filter(
    (member) => (member.instanceOf ?? member.service) === service,
  );
  if (!members[0]?.instanceOf) return [];
  const defined = await serviceNamesIfReadable(file);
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
