import type { IconName } from "./icon.js";

export interface Appearance {
  icon: IconName;
  tone: "live" | "attention" | "fresh" | "bad" | "unsure" | "quiet";
}

const APPEARANCES: Record<string, Appearance> = {
  queued: { icon: "clock", tone: "quiet" },
  starting: { icon: "clock", tone: "attention" },
  running: { icon: "play", tone: "live" },
  paused: { icon: "pause", tone: "attention" },
  stopping: { icon: "clock", tone: "attention" },
  healthy: { icon: "check", tone: "live" },
  unhealthy: { icon: "alert", tone: "bad" },
  working: { icon: "pulse", tone: "live" },
  waiting: { icon: "alert", tone: "attention" },
  done: { icon: "flag", tone: "fresh" },
  idle: { icon: "ring", tone: "quiet" },
  succeeded: { icon: "check", tone: "quiet" },
  stopped: { icon: "over", tone: "quiet" },
  closed: { icon: "over", tone: "quiet" },
  failed: { icon: "failure", tone: "bad" },
  killed: { icon: "failure", tone: "bad" },
  "timed-out": { icon: "clock", tone: "bad" },
  "not-started": { icon: "failure", tone: "bad" },
};

/** The shape and colour of a state, an activity or an outcome. `unknown` and `lost` get the question mark. */
export function appearanceOf(word: string): Appearance {
  return APPEARANCES[word] ?? { icon: "question", tone: "unsure" };
}
