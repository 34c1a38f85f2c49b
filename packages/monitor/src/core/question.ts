import type { Assessment } from "./judge.js";

/** A short text that changes whenever the session begins to wait anew, or asks something else. Null unless it waits. */
export function askingTokenOf({ record, verdict, evidence: { question } }: Assessment): string | null {
  if (verdict.activity !== "waiting") return null;
  // Few sessions wait, and loading this module would slow every listing.
  const { createHash } = process.getBuiltinModule("node:crypto");
  const identity = JSON.stringify([record.id, verdict.activitySince, question?.id, question?.text]);
  return createHash("sha256").update(identity).digest("hex").slice(0, 16);
}
