import { ApiError, type Queue, type RowList, type Session } from "@lifesign/client";
import type { Load } from "./use-polled.js";

/** All that is live or recent, whatever the page's filters. `warnings` has the daemon's own problems too. */
export interface Overview extends RowList {
  queues: Queue[];
}

export const loadOverview: Load<Overview> = async (client, signal) => {
  const problemsOfQueues: string[] = [];
  // A damaged file of queue settings must not take the whole list away.
  const withoutQueues = (error: unknown) => {
    if (!(error instanceof ApiError)) throw error;
    problemsOfQueues.push(`The queues could not be listed. ${error.message}`);
    return { queues: [] };
  };
  const [list, { problems }, { queues }] = await Promise.all([
    client.rows({}, { signal }),
    client.health({ signal }),
    client.queues({ signal }).catch(withoutQueues),
  ]);
  return { ...list, queues, warnings: [...new Set([...problems, ...list.warnings, ...problemsOfQueues])] };
};

/** The rows' sessions and their earlier attempts, each once. */
export function everySession(rows: RowList["rows"]): Session[] {
  const sessions = [...rows, ...rows.flatMap(({ attempts }) => attempts)];
  return [...new Map(sessions.map((session) => [session.id, session])).values()];
}
