import { judgeLiveness, type Kill, unverified } from "./liveness.js";
import { judgeScope } from "./scope.js";
import { type Lookup, type ProcessTable, type System, unknown } from "./system.js";
import type { Identity, ProcessEntry, Tree, TreeQuery, Unknown } from "./types.js";

/** Whether a session id still belongs to the recorded session, or has been reused. */
type SessionTrust = "verified" | "unproven" | "reused";

export function listTree(query: TreeQuery, system: System, kill: Kill): Tree {
  const anchors = query.session ? [...query.roots, query.session] : query.roots;
  const current = new Set<Identity>();
  for (const anchor of anchors) {
    const verdict = judgeScope(anchor, system);
    if (verdict?.verdict === "unknown") return verdict;
    if (!verdict) current.add(anchor);
  }
  if (anchors.length > 0 && current.size === 0) return { verdict: "listed", members: [], doubtful: [] };

  const { table } = system;
  if (!table) return system.failure ?? unknown("probe-failed", "processes cannot be listed here");
  const rows = table.list();
  if (!(rows instanceof Map)) return rows;
  // Listings leave out threads and denied entries, which a direct look tells apart.
  const lookUp = table.reader();
  const read = (pid: number) => rows.get(pid) ?? lookUp(pid);
  const living = [...rows.values()].filter((row) => !row.zombie).map((row) => row.entry);

  const seeds = query.mark === undefined ? [] : findMarked(living, query.mark, table);
  if (!Array.isArray(seeds)) return seeds;
  for (const root of query.roots.filter((root) => current.has(root))) {
    const reading = read(root.pid);
    const liveness = judgeLiveness(root, reading, kill);
    if (liveness.verdict === "unknown") return liveness;
    if (liveness.verdict === "gone" || reading.verdict !== "found") continue;
    if (!liveness.verified) return unverified(root.pid);
    seeds.push(reading.entry);
  }

  const membersFrom = membership(living, table, query.exclude);
  const members = membersFrom(seeds);
  const leader = query.session;
  if (!leader || !current.has(leader)) return { verdict: "listed", members, doubtful: [] };

  const trust = judgeSession(leader, read(leader.pid), query.trustSession ?? false, kill);
  if (typeof trust !== "string") return trust;
  if (trust === "reused") return { verdict: "listed", members, doubtful: [] };
  const inSession = (entry: ProcessEntry) => (entry.sessionId ?? entry.groupId) === leader.pid;
  if (trust === "verified" || members.some(inSession)) {
    return { verdict: "listed", members: membersFrom([...seeds, ...living.filter(inSession)]), doubtful: [] };
  }
  // The session may have emptied, and its id may now belong to an unrelated session whose leader has exited.
  const suspect = (entry: ProcessEntry) => inSession(entry) && Number(entry.identity.start) >= Number(leader.start);
  return { verdict: "listed", members, doubtful: membersFrom([...seeds, ...living.filter(suspect)]).filter(suspect) };
}

function findMarked(living: ProcessEntry[], mark: string, table: ProcessTable): ProcessEntry[] | Unknown {
  const environmentOf = table.environments();
  const marked: ProcessEntry[] = [];
  for (const entry of living) {
    const environment = environmentOf(entry.identity.pid);
    if (environment && !Array.isArray(environment)) return environment;
    if (environment?.includes(mark)) marked.push(entry);
  }
  return marked;
}

function judgeSession(leader: Identity, reading: Lookup, reaped: boolean, kill: Kill): SessionTrust | Unknown {
  const liveness = judgeLiveness(leader, reading, kill);
  if (liveness.verdict === "unknown") return liveness;
  // The kernel reuses a PID only when no session has it as its id, so the recorded session is empty.
  if (liveness.verdict === "gone" && liveness.proof === "pid-reused") return "reused";
  if (reading.verdict !== "found") return reaped ? "verified" : "unproven";
  if (leader.start !== null && leader.boot !== null) return "verified";
  return reaped ? "reused" : "unproven";
}

/** Returns a function from seeds to members: the seeds and their descendants, less the excluded and theirs. */
function membership(living: ProcessEntry[], table: ProcessTable, exclude: TreeQuery["exclude"]) {
  const children = new Map<number, ProcessEntry[]>();
  for (const entry of living) {
    const siblings = children.get(entry.parentPid);
    if (siblings) siblings.push(entry);
    else children.set(entry.parentPid, [entry]);
  }
  const withDescendants = (seeds: ProcessEntry[]) => {
    const found = new Set(seeds);
    for (const parent of found) {
      for (const child of children.get(parent.identity.pid) ?? []) {
        if (table.canBeParent(parent, child)) found.add(child);
      }
    }
    return found;
  };
  const answers = new Map<ProcessEntry, boolean>();
  const isExcluded = (entry: ProcessEntry) => {
    if (!answers.has(entry)) answers.set(entry, exclude?.(entry) ?? false);
    return answers.get(entry);
  };
  return (seeds: ProcessEntry[]) => {
    const candidates = [...withDescendants(seeds)];
    const excluded = withDescendants(candidates.filter(isExcluded));
    return candidates.filter((entry) => !excluded.has(entry));
  };
}
