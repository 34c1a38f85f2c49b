import type { SessionRecord } from "@lifesign/store";
import { healthChecker } from "../backends/job/health.js";
import { assessOne } from "../core/assess.js";
import { detailIfReadable } from "../core/details.js";
import type { AssessParts, Parts } from "../core/parts.js";
import type { ReadyOptions } from "../core/policy.js";
import { toSession } from "../core/session-view.js";
import { nextPoll } from "../core/wait.js";
import { NotReadyError } from "./ready.js";

const CHECKS = ["port", "http", "log", "cmd"] as const;

/**
 * Throws unless the checks that a caller gave pass on the session that `ifNotRunning` found in place of their job.
 * The time allowed counts from that session's start, so one that has run for long is checked only once.
 */
export async function requireHolderReady(
  parts: AssessParts & Parts<"supervisor" | "until">,
  holder: SessionRecord,
  ready: ReadyOptions & { timeoutMs: number },
  otherProject: string | undefined,
): Promise<void> {
  const own = detailIfReadable(holder, "policy")?.ready;
  // `awaitReady` waits for the holder's own checks.
  if (CHECKS.every((check) => ready[check] === undefined || ready[check] === own?.[check])) return;
  const check = healthChecker(parts, ready);
  const signal = parts.until(undefined);
  for (;;) {
    const seen = await assessOne(parts, holder.id);
    const { startedAt, createdAt, ending, keeper } = seen.record;
    const result = await check(seen, signal);
    if (result.refusal) throw result.refusal;
    if (result.verdict === "passed" && !ending) return;
    const checkable = keeper !== null && !ending;
    if (!checkable || Date.now() >= (startedAt ?? createdAt) + ready.timeoutMs) {
      const where = otherProject ? ` in another project, ${otherProject}` : "";
      const notLocal = ending ? "it has ended" : "it is not a job that runs on this machine";
      const why =
        checkable && result.verdict !== "passed" ? result.detail : startedAt === null ? "it has not started" : notLocal;
      const advice = otherProject ? "To run one for each project, use --per-project." : "Stop it, or use another name.";
      const held = `Nothing was started: session ${holder.id} has the name "${holder.name}"${where}.`;
      throw new NotReadyError(
        `${held} The checks that were given do not pass on it: ${why}. ${advice}`,
        toSession(seen),
        [],
      );
    }
    await nextPoll(signal);
  }
}
