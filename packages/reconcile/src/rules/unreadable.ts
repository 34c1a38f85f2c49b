import type { Evidence } from "../evidence.js";
import { cannotTell, type Rule } from "./rule.js";

/** A clause, if the record has details that bear on the verdict and that could not be read. */
export function describeUnreadable({ unreadable }: Evidence): string | undefined {
  if (!unreadable?.length) return undefined;
  return `part of its record (${unreadable.join(", ")}) is damaged or needs a newer lifesign`;
}

/** A keeper's evidence stands by itself. Any other session depends on its record to say where to look. */
export const recordUnreadable: Rule = {
  name: "record-unreadable",
  apply(_record, evidence) {
    const problem = describeUnreadable(evidence);
    return problem ? cannotTell(problem) : undefined;
  },
};
