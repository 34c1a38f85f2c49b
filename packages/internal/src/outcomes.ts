/** Every way in which a session can end. */
export const OUTCOMES = [
  "succeeded",
  "failed",
  "killed",
  "stopped",
  "timed-out",
  "not-started",
  "closed",
  "lost",
] as const;
