import type { SessionRecord } from "@lifesign/store";
import { assessRecord, currentSessions } from "./assess.js";
import { detailIfReadable } from "./details.js";
import { MonitorError } from "./errors.js";
import type { Assessment } from "./judge.js";
import type { Parts, ResolveParts } from "./parts.js";

function theOne(ref: string, matches: SessionRecord[]): SessionRecord {
  const [first] = matches;
  if (!first) throw new MonitorError("SESSION_NOT_FOUND", `No session has the id or name "${ref}".`);
  if (matches.length === 1) return first;
  const ids = matches.map(({ id }) => id).join(", ");
  throw new MonitorError("AMBIGUOUS_REF", `"${ref}" begins more than one id (${ids}). Give more of it.`);
}

/**
 * Two checkouts of a project have services of the same names, and `restart web` in one must not reach the other's.
 * A session without a key got its name by hand. It keeps that within the same project, or if it came after the service.
 */
function preferKeyed(
  { keyForName }: Parts<"keyForName">,
  ref: string,
  matches: SessionRecord[],
  newestWith: (key: string) => SessionRecord | undefined,
): SessionRecord[] {
  const [found] = matches;
  const key = found?.id === ref ? undefined : keyForName?.(ref);
  const keyed = key === undefined ? undefined : newestWith(key);
  if (!keyed) return matches;
  if (found?.name !== ref || found.key !== null) return [keyed];
  const cameAfter = keyed.ending !== null && found.createdAt > keyed.createdAt;
  return cameAfter || found.project === keyed.project ? matches : [keyed];
}

/** A ref is an id, a name (the newest session of that name), an agent's own session id, or a unique id prefix. */
export function resolveRef(parts: Parts<"store" | "backends" | "keyForName">, ref: string): SessionRecord {
  const sessions = currentSessions(parts);
  const matches = preferKeyed(parts, ref, sessions.find(ref), (key) => sessions.list({ key, limit: 1 })[0]);
  if (matches.length === 0) refuseAgentKind(parts, ref);
  return theOne(ref, matches);
}

/** Lists show an agent's kind where it has no name, so people take that for one. */
function refuseAgentKind({ store }: Parts<"store">, ref: string): void {
  const ofKind = store.sessions
    .list({ live: true })
    .filter((record) => detailIfReadable(record, "agent")?.kind === ref);
  if (ofKind.length === 0) return;
  const ids = ofKind
    .slice(0, 5)
    .map(({ id }) => id)
    .join(", ");
  throw new MonitorError("SESSION_NOT_FOUND", `"${ref}" is a kind of agent, not a name. Give an id, such as ${ids}.`);
}

/** As `resolveRef`, and first lets the backends look elsewhere for a ref that no session here has. */
export async function findRef(parts: Parts<"store" | "backends" | "keyForName">, ref: string): Promise<SessionRecord> {
  for (const backend of parts.backends.all) await backend.adopt?.(ref);
  return resolveRef(parts, ref);
}

export async function assessRef(parts: ResolveParts, ref: string): Promise<Assessment> {
  return assessRecord(parts, await findRef(parts, ref));
}

/** Resolves a ref among these records, newest first, for when the database cannot be read. Undefined if none matches. */
export function resolveRefAmong(
  parts: Parts<"keyForName">,
  ref: string,
  records: SessionRecord[],
): SessionRecord | undefined {
  const exact = records.find(({ id }) => id === ref) ?? records.find(({ name }) => name === ref);
  const found = exact ? [exact] : records.filter(({ id }) => ref !== "" && id.startsWith(ref));
  const matches = preferKeyed(parts, ref, found, (key) => records.find((record) => record.key === key));
  return matches.length > 0 ? theOne(ref, matches) : undefined;
}
