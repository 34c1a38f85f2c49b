// A job on Nomad has no keeper's files to rebuild its record from, so a copy is saved before it is sent and at its end.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { isSystemError, unlessSystemError } from "@lifesign/internal/system-error";
import { writeAtomically } from "@lifesign/internal/write-file";
import { type NewSession, type SessionRecord, type Store, StoreError } from "@lifesign/store";
import type { LostSession } from "../../core/backend.js";
import type { Parts } from "../../core/parts.js";
import { asNotStarted } from "../queued/rebuild.js";
import { nomadPaths } from "./paths.js";
import { readStart, recordOfStart } from "./start-file.js";

const pathOf = ({ home }: Parts<"home">, id: string) => join(nomadPaths(home).jobs, id, "record.json");

export function saveRecordCopy(parts: Parts<"home">, { revision: _, ...record }: SessionRecord): void {
  writeAtomically(pathOf(parts, record.id), JSON.stringify({ version: 1, record }));
}

/** Undefined if there is no usable copy. The store checks the fields when it is given one. */
export function readRecordCopy(parts: Parts<"home">, id: string): NewSession | undefined {
  try {
    const copy = JSON.parse(readFileSync(pathOf(parts, id), "utf8"));
    return copy?.version === 1 && copy.record?.id === id ? copy.record : undefined;
  } catch (error) {
    if (isSystemError(error) || error instanceof SyntaxError) return undefined;
    throw error;
  }
}

function restoreCopy(store: Store, record: NewSession | undefined): boolean {
  if (!record) return false;
  try {
    const isKeyHeld = record.key && store.sessions.list({ live: true, key: record.key }).length > 0;
    return Boolean(store.sessions.create(isKeyHeld ? { ...record, key: null } : record));
  } catch (error) {
    if (error instanceof StoreError && error.code.startsWith("INVALID_")) return false;
    throw error;
  }
}

/** A job without a copy of its record was never sent. */
function recordFromFiles(parts: Parts<"home">, id: string): NewSession | undefined {
  if (existsSync(pathOf(parts, id))) return readRecordCopy(parts, id);
  const start = readStart(parts, id);
  return start && asNotStarted(recordOfStart(start));
}

/** The jobs whose record can be made again from their files, and which the store lacks. */
export function findLostNomadJobs(parts: Parts<"home">, store: Store): LostSession[] {
  return (unlessSystemError(() => readdirSync(nomadPaths(parts.home).jobs)) ?? [])
    .filter((id) => !store.sessions.get(id) && recordFromFiles(parts, id))
    .map((id) => ({ id, restore: () => restoreCopy(store, recordFromFiles(parts, id)) }));
}
