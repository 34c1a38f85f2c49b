import type { Gap, Line } from "@lifesign/logs";
import type { MergedItem, Monitor, Session } from "@lifesign/monitor";
import { identityOf } from "./locate.js";
import { memberOf } from "./members.js";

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

const EARLIER_LINES = 10;

function asOutput({ source, ...item }: MergedItem): Output {
  const service = memberOf(source)?.service ?? source.id;
  return item.type === "ended" ? { type: "ended", service, session: source } : { ...item, service };
}

/**
 * Passes on the output of a project's services, across restarts, until none of them lives. What already runs begins at
 * its last lines. Reading waits for `onOutput`, so a slow reader costs no memory.
 */
export async function followProject(
  monitor: Monitor,
  file: string,
  onOutput: (batch: Output[]) => void | Promise<void>,
  { services, colour, during, signal }: FollowOptions = {},
): Promise<void> {
  const since = Date.now();
  const where = (session: Session) => {
    const member = memberOf(session);
    if (!member || identityOf(member.file) !== identityOf(file)) return false;
    const isHistory = session.state === "ended" && Date.parse(session.endedAt ?? session.createdAt) < since;
    return !isHistory && (services?.includes(member.service) ?? true);
  };
  const options = { follow: true, tail: EARLIER_LINES, colour, during, signal };
  await monitor.mergeLogs({ where }, (batch) => onOutput(batch.map(asOutput)), options);
}
