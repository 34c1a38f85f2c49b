// When Hermes compresses a conversation, it ends the row and continues in a child row. Those rows are a chain.
import { tryParseJson } from "@lifesign/internal/parse-json";
import { activeAt, idOf, type Row, type SessionTable, textOf } from "./rows.js";

/** The first row of a conversation, and the one in which it goes on or has ended. They may be the same. */
export interface Chain {
  root: Row;
  tip: Row;
}

const FORK_MARKERS = ["_branched_from", "_delegate_from", "_reset_from"];

export const wasCompressed = (row: Row) => row.end_reason === "compression";

/** Branches and subagents are children too. A continuation inherits its parent's markers, which name another row. */
function continues(child: Row, parent: Row): boolean {
  const config = Object(tryParseJson(textOf(child.model_config) ?? "{}"));
  return wasCompressed(parent) && child.source !== "tool" && !FORK_MARKERS.some((key) => config[key] === parent.id);
}

/** A race can leave several continuations. The real one was compressed in turn, or is still open, or is the latest. */
function likeliestFirst(a: Row, b: Row): number {
  const rank = (row: Row) => (wasCompressed(row) ? 0 : row.ended_at == null ? 1 : 2);
  return rank(a) - rank(b) || activeAt(b) - activeAt(a);
}

/** Takes steps until there is none, or until a damaged store leads back to a row. */
function walk(from: Row, step: (row: Row) => Row | undefined): Row {
  const seen = new Set<string>();
  let last = from;
  for (let row: Row | undefined = from; row && !seen.has(idOf(row)); row = step(row)) {
    seen.add(idOf(row));
    last = row;
  }
  return last;
}

/** Gives the function that finds a row's chain. */
export function chainFinder({ db, select, columns }: SessionTable): (row: Row) => Chain {
  if (!columns.has("parent_session_id")) return (row) => ({ root: row, tip: row });
  const byId = db.prepare(`${select} WHERE id = ?`);
  const byParent = db.prepare(`${select} WHERE parent_session_id = ?`);
  const before = (row: Row) => {
    const parent = byId.get(row.parent_session_id) as Row | undefined;
    return parent && continues(row, parent) ? parent : undefined;
  };
  const after = (row: Row) => {
    const children = wasCompressed(row) ? (byParent.all(row.id) as Row[]) : [];
    return children.filter((child) => continues(child, row)).sort(likeliestFirst)[0];
  };
  return (row) => {
    const root = walk(row, before);
    return { root, tip: walk(root, after) };
  };
}
