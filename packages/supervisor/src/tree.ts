import type { Identity, Probe, ProcessEntry, Tree, TreeQuery } from "@lifesign/probe";
import { INDEPENDENT_TITLES, JOB_VARIABLE } from "./files/names.js";

const same = (a: Identity, b: Identity | undefined) => a.pid === b?.pid && a.start === b.start;

/** Lists a tree again and again. A member stays one after it loses its parent, session and environment. */
export interface TreeView {
  list(options?: { trustSession?: boolean }): Tree;
}

/** `keeper` leads to its descendants but is no member itself. Nor is the caller. */
export function viewTree(probe: Probe, query: TreeQuery, keeper?: Identity): TreeView {
  const roots = keeper ? [keeper, ...query.roots] : query.roots;
  let seen: Identity[] = [];
  const exclude = ({ identity }: ProcessEntry) =>
    !roots.some((root) => same(identity, root)) &&
    INDEPENDENT_TITLES.includes(probe.describe(identity)?.command?.[0] ?? "");
  return {
    list(options) {
      const tree = probe.tree({ ...query, ...options, roots: [...roots, ...seen], exclude });
      if (tree.verdict !== "listed") return tree;
      const members = tree.members.filter(({ identity }) => !same(identity, keeper) && identity.pid !== process.pid);
      seen = members.map(({ identity }) => identity);
      return { ...tree, members };
    },
  };
}

/** A job's processes: by ancestry, by the session that its command leads, and by the mark in their environment. */
export function jobQuery(id: string, command: Identity | null): TreeQuery {
  const mark = `${JOB_VARIABLE}=${id}`;
  return command ? { roots: [command], session: command, mark } : { roots: [], mark };
}
