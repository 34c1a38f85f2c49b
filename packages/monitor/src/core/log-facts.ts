import { type Log, LogError } from "@lifesign/logs";

/** The counts that a record keeps of its log. Unless `final`, they come from its counters alone, which is quick. */
export function logFacts(log: Log, final: boolean): { droppedBytes: number; diskBytes: number } | undefined {
  try {
    const stats = log.stats();
    if (final) return { droppedBytes: stats.droppedBytes, diskBytes: stats.diskBytes };
    return { droppedBytes: stats.droppedByCap + stats.droppedByFailure, diskBytes: 0 };
  } catch (error) {
    // The count then reads as not known, and reading the log reports why.
    if (error instanceof LogError) return undefined;
    throw error;
  }
}
