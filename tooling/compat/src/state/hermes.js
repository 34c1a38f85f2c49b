import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import Database from "@lifesign/sqlite";
import { hermesStoreOf } from "./places.js";

/**
 * Gives a user a store of Hermes with one session, which is open unless it has an end.
 * @param {string} user @param {{ ended?: boolean }} session
 */
export function writeHermesStore(user, { ended = false } = {}) {
  const path = hermesStoreOf(user);
  mkdirSync(dirname(path), { recursive: true });
  const database = new Database(path);
  database.exec("CREATE TABLE IF NOT EXISTS sessions (id TEXT PRIMARY KEY, title TEXT, ended_at REAL)");
  database.prepare("REPLACE INTO sessions VALUES ('chat-1', 'Plan the sale', ?)").run(ended ? Date.now() / 1000 : null);
  database.close();
}
