import type { RowList, RowQuery } from "@lifesign/client";
import { matchesRow } from "@lifesign/format";
import { useCallback } from "preact/hooks";
import { useRoute } from "../app/route.js";
import type { Overview } from "../live/overview.js";
import { type Load, usePolled } from "../live/use-polled.js";
import { type Filter, filterOf, isFiltering } from "./filters.js";

/** Ended sessions never change, so the old ones are polled far less often than the rest. */
const OLDER_EVERY_MS = 60_000;

/** What the list shows for the page's address. */
export interface Listing extends Overview {
  filter: Filter;
  /** False until the daemon has answered for this filter. `rows` then has only the matches that the page already had. */
  complete: boolean;
}

/** Keeps the answer to a query current. Without a query it asks nothing. */
function useRows(query: RowQuery | undefined, everyMs?: number) {
  // The query is a new object at each render, so its text stands for it.
  const key = JSON.stringify(query);
  const load = useCallback<Load<{ key: string; list?: RowList }>>(
    async (client, signal) => ({ key, list: query && (await client.rows(query, { signal })) }),
    [key],
  );
  const { data, error } = usePolled(load, everyMs);
  return { list: query && data?.list, answered: !query || data?.key === key, error: query && error };
}

/** Adds the ended rows that only the older answer has. Of a row that both have, the recent answer is the fresher. */
function withOlder(recent: RowList, older: RowList): RowList {
  const known = new Set(recent.rows.flatMap((row) => [row, ...row.attempts]).map(({ id }) => id));
  const olderAttempts = new Map(older.rows.map(({ id, attempts }) => [id, attempts]));
  const rows = [
    ...recent.rows.map((row) => ({ ...row, attempts: olderAttempts.get(row.id) ?? row.attempts })),
    ...older.rows.filter(({ id, state }) => state === "ended" && !known.has(id)),
  ];
  return { ...older, rows, tallies: { ...older.tallies, needed: recent.tallies.needed, live: recent.tallies.live } };
}

/** The daemon applies the filter, since the cap on ended sessions may have left a match out of the overview. */
export function useListing(overview: Overview | undefined): Listing | undefined {
  const { query } = useRoute();
  const filter = filterOf(query);
  const filtered = useRows(isFiltering(filter) ? filter : undefined);
  const older = useRows(query.has("all") ? { ...filter, all: true } : undefined, OLDER_EVERY_MS);
  if (!overview) return undefined;

  const recent = (filtered.error && !filtered.answered ? undefined : filtered.list) ?? overview;
  const { rows, tallies, capped } = older.list ? withOlder(recent, older.list) : recent;
  const complete = filtered.answered && older.answered;
  const error = filtered.error ?? older.error;
  // The banner already tells of a daemon that does not answer.
  const refusal = error?.status ? [`The list may be incomplete. ${error.message}`] : [];
  return {
    filter,
    complete,
    rows: complete ? rows : rows.filter((row) => matchesRow(row, filter)),
    tallies,
    capped,
    queues: overview.queues,
    warnings: [...overview.warnings, ...refusal],
  };
}
