import type { SessionRecord } from "@lifesign/store";
import { type Assessment, judgeUnstored } from "../../core/judge.js";
import { noteUnrebuildableRecord } from "../../core/lost-database.js";
import type { AssessParts, Parts } from "../../core/parts.js";

const BLANK = {
  id: "",
  revision: 0,
  name: null,
  alias: null,
  key: null,
  command: null,
  cwd: null,
  project: null,
  owner: null,
  startedAt: null,
  process: null,
  keeper: null,
  state: null,
  stopRequest: null,
  ending: null,
  logBytes: 0,
  droppedBytes: null,
  details: {},
};

/** Judges tracked sessions before they are stored, so that no reader finds one that is not yet bound to its work. */
export async function assessBeforeStoring(parts: AssessParts, all: Partial<SessionRecord>[]): Promise<Assessment[]> {
  const records = all.map((fields): SessionRecord => ({ ...BLANK, kind: "tracked", createdAt: Date.now(), ...fields }));
  return judgeUnstored(parts, records);
}

export function storeNew(parts: Parts<"home" | "store">, { revision: _, id, ...fields }: SessionRecord): SessionRecord {
  const created = parts.store.sessions.create({ ...fields, ...(id && { id }) });
  noteUnrebuildableRecord(parts);
  return created;
}
