import type { JobEvidence } from "../evidence.js";
import type { Stored } from "../record.js";
import { resultOf } from "./result.js";
import { cannotTell, endedUnseen, type Finding, neverRan, PROOFS, type Rule } from "./rule.js";
import { describeUnrestored } from "./unrestored.js";

const rule = (name: string, apply: (job: JobEvidence, record: Stored) => Finding | undefined): Rule => ({
  name,
  apply: (record, { job }) => job && apply(job, record),
});

const START_STEPS = {
  record: "Its start could not be recorded",
  cwd: "Its working folder could not be entered",
  exec: "Its program could not be started",
};

const STOP_CAUSES = {
  request: "A stop was requested",
  timeout: "It has reached its timeout",
  leftovers: "The command has exited and left processes behind",
  "keeper-signal": "Its keeper got a termination signal from outside",
};

const startFailed = rule("start-failed", ({ report }) => {
  if (!report?.startError || report.endedAt === null) return undefined;
  return endedUnseen(
    "not-started",
    `${START_STEPS[report.startError.step]}: ${report.startError.cause}.`,
    report.endedAt,
  );
});

const exitRecorded = rule("exit-recorded", (job) => {
  const { report } = job;
  return report?.exit && report.endedAt !== null
    ? { state: "ended", ...resultOf(report.exit, report, job) }
    : undefined;
});

const keeperAlive = rule("keeper-alive", ({ keeper, report, noReport, process, confined }, record) => {
  if (keeper.verdict !== "alive") return undefined;
  const caveats = [
    keeper.paused && "its keeper is paused, so its output waits",
    !keeper.verified && "only the keeper's PID could be checked",
    noReport && noReport.cause !== "not-written" && noReport.detail,
    describeUnrestored(report),
    confined && "it may end with the app that started it, whose Job Object lets nothing out",
  ].filter(Boolean);
  const found = (state: "starting" | "running" | "paused" | "stopping", reason: string): Finding => ({
    state,
    reason: `${[reason, ...caveats].join("; ")}.`,
  });

  if (report?.stop) return found("stopping", `${STOP_CAUSES[report.stop.cause]}, and its keeper is stopping the tree`);
  if (report?.exit) return found("running", "The command has exited, but processes that it started are alive");
  if ((report?.startedAt ?? record.startedAt) === null)
    return found("starting", "Its keeper has not yet confirmed the start");
  if (process?.verdict === "gone")
    return found("stopping", "The command has exited, and its keeper has yet to record how");
  if (process?.verdict !== "alive")
    return found("running", "Its keeper is alive, though its process cannot be seen from here");
  return process.paused
    ? found("paused", "Its process is suspended by a signal")
    : found("running", "Its process and its keeper are alive");
});

const aliveWithoutKeeper = rule("alive-without-keeper", ({ keeper, process, tree }) => {
  const loss =
    keeper.verdict === "gone"
      ? "its keeper has died, so output is no longer captured and no exit result will be seen"
      : "its keeper cannot be seen, so output may no longer be captured";
  if (process?.verdict === "alive") {
    const found = process.verified ? "Its process is" : "A process with its PID is";
    return process.paused
      ? { state: "paused", reason: `${found} suspended by a signal, and ${loss}.` }
      : { state: "running", reason: `${found} alive, but ${loss}.` };
  }
  if (tree?.verdict !== "listed" || tree.members.length === 0) return undefined;
  return { state: "running", reason: `Processes that it started are alive, but ${loss}.` };
});

/** Every rule after this one ends the job, so whatever falls short of proof must stop here. */
const notProvedGone = rule("not-proved-gone", ({ keeper, process, tree, noReport }) => {
  for (const answer of [keeper, process, tree]) if (answer?.verdict === "unknown") return cannotTell(answer.detail);
  if (noReport?.cause === "unreadable") return cannotTell(noReport.detail);
  if (tree?.verdict !== "listed") return cannotTell("its keeper is gone, and its processes were not looked for");
  return tree.doubtful.length > 0
    ? cannotTell("its keeper is gone, and live processes may or may not be its own")
    : undefined;
});

const exitSeenBeforeKeeperDied = rule("exit-seen-before-keeper-died", (job) =>
  job.report?.exit ? { state: "ended", ...resultOf(job.report.exit, job.report, job) } : undefined,
);

const neverStarted = rule("never-started", (job, record) =>
  neverRan(record, job) ? endedUnseen("not-started", "The start was interrupted before the command ran.") : undefined,
);

const goneWithoutResult = rule("gone-without-result", ({ keeper, process, report, noReport, stopRequested }) => {
  const proof = [process, keeper].find((answer) => answer?.verdict === "gone");
  const gone =
    proof?.verdict === "gone" && (process || proof.proof === "rebooted")
      ? PROOFS[proof.proof]
      : "No process of it is left";
  const asked = stopRequested || report?.stop?.cause === "request" ? " after a stop was requested" : "";
  const why = noReport && noReport.cause !== "not-written" ? noReport.detail : "its keeper died first";
  return endedUnseen("lost", `${gone}${asked}, and no exit result is known: ${why}.`);
});

export const JOB_RULES: readonly Rule[] = [
  startFailed,
  exitRecorded,
  keeperAlive,
  aliveWithoutKeeper,
  notProvedGone,
  exitSeenBeforeKeeperDied,
  neverStarted,
  goneWithoutResult,
];
