import type { Identity, Probe, ProcessEntry, Tree, TreeQuery } from "@lifesign/probe";
import { INDEPENDENT_TITLES, JOB_VARIABLE } from "../files/names.js";
import { platform } from "../platform/current.js";

const same = (a: Identity, b: Identity | undefined) => a.pid === b?.pid && a.start === b.start;

/** How long a session id is trusted after a member was seen in it: too short for PIDs to wrap and reuse the number. */
const SESSION_HOLDS_MS = 5_000;

/** Lists a tree again and again. A member stays one after it loses its parent, session and environment. */
export interface TreeView {
  list(options?: { trustSession?: boolean }): Tree;
}

interface ViewOptions {
  /** Leads to its descendants, but is no member itself. */
  keeper?: Identity;
  /** Picks out further processes that only look like members. */
  isForeign?: (entry: ProcessEntry) => boolean;
}

/** A keeper or the daemon, which belongs to no tree that it happens to be beneath. */
export function isIndependent(probe: Probe, identity: Identity): boolean {
  return INDEPENDENT_TITLES.includes(probe.describe(identity)?.command?.[0] ?? "");
}

/** Makes a view of the tree that `query` selects. The calling process is never a member. */
export function viewTree(probe: Probe, query: TreeQuery, { keeper, isForeign }: ViewOptions = {}): TreeView {
  const roots = keeper ? [keeper, ...query.roots] : query.roots;
  let seen: Identity[] = [];
  let sessionSeenAt = Number.NEGATIVE_INFINITY;
  const exclude = (entry: ProcessEntry) =>
    !roots.some((root) => same(entry.identity, root)) && (isIndependent(probe, entry.identity) || !!isForeign?.(entry));
  return {
    list(options) {
      const trustSession = options?.trustSession || performance.now() - sessionSeenAt < SESSION_HOLDS_MS;
      const tree = probe.tree({ ...query, trustSession, roots: [...roots, ...seen], exclude });
      if (tree.verdict !== "listed") return tree;
      const members = tree.members.filter(({ identity }) => !same(identity, keeper) && identity.pid !== process.pid);
      seen = members.map(({ identity }) => identity);
      const inSession = members.some(({ sessionId, groupId }) => (sessionId ?? groupId) === query.session?.pid);
      sessionSeenAt = inSession ? performance.now() : Number.NEGATIVE_INFINITY;
      return { ...tree, members };
    },
  };
}

/** A job's processes: by ancestry, by its command's session, by LIFESIGN_JOB, and those that its keeper has `listed`. */
export function jobQuery(probe: Probe, id: string, command: Identity | null, listed: Identity[] = []): TreeQuery {
  const mark = `${JOB_VARIABLE}=${id}`;
  return command
    ? { roots: [command, ...listed], session: command, mark }
    : { roots: [...platform.findPipeWriters(probe, id), ...listed], mark };
}
