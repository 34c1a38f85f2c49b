import { judge, type Kill, unverified } from "./liveness.js";
import { judgeScope } from "./scope.js";
import { type ProcessTable, type Reading, type System, unknown } from "./system.js";
import type { Identity, ProcessEntry, Tree, TreeQuery, Unknown } from "./types.js";

/** How far a session's number can be taken to mean the recorded session. */
type Standing = "verified" | "unproven" | "reused";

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
  if (!table) return unknown("probe-failed", "processes cannot be listed here");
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
    const liveness = judge(root, reading, kill);
    if (liveness.verdict === "unknown") return liveness;
    if (liveness.verdict === "gone" || reading.verdict !== "found") continue;
    if (!liveness.verified) return unverified(root.pid);
    seeds.push(reading.entry);
  }

  const grow = membership(living, table, query.exclude);
  const members = grow(seeds);
  const leader = query.session;
  if (!leader || !current.has(leader)) return { verdict: "listed", members, doubtful: [] };

  const standing = judgeSession(leader, read(leader.pid), query.trustSession ?? false, kill);
  if (typeof standing !== "string") return standing;
  if (standing === "reused") return { verdict: "listed", members, doubtful: [] };
  const inSession = (entry: ProcessEntry) => (entry.sessionId ?? entry.groupId) === leader.pid;
  if (standing === "verified" || members.some(inSession)) {
    return { verdict: "listed", members: grow([...seeds, ...living.filter(inSession)]), doubtful: [] };
  }
  // The session may have emptied, and its number have gone to a stranger who has since left a session behind.
  const suspect = (entry: ProcessEntry) => inSession(entry) && Number(entry.identity.start) >= Number(leader.start);
  return { verdict: "listed", members, doubtful: grow([...seeds, ...living.filter(suspect)]).filter(suspect) };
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

function judgeSession(leader: Identity, reading: Reading, reaped: boolean, kill: Kill): Standing | Unknown {
  const liveness = judge(leader, reading, kill);
  if (liveness.verdict === "unknown") return liveness;
  // The kernel gives out no number that a session still has, so the recorded session is empty.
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
