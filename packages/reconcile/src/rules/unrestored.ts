import type { KeeperReport } from "../evidence.js";

function describeCondition(key: string): string {
  if (key.startsWith("limit.")) return `the ${key.slice("limit.".length)} limit`;
  return key === "nice" ? "the niceness" : `the ${key}`;
}

/** A clause on the conditions that a job's command had to do without. Undefined if it has them all. */
export function describeUnrestored(report: KeeperReport | null): string | undefined {
  const names = report?.unrestored?.map(describeCondition) ?? [];
  return names.length > 0 ? `${names.join(" and ")} that it was run with could not be restored` : undefined;
}
