import type { SessionRecord } from "@lifesign/store";
import { type Assessment, judge } from "../assess.js";
import type { Context } from "../context.js";
import { type Gathered, gather } from "../gather.js";

const BLANK = {
  ...{ id: "", revision: 0, name: null, alias: null, key: null, command: null, cwd: null, project: null, owner: null },
  ...{ startedAt: null, process: null, keeper: null, state: null, stopRequest: null, ending: null },
  ...{ logBytes: 0, droppedBytes: null, details: {} },
};

/** Judges tracked sessions before they are stored, so that no reader finds one that is not yet bound to its work. */
export async function firstLook(context: Context, all: Partial<SessionRecord>[]): Promise<Assessment[]> {
  const records = all.map((fields): SessionRecord => ({ ...BLANK, kind: "tracked", createdAt: Date.now(), ...fields }));
  const evidence = await gather(context, records, { useStore: false });
  return records.map((record, at) => judge(record, evidence[at] as Gathered));
}

export function storeNew({ store }: Context, { revision: _, id, ...fields }: SessionRecord): SessionRecord {
  return store.sessions.create({ ...fields, ...(id && { id }) });
}
