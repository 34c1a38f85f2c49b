import { setTimeout as sleep } from "node:timers/promises";
import type { Identity } from "@lifesign/probe";
import type { Target } from "@lifesign/sources";
import type { StopOptions, StopResult } from "@lifesign/supervisor";
import { MonitorError } from "../../core/errors.js";
import type { Parts } from "../../core/parts.js";

const DEFAULT_GRACE_MS = 2_500;
const MAX_GRACE_MS = 86_400_000;
const CONFIRM_LOOKS = 50;
const CONFIRM_EVERY_MS = 100;

/** Stops the target's processes, has its source close the pane or container, and waits until that is gone. */
export async function stopTarget(
  parts: Parts<"supervisor" | "sources" | "until">,
  target: Target,
  options: StopOptions,
): Promise<StopResult> {
  const { graceMs = DEFAULT_GRACE_MS } = options;
  if (!Number.isInteger(graceMs) || graceMs < 0 || graceMs > MAX_GRACE_MS) {
    throw new MonitorError(
      "INVALID_OPTION",
      `graceMs must be a whole number from 0 to ${MAX_GRACE_MS}, not ${graceMs}.`,
    );
  }
  const signal = parts.until(options.signal);
  const sources = await parts.sources();
  const trees: StopResult[] = [];
  const endProcesses = async (roots: Identity[]) => {
    trees.push(...(await Promise.all(roots.map((root) => parts.supervisor.stopProcess(root, { graceMs, signal })))));
  };
  const failure = await sources.stop(target, { graceMs, signal, endProcesses });
  const unconfirmed = trees.find(({ verdict }) => verdict !== "stopped");
  if (unconfirmed) return unconfirmed;
  for (let looks = 1; ; looks++) {
    const [{ verdict, detail } = { verdict: "unknown", detail: "" }] = await sources.look([target], { signal });
    if (verdict === "absent" || verdict === "exited") return { verdict: "stopped" };
    if (failure) return failure;
    if (looks === CONFIRM_LOOKS) return { verdict: "unknown", detail: `after the request to stop, ${detail}` };
    await sleep(CONFIRM_EVERY_MS, undefined, { signal });
  }
}
