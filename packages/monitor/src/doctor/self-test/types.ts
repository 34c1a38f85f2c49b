import type { Probe } from "@lifesign/probe";
import type { KeeperOptions } from "@lifesign/supervisor";
import type { Check } from "../../core/diagnosis.js";

export interface SelfTestOptions extends KeeperOptions {
  probe?: Probe;
  /** When to give up. The checks run side by side, so this bounds the whole test. By default 30 s. */
  timeoutMs?: number;
  /** Ends the test early. Its jobs are stopped and its folder is removed before the promise rejects. */
  signal?: AbortSignal;
}

/** What a bug report needs. A check is a `problem` if a promise was broken, and a `warning` if it could not be tried. */
export interface SelfTestReport {
  /** `keeper` is null if none runs here. */
  system: { platform: string; release: string; arch: string; node: string; keeper: "native" | "portable" | null };
  checks: (Check & { durationMs: number })[];
}
