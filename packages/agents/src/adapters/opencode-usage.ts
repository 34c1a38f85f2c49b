import { statSync } from "node:fs";
import { setImmediate as yieldToOthers } from "node:timers/promises";
import Database from "@lifesign/sqlite";
import { agentError } from "../errors.js";
import { fieldsOf, parseLine } from "../json-lines.js";
import { asCount } from "../usage/line-format.js";
import { toModelCall } from "../usage/model-call.js";
import type { ModelCall, UsageBatch } from "../usage/types.js";

/** The tables of messages and of sessions: of OpenCode 1, and of OpenCode 2, which shares its file. */
const TABLES = [
  ["message", "session"],
  ["session_message", "session_v2"],
] as const;
/** Rows are stamped before they are committed, so a read begins this much before the newest stamp of the last one. */
const OVERLAP_MS = 60_000;
const PAGE_ROWS = 2_000;

interface Row {
  rowid: number;
  updatedAt: number;
  sessionId: string;
  data: string | null;
}

type Sessions = Map<string, { parent: string | null; directory: string }>;

function callsIn({ sessionId, updatedAt, data }: Row, sessions: Sessions): ModelCall[] {
  const { time, tokens, model, modelID } = parseLine(data ?? "");
  const { created, completed } = fieldsOf(time);
  const { input, output, reasoning, cache } = fieldsOf(tokens);
  const lineage = new Set([sessionId]);
  for (const id of lineage) lineage.add(sessions.get(id)?.parent ?? id);
  const raw = {
    // A fork copies messages under new ids, and keeps their times.
    id: `${created} ${completed} ${input} ${output}`,
    conversationId: [...lineage].at(-1),
    at: created,
    model: modelID ?? fieldsOf(model).id,
    cwd: sessions.get(sessionId)?.directory,
    aside: lineage.size > 1,
    input,
    output: asCount(output) + asCount(reasoning),
    cacheRead: fieldsOf(cache).read,
    cacheWrite: fieldsOf(cache).write,
  };
  const call = completed ? toModelCall(raw, {}, updatedAt) : undefined;
  return call ? [call] : [];
}

/** Reads the messages in one of OpenCode's databases that have changed. */
export async function* readOpencodeUsage(path: string, saved: string | undefined): AsyncIterable<UsageBatch> {
  const before: { stamp?: string; newest: number } = saved ? JSON.parse(saved) : { newest: 0 };
  const stamp = [statSync(path), statSync(`${path}-wal`, { throwIfNoEntry: false })]
    .map((stats) => (stats?.size ? `${stats.size} ${stats.mtimeMs}` : ""))
    .join();
  if (stamp === before.stamp) return;
  let { newest } = before;
  let database: Database.Database | undefined;
  try {
    database = new Database(path, { readonly: true, fileMustExist: true, timeout: 250 });
    const present = database.prepare("SELECT name FROM sqlite_master").pluck().all();
    for (const [messages, sessionTable] of TABLES.filter((names) => names.every((name) => present.includes(name)))) {
      const listed = database.prepare(`SELECT id, parent_id AS parent, directory FROM ${sessionTable}`).all();
      const sessions: Sessions = new Map(
        (listed as { id: string; parent: string | null; directory: string }[]).map((row) => [row.id, row]),
      );
      const page = database.prepare<[number, number], Row>(`
        SELECT rowid, time_updated AS updatedAt, session_id AS sessionId,
          iif(json_valid(data), json_remove(data, '$.content'), NULL) AS data
        FROM ${messages} WHERE rowid > ? AND time_updated >= ? ORDER BY rowid LIMIT ${PAGE_ROWS}`);
      const since = Math.min(before.newest, Date.now()) - OVERLAP_MS;
      for (let rows = page.all(0, since); rows.length > 0; rows = page.all((rows.at(-1) as Row).rowid, since)) {
        newest = Math.max(newest, ...rows.map(({ updatedAt }) => updatedAt));
        yield { calls: rows.flatMap((row) => callsIn(row, sessions)), position: JSON.stringify(before) };
        await yieldToOthers();
      }
    }
    yield { calls: [], position: JSON.stringify({ stamp, newest }) };
  } catch (cause) {
    if (!(cause instanceof Database.SqliteError)) throw cause;
    throw agentError("STORE_UNREADABLE", `${path} cannot be read (${cause.message})`, undefined, { cause });
  } finally {
    database?.close();
  }
}
