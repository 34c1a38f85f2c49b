import { type Log, LogError } from "@lifesign/logs";

/** The counts that a record keeps of its log. The size on disk is slow to measure, so it is 0 unless `final`. */
export function logFacts(log: Log, final: boolean): { droppedBytes: number; diskBytes: number } | undefined {
  try {
    const stats = log.stats();
    return { droppedBytes: stats.droppedBytes, diskBytes: final ? stats.diskBytes : 0 };
  } catch (error) {
    // The count then reads as not known, and reading the log reports why.
    if (error instanceof LogError) return undefined;
    throw error;
  }
}
