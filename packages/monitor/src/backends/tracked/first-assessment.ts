import { BLANK_FIELDS } from "@lifesign/internal/blank-session";
import type { SessionRecord } from "@lifesign/store";
import { type Assessment, judgeUnstored } from "../../core/judge.js";
import { noteUnrebuildableRecord } from "../../core/lost-database.js";
import type { AssessParts, Parts } from "../../core/parts.js";

/** Judges tracked sessions before they are stored, so that no reader finds one that is not yet bound to its work. */
export async function assessBeforeStoring(parts: AssessParts, all: Partial<SessionRecord>[]): Promise<Assessment[]> {
  const blank = { ...BLANK_FIELDS, id: "", revision: 0, details: {} };
  const records = all.map((fields): SessionRecord => ({ ...blank, kind: "tracked", createdAt: Date.now(), ...fields }));
  return judgeUnstored(parts, records);
}

export function storeNew(parts: Parts<"home" | "store">, { revision: _, id, ...fields }: SessionRecord): SessionRecord {
  const created = parts.store.sessions.create({ ...fields, ...(id && { id }) });
  noteUnrebuildableRecord(parts);
  return created;
}
