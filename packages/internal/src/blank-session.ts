/** What the store fills in for a new session, and what a record needs to be whole before it is stored. */
export const BLANK_FIELDS = {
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
  droppedBytes: null,
  logBytes: 0,
} as const;
