import { exitText } from "@lifesign/format";
import { type JobEvidence, type KeeperReport, stopCauseOf } from "../evidence.js";
import { describeStopCause } from "../stop-cause.js";
import type { Result } from "./rule.js";
import { describeUnrestored } from "./unrestored.js";

type Exit = NonNullable<KeeperReport["exit"]>;

function judge({ code, signal }: Exit, report: KeeperReport, job: JobEvidence): Pick<Result, "outcome" | "reason"> {
  const how = exitText({ code, signal });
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
  if (job.signalSentToCommand) {
    const sent = `lifesign had been asked to send ${job.signalSentToCommand} to its command`;
    return { outcome: "stopped", reason: `Its shell ${how} after ${sent}` };
  }
  const outcome = signal ? "killed" : code === 0 ? "succeeded" : "failed";
  if (cause === "keeper-signal") {
    const reason = `Its keeper got a termination signal from outside and passed it on, and the command ${how}`;
    // A command that shuts down in good order exits with 0, which does not say that its work was done.
    return code === 0 ? { outcome: "killed", reason: `${reason}, so it was cut short` } : { outcome, reason };
  }
  if (signal === "SIGKILL" && report.oomKills) {
    return { outcome, reason: `It ${how}, possibly for lack of memory: its cgroup counted an OOM kill while it ran` };
  }
  if (signal) return { outcome, reason: `It ${how}, which lifesign did not send` };
  return { outcome, reason: job.shell ? `Its shell ${how}, the status of the last command that it ran` : `It ${how}` };
}

/** With `keepChildren`, a launcher's success says nothing of the server that it left, if that was then killed. */
function judgeLeftover(signal: string, job: JobEvidence): Pick<Result, "outcome" | "reason"> {
  const what = `The command exited with code 0, but a process that it left running was ended by ${signal}`;
  return job.signalsSent?.includes(signal)
    ? { outcome: "stopped", reason: `${what}, which lifesign had been asked to send` }
    : { outcome: "killed", reason: `${what}, which lifesign did not send` };
}

/** The result of a job whose keeper saw the command exit. */
export function resultOf(exit: Exit, report: KeeperReport, job: JobEvidence): Result {
  const ofCommand = judge(exit, report, job);
  const leftover = ofCommand.outcome === "succeeded" ? report.leftoverKilled : undefined;
  const { outcome, reason } = leftover ? judgeLeftover(leftover.signal, job) : ofCommand;
  const { code: exitCode, signal } = leftover ? { code: null, signal: leftover.signal } : exit;
  const clauses = [
    reason,
    report.endedAt === null && "its keeper died before the rest of its processes, so the log may be incomplete",
    report.endedAt !== null && report.stop?.cause === "leftovers" && "the processes that it left behind were stopped",
    report.outputHeldOpen && "a process outside its known tree still held its output open",
    describeUnrestored(report),
  ];
  const sentence = `${clauses.filter(Boolean).join("; ")}.`;
  return { outcome, exitCode, signal, endedAt: report.endedAt, reason: sentence };
}
