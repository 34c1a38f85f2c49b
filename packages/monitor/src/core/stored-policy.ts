// A job's policy is stored as JSON in one of its labels, and copied from there into its record.

/** The first release drops any other key, and would then run the job without that policy. */
const VERSION_1_KEYS = ["ready", "restart", "queue", "after", "notBefore", "maxMemoryBytes", "tags"];

/**
 * The labels that hold a policy. One that needs version 2 is put out of the first release's reach in two ways. Its
 * `notBefore` is wrapped in an object, so that release cannot read the policy and leaves a queued job alone. And
 * `labelsVersion` raises the version of the job's own files, so that release cannot start it again from those.
 */
export function policyLabels(policy: { notBefore?: number }): Record<string, string> {
  const keys = Object.entries(policy).flatMap(([key, value]) => (value === undefined ? [] : key));
  if (keys.every((key) => VERSION_1_KEYS.includes(key))) return { policy: JSON.stringify(policy) };
  return { policy: JSON.stringify({ ...policy, notBefore: { at: policy.notBefore } }), labelsVersion: "2" };
}

/** A stored policy of either version, in the form that the monitor uses. It is not checked yet. */
export function unwrapPolicy(stored: { notBefore?: unknown }): object {
  const { notBefore } = stored;
  if (typeof notBefore !== "object" || notBefore === null) return stored;
  return { ...stored, notBefore: (notBefore as { at?: unknown }).at };
}
