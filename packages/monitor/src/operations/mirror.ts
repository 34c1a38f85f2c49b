import { createHash } from "node:crypto";
import { sep } from "node:path";
import type { ForeignStore, MirrorRow } from "@lifesign/sources";
import type { SessionRecord } from "@lifesign/store";
import { assessBeforeStoring, storeNew } from "../backends/tracked/first-assessment.js";
import {
  describeUnchecked,
  findOrphans,
  type MirroredStore,
  mirroredStores,
  storeKey,
} from "../backends/tracked/orphans.js";
import { trackingDetails } from "../backends/tracked/tracking.js";
import { assess } from "../core/assess.js";
import { MonitorError } from "../core/errors.js";
import type { Assessment } from "../core/judge.js";
import type { AssessParts, Parts } from "../core/parts.js";
import type { Session } from "../core/session.js";
import { toSession } from "../core/session-view.js";

export interface MirrorOptions {
  /** "hermes", "maestro", "workmux" or "hive-mind". The default is all of them. */
  tool?: string;
  /** The tool's folder or store, where that is not the usual one. */
  path?: string;
  /** Drops the mirrored sessions instead. The tool's own store is never touched. */
  forget?: boolean;
}

export interface MirrorReport {
  /** Every session that is mirrored from these stores, live ones first. */
  sessions: Session[];
  stores: ForeignStore[];
  added: number;
  removed: number;
  warnings: string[];
}

const MAX_ROWS = 10_000;
const MAX_NAME = 256;
const MAX_ID = 1000;

/** Brings our records of other tools' sessions up to date, and gives them with their verdicts. */
export async function mirror(
  parts: AssessParts & Parts<"home" | "env" | "sources" | "requireWritable">,
  options: MirrorOptions,
): Promise<MirrorReport> {
  parts.requireWritable("mirror");
  const stores = await storesFor(parts, options);
  const current = () => {
    const keys = new Set(stores.map(storeKey));
    return mirroredStores(parts).filter((store) => keys.has(storeKey(store)));
  };
  const recordsOf = (all: MirroredStore[]) => all.flatMap(({ records }) => [...records.values()]);
  const report = { stores: stores.map(({ tool, path }) => ({ tool, path })), added: 0 };
  if (options.forget) return { ...report, sessions: [], removed: removeAll(parts, recordsOf(stores)), warnings: [] };

  const warnings = new Set<string>();
  // Before the imports: a store that was replaced must not look healthy for its new rows.
  const { orphans, warnings: doubts } = await findOrphans(parts, stores);
  for (const doubt of doubts) warnings.add(doubt);
  const removed = removeAll(
    parts,
    orphans.map(({ record }) => record),
  );
  const known = new Map((await assess(parts, recordsOf(current()), { warnings })).map((it) => [it.record.id, it]));
  for (const store of stores) report.added += await importRows(parts, store, known, warnings);

  const rank = ({ verdict }: Assessment) => (verdict.state === "ended" ? 2 : verdict.state === "unknown" ? 1 : 0);
  const all = [...known.values()].sort(
    (a, b) => rank(a) - rank(b) || (b.record.startedAt ?? 0) - (a.record.startedAt ?? 0),
  );
  return { ...report, sessions: all.map(toSession), removed, warnings: [...warnings] };
}

/** The stores that are found now, and those that were mirrored before, which may have gone missing. */
async function storesFor(
  parts: Parts<"env" | "store">,
  { tool, path, forget }: MirrorOptions,
): Promise<MirroredStore[]> {
  const { findStores, MIRRORED_TOOLS } = await import("@lifesign/sources");
  if (path !== undefined && tool === undefined)
    throw new MonitorError("INVALID_OPTION", "A path needs the name of its tool.");
  const searches = (tool === undefined ? MIRRORED_TOOLS : [tool]).map((name) =>
    findStores(name, { env: parts.env, path }),
  );
  const searched = searches[0]?.searched ?? "";
  const within = (store: ForeignStore) => path === undefined || `${store.path}${sep}`.startsWith(`${searched}${sep}`);
  const earlier = mirroredStores(parts).filter((store) => (tool ?? store.tool) === store.tool && within(store));
  const found = forget
    ? []
    : searches.flatMap(({ stores }) => stores.map((store) => ({ ...store, records: new Map() })));
  const stores = [...new Map([...found, ...earlier].map((store) => [storeKey(store), store])).values()];
  if (stores.length > 0 || tool === undefined || forget) return stores;
  throw new MonitorError(
    "FOREIGN_STORE_NOT_FOUND",
    `There is no store of ${tool} in ${searched}. Give the path of its folder.`,
  );
}

