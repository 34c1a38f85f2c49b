/** The fields that tie the runs of a job together. A session from `@lifesign/monitor` or `@lifesign/client` fits. */
export interface RunFields {
  id: string;
  state: string;
  key: string | null;
  restartOf: string | null;
  restartedAs?: string | null;
  openFailure?: boolean;
  tags: Record<string, string> | null;
}

/**
 * Each run that no later one has replaced, with the ended runs that it stands for. An open failure stands for itself.
 * `sessions` are in the order of a listing: live ones first, then the newest. Both keys and values keep that order.
 */
export function earlierRuns<Run extends RunFields>(sessions: readonly Run[]): Map<Run, Run[]> {
  const byId = new Map(sessions.map((run) => [run.id, run]));
  const byPredecessor = new Map(sessions.map((run) => [run.restartOf, run]));
  // `up` starts a service anew without a restart, so its runs share only their key.
  const firstWithKey = new Map(sessions.toReversed().map((run) => [run.key, run]));
  const successorOf = ({ id, state, openFailure, restartedAs, key, tags }: Run) => {
    if (state !== "ended" || openFailure) return undefined;
    return byPredecessor.get(id) ?? byId.get(restartedAs ?? "") ?? (tags?.service ? firstWithKey.get(key) : undefined);
  };

  const latestOf = new Map<Run, Run>();
  for (const run of sessions) {
    const chain = new Set<Run>();
    let latest = run;
    for (let next: Run | undefined = run; next && !chain.has(next); next = latestOf.get(next) ?? successorOf(next)) {
      chain.add(next);
      latest = next;
    }
    for (const link of chain) latestOf.set(link, latest);
  }
  const earlier = new Map(sessions.filter((run) => latestOf.get(run) === run).map((run) => [run, [] as Run[]]));
  for (const run of sessions) if (!earlier.has(run)) earlier.get(latestOf.get(run) ?? run)?.push(run);
  return earlier;
}

/** Leaves out each ended run that a later one has replaced, so that a job that keeps restarting takes one row. */
export function latestRuns<Run extends RunFields>(sessions: readonly Run[]): Run[] {
  return [...earlierRuns(sessions).keys()];
}
