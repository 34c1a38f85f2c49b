import { createHash } from "node:crypto";
import type { ForeignStore, MirrorRow } from "@lifesign/sources";
import type { SessionRecord } from "@lifesign/store";
import { type Assessment, assess } from "../assess.js";
import type { Context } from "../context.js";
import { MonitorError } from "../errors.js";
import { type Session, toSession } from "../session.js";
import { firstLook, storeNew } from "../sources/first-look.js";
import { findOrphans, type MirroredStore, mirroredStores, storeKey, unreadable } from "../sources/orphans.js";
import { storable } from "../sources/watch.js";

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
export async function mirror(context: Context, options: MirrorOptions): Promise<MirrorReport> {
  context.requireWritable("mirror");
  const stores = await storesFor(context, options);
  const current = () => {
    const keys = new Set(stores.map(storeKey));
    return mirroredStores(context).filter((store) => keys.has(storeKey(store)));
  };
  const recordsOf = (all: MirroredStore[]) => all.flatMap(({ records }) => [...records.values()]);
  const report = { stores: stores.map(({ tool, path }) => ({ tool, path })), added: 0 };
  if (options.forget) return { ...report, sessions: [], removed: removeAll(context, recordsOf(stores)), warnings: [] };

  const warnings = new Set<string>();
  // Before the imports: a store that was replaced must not look healthy for its new rows.
  const { orphans, warnings: doubts } = await findOrphans(context, stores);
  for (const doubt of doubts) warnings.add(doubt);
  const removed = removeAll(
    context,
    orphans.map(({ record }) => record),
  );
  const known = new Map((await assess(context, recordsOf(current()), { warnings })).map((it) => [it.record.id, it]));
  for (const store of stores) report.added += await importRows(context, store, known, warnings);

  const rank = ({ verdict }: Assessment) => (verdict.state === "ended" ? 2 : verdict.state === "unknown" ? 1 : 0);
  const all = [...known.values()].sort(
    (a, b) => rank(a) - rank(b) || (b.record.startedAt ?? 0) - (a.record.startedAt ?? 0),
  );
  return { ...report, sessions: all.map(toSession), removed, warnings: [...warnings] };
}

/** The stores that are found now, and those that were mirrored before, which may have gone missing. */
async function storesFor(context: Context, { tool, path, forget }: MirrorOptions): Promise<MirroredStore[]> {
  const { findStores, MIRRORED_TOOLS } = await import("@lifesign/sources");
  if (path !== undefined && tool === undefined)
    throw new MonitorError("INVALID_OPTION", "A path needs the name of its tool.");
  const searches = (tool === undefined ? MIRRORED_TOOLS : [tool]).map((name) =>
    findStores(name, { env: context.env, path }),
  );
  const searched = searches[0]?.searched ?? "";
  const within = (store: ForeignStore) => path === undefined || `${store.path}/`.startsWith(`${searched}/`);
  const earlier = mirroredStores(context).filter((store) => (tool ?? store.tool) === store.tool && within(store));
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

function removeAll({ store }: Context, records: SessionRecord[]): number {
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
  context: Context,
  store: ForeignStore,
  known: Map<string, Assessment>,
  warnings: Set<string>,
) {
  const [sources, { listStore }] = await Promise.all([context.sources(), import("@lifesign/sources")]);
  const listing = await listStore(store);
  if (listing.verdict === "unknown") warnings.add(unreadable(store, listing.detail));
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
    return { id, alias: row.alias, name: nameOf(store, row), details: { watch: storable({ target, mirrored: true }) } };
  });
  const fresh = (await firstLook(context, await Promise.all(fields))).filter(({ record: { id }, verdict }) => {
    const ending = known.get(id)?.record.ending;
    return !ending || (rows.get(id)?.activeAt ?? 0) > ending.noticedAt || ["running", "paused"].includes(verdict.state);
  });

  const { sessions } = context.store;
  return context.store.transaction(() => {
    for (const [id, row] of rows) {
      const [was, name] = [known.get(id), nameOf(store, row)];
      if (was && was.record.name !== name)
        was.record = sessions.update(id, was.record.revision, { name }) ?? was.record;
    }
    return fresh.filter((draft) => {
      const { id, ending } = draft.record;
      const old = known.get(id)?.record;
      if (old) sessions.remove(id, old.revision);
      // What was long over when it was first mirrored is history, not news.
      const over = Math.max(ending?.endedAt ?? 0, rows.get(id)?.activeAt ?? 0);
      const dated = ending && { ...ending, noticedAt: ending.endedAt === null ? ending.noticedAt : over };
      const rival = sessions.get(id);
      known.set(id, { ...draft, record: rival ?? storeNew(context, { ...draft.record, ending: dated }) });
      return !rival;
    }).length;
  });
}
