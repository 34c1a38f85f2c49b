import { type JobEvidence, type KeeperReport, stopCauseOf } from "../evidence.js";
import { describeStopCause } from "../stop-cause.js";
import type { Result } from "./rule.js";

type Exit = NonNullable<KeeperReport["exit"]>;

function judge({ code, signal }: Exit, report: KeeperReport, job: JobEvidence): Pick<Result, "outcome" | "reason"> {
  const how = signal ? `was ended by ${signal}` : `exited with code ${code}`;
  const cause = report.stop?.cause;
  if (cause === "request") {
    const why = describeStopCause(stopCauseOf(job));
    return { outcome: "stopped", reason: `It was stopped ${why}, and the command ${how}` };
  }
  if (cause === "timeout")
    return { outcome: "timed-out", reason: `It was stopped at its timeout, and the command ${how}` };
  if (signal && job.signalsSent?.includes(signal)) {
    return { outcome: "stopped", reason: `It was ended by ${signal}, which lifesign had been asked to send` };
  }
  const outcome = signal ? "killed" : code === 0 ? "succeeded" : "failed";
  if (cause === "keeper-signal") {
    return {
      outcome,
      reason: `Its keeper got a termination signal from outside and passed it on, and the command ${how}`,
    };
  }
  if (signal === "SIGKILL" && report.oomKills) {
    return { outcome, reason: `It ${how}, possibly for lack of memory: its cgroup counted an OOM kill while it ran` };
  }
  if (signal) return { outcome, reason: `It ${how}, which lifesign did not send` };
  return { outcome, reason: job.shell ? `Its shell ${how}, the status of the last command that it ran` : `It ${how}` };
}

/** The result of a job whose keeper saw the command exit. */
export function resultOf(exit: Exit, report: KeeperReport, job: JobEvidence): Result {
  const { outcome, reason } = judge(exit, report, job);
  const clauses = [
    reason,
    report.endedAt === null && "its keeper died before the rest of its processes, so the log may be incomplete",
    report.endedAt !== null && report.stop?.cause === "leftovers" && "the processes that it left behind were stopped",
    report.outputHeldOpen && "a process outside its known tree still held its output open",
  ];
  const sentence = `${clauses.filter(Boolean).join("; ")}.`;
  return { outcome, exitCode: exit.code, signal: exit.signal, endedAt: report.endedAt, reason: sentence };
}
