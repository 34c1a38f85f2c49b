/** The fields that tie the runs of a job together. A session from `@lifesign/monitor` or `@lifesign/client` fits. */
export interface RunFields {
  id: string;
  state: string;
  key: string | null;
  restartOf: string | null;
  openFailure?: boolean;
  tags: Record<string, string> | null;
}

/**
 * Leaves out each ended run that a later one has replaced, so that a job that keeps restarting takes one row.
 * An open failure stays.
 * `sessions` are in the order of a listing: live ones first, then the newest.
 */
export function latestRuns<Run extends RunFields>(sessions: readonly Run[]): Run[] {
  const restarted = new Set(sessions.map(({ restartOf }) => restartOf));
  // `up` starts a service anew without a restart, so its runs share only their key.
  const firstWithKey = new Map(sessions.toReversed().map(({ key, id }) => [key, id]));
  const isReplaced = ({ id, key, tags }: Run) => restarted.has(id) || (tags?.service && firstWithKey.get(key) !== id);
  return sessions.filter((session) => session.state !== "ended" || session.openFailure || !isReplaced(session));
}
