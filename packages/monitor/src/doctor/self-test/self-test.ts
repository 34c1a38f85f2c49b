import { refuseUnknownOptions } from "../../core/known-options.js";
import type { SelfTestOptions, SelfTestReport } from "./types.js";

/** Tries the keeper's and the probe's promises on this machine, with real jobs in a scratch folder. */
export async function selfTest(options: SelfTestOptions = {}): Promise<SelfTestReport> {
  refuseUnknownOptions("selfTest", options, ["keeper", "keeperDirectory", "probe", "signal"]);
  return (await import("./run.js")).runSelfTest(options);
}