function removeAll({ store }: Parts<"store">, records: SessionRecord[]): number {
  if (records.length === 0) return 0;
  return store.transaction(() => records.filter(({ id, revision }) => store.sessions.remove(id, revision)).length);
}

/** The same in every process, so that two that mirror at once make one record. */
function idOf(store: ForeignStore, row: MirrorRow): string {
  return createHash("sha256")
    .update(`${storeKey(store)}\0${row.id}`)
    .digest("hex")
    .slice(0, 12);
}

const nameOf = ({ tool }: ForeignStore, { title, id }: MirrorRow) =>
  [...`${tool}:${title || id}`.slice(0, 2 * MAX_NAME)].slice(0, MAX_NAME).join("");

async function importRows(
  parts: AssessParts & Parts<"home" | "sources">,
  store: ForeignStore,
  known: Map<string, Assessment>,
  warnings: Set<string>,
) {
  const [sources, { listStore }] = await Promise.all([parts.sources(), import("@lifesign/sources")]);
  const listing = await listStore(store);
  if (listing.verdict === "unknown") warnings.add(describeUnchecked(store, listing.detail));
  const listed = listing.verdict === "listed" ? listing.rows : [];
  const usable = listed.filter(
    ({ id, alias }) => Math.max(id.length, alias?.length ?? 0) <= MAX_ID && !id.includes("\0"),
  );
  const rows = new Map(usable.slice(0, MAX_ROWS).map((row) => [idOf(store, row), row]));
  if (usable.length < listed.length || usable.length > MAX_ROWS) {
    warnings.add(
      `Some sessions of ${store.path} were left out: the limits are ${MAX_ROWS}, with ids of ${MAX_ID} characters.`,
    );
  }
  // An ending is final, yet these tools take a session up again under its old id. That becomes a fresh record.
  const candidates = [...rows].filter(([id]) => known.get(id)?.record.ending !== null);
  const fields = candidates.map(async ([id, row]) => {
    const target = await sources.target(store.tool, row.id, { server: store.path });
    return { id, alias: row.alias, name: nameOf(store, row), details: trackingDetails({ target, mirrored: true }) };
  });
  const fresh = (await assessBeforeStoring(parts, await Promise.all(fields))).filter(({ record: { id }, verdict }) => {
    const ending = known.get(id)?.record.ending;
    return !ending || (rows.get(id)?.activeAt ?? 0) > ending.noticedAt || ["running", "paused"].includes(verdict.state);
  });

  const { sessions } = parts.store;
  return parts.store.transaction(() => {
    for (const [id, row] of rows) {
      const [was, name] = [known.get(id), nameOf(store, row)];
      if (was && was.record.name !== name)
        was.record = sessions.update(id, was.record.revision, { name }) ?? was.record;
    }
    return fresh.filter((draft) => {
      const { id, ending } = draft.record;
      const old = known.get(id)?.record;
      if (old) sessions.remove(id, old.revision);
      // A session that ended long before it was mirrored must not be listed or notified as having just ended.
      const over = Math.max(ending?.endedAt ?? 0, rows.get(id)?.activeAt ?? 0);
      const dated = ending && { ...ending, noticedAt: ending.endedAt === null ? ending.noticedAt : over };
      const rival = sessions.get(id);
      known.set(id, { ...draft, record: rival ?? storeNew(parts, { ...draft.record, ending: dated }) });
      return !rival;
    }).length;
  });
}
