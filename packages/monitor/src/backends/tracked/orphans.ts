import type { ForeignStore } from "@lifesign/sources";
import type { SessionRecord } from "@lifesign/store";
import { assess } from "../../core/assess.js";
import type { Assessment } from "../../core/judge.js";
import type { AssessParts, Parts } from "../../core/parts.js";
import { trackingOf } from "./tracking.js";

/** One store of another tool, and our records of its sessions by their ids there. */
export interface MirroredStore extends ForeignStore {
  records: Map<string, SessionRecord>;
}

export const storeKey = ({ tool, path }: ForeignStore) => `${tool}\0${path}`;

export function mirroredStores({ store }: Parts<"store">): MirroredStore[] {
  const stores = new Map<string, MirroredStore>();
  for (const record of store.sessions.list({ kind: "tracked" })) {
    const { target, mirrored } = trackingOf(record) ?? {};
    if (!target || !mirrored) continue;
    const place = { tool: target.source, path: target.server };
    const found = stores.get(storeKey(place)) ?? { ...place, records: new Map() };
    stores.set(storeKey(place), found);
    found.records.set(target.name, record);
  }
  return [...stores.values()];
}

/** The mirrored sessions that an exact check proves gone from their stores, except those that are seen to run. */
export async function findOrphans(parts: AssessParts, stores: MirroredStore[], force = false) {
  const orphans: Assessment[] = [];
  const warnings: string[] = [];
  for (const store of stores.filter(({ records }) => records.size > 0)) {
    const { checkExistence, decideOrphans } = await import("@lifesign/sources");
    const rows = [...store.records].map(([id, record]) => ({ id, record }));
    const existence = await checkExistence(store, store.records.keys());
    const { remove, held, warning } = decideOrphans(rows, existence, { force });
    if (held.length > 0) warnings.push(`${store.path}: ${warning}. They are kept until \`lifesign prune --force\`.`);
    else if (warning) warnings.push(describeUnchecked(store, warning));
    const assessed = await assess(
      parts,
      remove.map(({ record }) => record),
    );
    orphans.push(...assessed.filter(({ verdict }) => verdict.state === "ended" || verdict.state === "unknown"));
  }
  return { orphans, warnings };
}

export const describeUnchecked = ({ tool }: ForeignStore, detail: string) =>
  `The store of ${tool} could not be checked, so its mirrored sessions are kept: ${detail}.`;
