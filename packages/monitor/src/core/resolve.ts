// Finds the session that a ref means. A ref is an id, a name, an agent's own session id, a prefix of an id, or
// what tells one live agent from the others: its title, folder, branch or pane.
import { basename } from "node:path";
import type { SessionRecord, Sessions } from "@lifesign/store";
import { agentsKnownAs } from "./agent-refs.js";
import { assess, assessRecord, currentSessions, discoverSessions } from "./assess.js";
import { type Caller, otherProjectOf } from "./caller.js";
import { detailIfReadable } from "./details.js";
import { MonitorError } from "./errors.js";
import type { Assessment } from "./judge.js";
import type { Parts, ResolveParts } from "./parts.js";

/** What the session is wanted for. To change one, a ref must leave no room for a guess. */
export type Purpose = "read" | "change";

/** Shorter words, such as `db`, are more likely a name that does not exist than the start of an id. */
const SHORTEST_PREFIX_TO_CHANGE = 4;
const MOST_LISTED = 10;

/** The lookups that resolving needs. The store has them, and so does a list of records. */
type Lookup = Pick<Sessions, "get" | "list" | "find">;

const idsOf = (records: SessionRecord[]) =>
  records
    .slice(0, MOST_LISTED)
    .map(({ id }) => id)
    .join(", ");

/** The sessions of the caller's project that have this name with their folder added, as `up` and `perProject` do. */
function withFolderAdded(sessions: Lookup, name: string, project: string): SessionRecord[] {
  const long = `${name}@${basename(project)}`;
  const live = sessions.list({ live: true, project }).filter((record) => record.name?.startsWith(`${long}-`));
  return [...live, ...sessions.list({ name: long, project, limit: 1 })];
}

/** Every session that a name or an agent's session id could sensibly mean, each once, and which are the caller's own. */
function candidatesFor(
  { caller, keyForName }: Parts<"caller" | "keyForName">,
  sessions: Lookup,
  ref: string,
  purpose: Purpose,
) {
  const project = caller?.project() ?? null;
  const key = keyForName?.(ref);
  const service = key === undefined ? undefined : sessions.list({ key, limit: 1 })[0];
  // One git work tree can hold several project files, and each has its own services.
  const isOtherService = (record: SessionRecord) => {
    const tags = key !== undefined && record.key !== key ? detailIfReadable(record, "policy")?.tags : undefined;
    return tags?.service !== undefined && !(tags.file && caller?.ownsFile?.(tags.file));
  };
  const isOwn = (record: SessionRecord) => {
    if (record.id === service?.id) return true;
    if (isOtherService(record)) return false;
    // After `run --name x --cwd ..`, `wait x` must not give the old result of the service x. A change needs its id.
    const tookOver = service?.ending && record.project === null && record.createdAt > service.createdAt;
    if (tookOver && purpose === "read") return true;
    // Without a caller, the service's own project stands in.
    const own = project ?? service?.project ?? null;
    return otherProjectOf(record, own) === undefined;
  };

  const found = [...(service ? [service] : []), ...sessions.list({ name: ref, live: true })];
  if (!found.some((record) => !record.ending && isOwn(record))) {
    found.push(...sessions.list({ name: ref, limit: 1 }));
    if (project !== null)
      found.push(...sessions.list({ name: ref, project, limit: 1 }), ...withFolderAdded(sessions, ref, project));
  }
  if (found.length === 0) found.push(...sessions.list({ alias: ref, limit: MOST_LISTED }));
  return { candidates: [...new Map(found.map((record) => [record.id, record])).values()], isOwn, project };
}

/** The caller's project comes first, then a live session before an ended one, and then the newest. */
function bestOf(candidates: SessionRecord[], isOwn: (record: SessionRecord) => boolean, ref: string, purpose: Purpose) {
  const own = candidates.filter(isOwn);
  const preferred = (own.length > 0 ? own : candidates).sort((a, b) => b.createdAt - a.createdAt);
  const live = preferred.filter(({ ending }) => !ending);
  if (live.length > 1 && purpose === "change")
    throw new MonitorError("AMBIGUOUS_REF", `"${ref}" means more than one live session (${idsOf(live)}). Give an id.`);
  return (live[0] ?? preferred[0]) as SessionRecord;
}

/** Refuses another project's session under a name that this project defines, and otherwise tells the caller of it. */
async function admitOtherProject(caller: Caller, ref: string, record: SessionRecord, project: string): Promise<void> {
  if (await caller.definesName?.(ref)) {
    const other = `Session ${record.id} has that name, but belongs to ${project}`;
    throw new MonitorError(
      "SESSION_NOT_FOUND",
      `This project's "${ref}" has no session. ${other}: give its id to reach it.`,
    );
  }
  caller.onOtherProject?.({ ref, id: record.id, project });
}

function byPrefix(sessions: Lookup, ref: string, purpose: Purpose): SessionRecord | undefined {
  const matches = sessions.find(ref);
  if (matches.length > 0 && purpose === "change" && ref.length < SHORTEST_PREFIX_TO_CHANGE) {
    const advice = `To change a session by its id (${idsOf(matches)}), give at least ${SHORTEST_PREFIX_TO_CHANGE} characters of it.`;
    throw new MonitorError("SESSION_NOT_FOUND", `No session has the name "${ref}". ${advice}`);
  }
  if (matches.length <= 1) return matches[0];
  throw new MonitorError("AMBIGUOUS_REF", `"${ref}" begins more than one id (${idsOf(matches)}). Give more of it.`);
}

