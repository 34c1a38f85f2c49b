/** Entry N takes the format from N to N + 1. A released entry never changes. */
export const MIGRATIONS: readonly string[] = [
  `
  CREATE TABLE sessions (
    seq INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    revision INTEGER NOT NULL,
    kind TEXT NOT NULL,
    name TEXT,
    alias TEXT,
    key TEXT,
    project TEXT,
    owner TEXT,
    created_at REAL NOT NULL,
    noticed_at REAL,
    ended_at REAL,
    log_bytes INTEGER NOT NULL,
    body TEXT NOT NULL
  ) STRICT;
  CREATE INDEX sessions_by_created ON sessions (created_at);
  CREATE INDEX sessions_by_noticed ON sessions (noticed_at);
  CREATE INDEX sessions_by_ended ON sessions (ended_at, seq, log_bytes) WHERE ended_at IS NOT NULL;
  CREATE INDEX sessions_by_name ON sessions (name, created_at) WHERE name IS NOT NULL;
  CREATE INDEX sessions_by_live_name ON sessions (name) WHERE name IS NOT NULL AND noticed_at IS NULL;
  CREATE INDEX sessions_by_alias ON sessions (alias, created_at) WHERE alias IS NOT NULL;
  CREATE INDEX sessions_by_key ON sessions (key, created_at) WHERE key IS NOT NULL;
  CREATE UNIQUE INDEX sessions_by_held_key ON sessions (key) WHERE key IS NOT NULL AND noticed_at IS NULL;

  CREATE TABLE revisions (highest_removed INTEGER NOT NULL) STRICT;
  INSERT INTO revisions VALUES (0);

  CREATE TABLE activities (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    session_id TEXT NOT NULL REFERENCES sessions (id) ON DELETE CASCADE,
    process TEXT NOT NULL,
    label TEXT,
    started_at REAL NOT NULL
  ) STRICT;
  CREATE INDEX activities_by_session ON activities (session_id);

  CREATE TABLE events (
    cursor INTEGER PRIMARY KEY AUTOINCREMENT,
    session_id TEXT NOT NULL,
    at REAL NOT NULL,
    type TEXT NOT NULL,
    data TEXT NOT NULL
  ) STRICT;
  CREATE INDEX events_by_session ON events (session_id);
  CREATE INDEX events_of_removal ON events (at) WHERE type = 'removed';
  `,
];
