import { type Log, LogError } from "@lifesign/logs";

/** What a record keeps of its log. The size takes longer to measure, so only a `final` one has it. */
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
