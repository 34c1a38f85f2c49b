import { MonitorError } from "../../core/errors.js";
import { refuseUnknownOptions } from "../../core/known-options.js";
import type { SelfTestOptions, SelfTestReport } from "./types.js";

const MAX_TIMEOUT_MS = 3_600_000;

/** Tries the keeper's and the probe's promises on this machine, with real jobs in a scratch folder. */
export async function selfTest(options: SelfTestOptions = {}): Promise<SelfTestReport> {
  refuseUnknownOptions("selfTest", options, ["keeper", "keeperDirectory", "probe", "signal", "timeoutMs"]);
  const { timeoutMs = 1 } = options;
  if (!Number.isInteger(timeoutMs) || timeoutMs < 1 || timeoutMs > MAX_TIMEOUT_MS)
    throw new MonitorError("INVALID_OPTION", "The self-test's timeout must be from 1 ms to 1 hour.");
  return (await import("./run.js")).runSelfTest(options);
}