/** `refresh` brings candidates up to date, as one that is stored as live may have ended. */
async function resolveIn(
  parts: Parts<"caller" | "keyForName">,
  sessions: Lookup,
  { ref, purpose }: { ref: string; purpose: Purpose },
  refresh: (records: SessionRecord[]) => SessionRecord[] | Promise<SessionRecord[]>,
  otherwise: () => Promise<SessionRecord | undefined> | SessionRecord | undefined = () =>
    byPrefix(sessions, ref, purpose),
): Promise<SessionRecord | undefined> {
  const exact = sessions.get(ref);
  if (exact) return exact;
  const { candidates, isOwn, project } = candidatesFor(parts, sessions, ref, purpose);
  const current = candidates.length > 1 ? await refresh(candidates) : candidates;
  if (current.length === 0) return otherwise();
  const best = bestOf(current, isOwn, ref, purpose);
  if (parts.caller && !isOwn(best) && best.alias !== ref)
    await admitOtherProject(parts.caller, ref, best, otherProjectOf(best, project) ?? best.cwd ?? "another project");
  return best;
}

/** For a ref that is nobody's name: the one live agent that is known by it, or else the id that it begins. */
async function byAgentOrPrefix(parts: ResolveParts, ref: string, purpose: Purpose): Promise<SessionRecord | undefined> {
  const { caller, store } = parts;
  const project = caller?.project() ?? null;
  const known = await agentsKnownAs(parts, ref);
  const own = known.filter((agent) => otherProjectOf(agent, project) === undefined);
  const agents = own.length > 0 ? own : known;
  // In a project that defines the service `web`, `stop web` must not reach an agent on the branch `web`.
  if (agents.length === 0 || (await caller?.definesName?.(ref))) return byPrefix(store.sessions, ref, purpose);
  const begun = ref.length < SHORTEST_PREFIX_TO_CHANGE ? [] : store.sessions.find(ref);
  const meant = [...agents, ...begun.filter(({ id }) => !agents.some((agent) => agent.id === id))];
  if (meant.length > 1)
    throw new MonitorError("AMBIGUOUS_REF", `"${ref}" could mean more than one session (${idsOf(meant)}). Give an id.`);
  const [agent] = meant as [SessionRecord];
  const other = otherProjectOf(agent, project);
  if (other) caller?.onOtherProject?.({ ref, id: agent.id, project: other });
  return agent;
}

function notFound({ store, keyForName }: Parts<"store" | "keyForName">, ref: string): MonitorError {
  const firstInstance = keyForName?.(`${ref}.1`);
  if (firstInstance && store.sessions.list({ key: firstInstance, limit: 1 }).length > 0)
    return new MonitorError("SESSION_NOT_FOUND", `"${ref}" runs as instances. Name one, such as ${ref}.1.`);
  // Lists show an agent's kind where it has no name, so people take that for one.
  const ofKind = store.sessions
    .list({ live: true })
    .filter((record) => detailIfReadable(record, "agent")?.kind === ref);
  const message =
    ofKind.length > 0
      ? `"${ref}" is a kind of agent, not a name. Give an id, such as ${idsOf(ofKind.slice(0, 5))}.`
      : `No session has the id or name "${ref}".`;
  return new MonitorError("SESSION_NOT_FOUND", message);
}

/** The record that a ref means. A backend may first look elsewhere for a ref that no session here has. */
export async function findRef(parts: ResolveParts, ref: string, purpose: Purpose = "change"): Promise<SessionRecord> {
  for (const backend of parts.backends.all) await backend.adopt?.(ref);
  const refresh = async (records: SessionRecord[]) => {
    const live = await assess(
      parts,
      records.filter(({ ending }) => !ending),
      // Whether it lives does not decide anything about the only candidate.
      { directOnly: records.length === 1 },
    );
    // A restart policy may just have queued a next attempt, which is among these.
    return [...live.map(({ record }) => record), ...records.filter(({ ending }) => ending)];
  };
  const resolve = (otherwise: Parameters<typeof resolveIn>[4]) =>
    resolveIn(parts, currentSessions(parts), { ref, purpose }, refresh, otherwise);
  // An agent that nothing has reported may be the one that is meant, or make the ref ambiguous.
  const found = await resolve(async () => {
    await discoverSessions(parts);
    return resolve(() => byAgentOrPrefix(parts, ref, purpose));
  });
  if (!found) throw notFound(parts, ref);
  // What was assessed may not have been saved, and the caller assesses from what is stored.
  return parts.store.sessions.get(found.id) ?? found;
}

export async function assessRef(parts: ResolveParts, ref: string, purpose?: Purpose): Promise<Assessment> {
  return assessRecord(parts, await findRef(parts, ref, purpose));
}

/** Resolves a ref among these records, newest first, for when the database cannot be read. Undefined if none matches. */
export function resolveRefAmong(
  parts: Parts<"caller" | "keyForName">,
  ref: string,
  records: SessionRecord[],
): Promise<SessionRecord | undefined> {
  const sessions: Lookup = {
    get: (id) => records.find((record) => record.id === id),
    find: (prefix) => records.filter(({ id }) => prefix !== "" && id.startsWith(prefix)),
    list({ live, limit, ...fields } = {}) {
      const wanted = Object.entries(fields) as [keyof SessionRecord, unknown][];
      const matches = (record: SessionRecord) => wanted.every(([field, value]) => record[field] === value);
      return records.filter((record) => !(live && record.ending) && matches(record)).slice(0, limit);
    },
  };
  return resolveIn(parts, sessions, { ref, purpose: "change" }, (found) => found);
}
