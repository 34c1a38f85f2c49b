import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { systemErrorCode } from "@lifesign/internal/system-error";
import { unknown } from "./store-search.js";
import type { Conversation, Presence } from "./types.js";

async function findInDatabase(file: string, id: string): Promise<Presence> {
  const { default: Database } = await import("@lifesign/sqlite");
  let database: InstanceType<typeof Database> | undefined;
  try {
    database = new Database(file, { readonly: true, fileMustExist: true, timeout: 250 });
    const query = "SELECT name FROM sqlite_master WHERE name IN ('session', 'session_v2')";
    const tables = database.prepare(query).pluck().all();
    if (tables.length === 0) return unknown(`${file} has no table of sessions`);
    const found = tables.some((table) => database?.prepare(`SELECT 1 FROM ${table} WHERE id = ?`).get(id));
    return { verdict: found ? "present" : "absent" };
  } catch (error) {
    // A missing folder is reported as a TypeError.
    if (!(error instanceof Database.SqliteError || error instanceof TypeError)) throw error;
    return unknown(`${file} cannot be read (${error.message})`);
  } finally {
    database?.close();
  }
}

/** Looks for a session in OpenCode's databases, of which there is one for each release channel. */
export async function hasSession({ id, home, transcriptPath }: Conversation): Promise<Presence> {
  if (transcriptPath) return findInDatabase(transcriptPath, id);
  const names = await readdir(home).catch(systemErrorCode);
  if (typeof names === "string") return unknown(`${home} cannot be read (${names})`);
  const files = names.filter((name) => /^opencode(-.+)?\.db$/.test(name));
  if (files.length === 0) return unknown(`${home} holds no database`);
  const results = await Promise.all(files.map((name) => findInDatabase(join(home, name), id)));
  const first = (wanted: string) => results.find(({ verdict }) => verdict === wanted);
  return first("present") ?? first("unknown") ?? { verdict: "absent" };
}
