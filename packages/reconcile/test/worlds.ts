// A model of what really happens to a job, and of the evidence that each observer would get of it. The tests compare a
// verdict with the facts of the model, which know nothing of the rules.
import fc from "fast-check";
import { START_UP_GRACE_MS } from "../src/index.js";

export const NOW = 1_000_000;
const [STARTED_AT, ENDED_AT] = [NOW - 5_000, NOW - 1_000];
const IDENTITY = { host: "h", boot: "b", pidNamespace: "n", pid: 42, start: "7" };
const UNSEEN = { verdict: "unknown", detail: "it is in another PID namespace" };

const fields = (model) => fc.record(model, { noNullPrototype: true });
const absentOr = (arbitrary) => fc.option(arbitrary, { freq: 2, nil: undefined });
const usually = (value, ...others) =>
  fc.oneof({ arbitrary: fc.constant(value), weight: 4 }, fc.constantFrom(...others));

const exit = fc.constantFrom(
  { code: 0, signal: null },
  { code: 1, signal: null },
  { code: 137, signal: null },
  { code: null, signal: "SIGTERM" },
  { code: null, signal: "SIGKILL" },
);

export const EMPTY_REPORT = {
  process: null,
  startedAt: null,
  startError: null,
  stop: null,
  exit: null,
  endedAt: null,
  oomKills: null,
  outputHeldOpen: false,
};

function beginStop(job, cause) {
  if (!job.keeperLives || !job.report?.startedAt || !job.commandLives || job.report.stop) return;
  job.cutShortBy = cause;
  job.report.stop = { cause };
}

/** The keeper does the next thing that docs/keeper.md says it does, if there is one. */
function advanceKeeper(job) {
  const { report } = job;
  if (!job.keeperLives) return;
  if (!report) job.report = { ...EMPTY_REPORT };
  else if (report.endedAt) job.keeperLives = false;
  else if (!job.ran && job.programIsMissing)
    Object.assign(report, { startError: { step: "exec", cause: "ENOENT" }, endedAt: ENDED_AT });
  else if (!job.ran) job.ran = job.commandLives = true;
  else if (!report.startedAt) Object.assign(report, { process: IDENTITY, startedAt: STARTED_AT });
  else if (job.commandLives) return;
  else if (!report.exit) report.exit = job.exit;
  else if (!job.childLives) report.endedAt = ENDED_AT;
}

const EVENTS = {
  "the keeper goes on": advanceKeeper,
  "the command starts a child": (job) => (job.childLives ||= job.commandLives),
  "the command exits": (job) => (job.commandLives = false),
  "the child exits": (job) => (job.childLives = false),
  "a person asks for a stop": (job) => {
    job.stopAsked ||= job.commandLives;
    beginStop(job, "request");
  },
  "the timeout is reached": (job) => beginStop(job, "timeout"),
  "the keeper gets SIGTERM": (job) => beginStop(job, "keeper-signal"),
  "the keeper is killed": (job) => (job.keeperLives = false),
  "a reader stores the start": (job) => (job.startIsStored ||= Boolean(job.report?.startedAt)),
  "the machine restarts": (job) =>
    Object.assign(job, { keeperLives: false, commandLives: false, childLives: false, rebooted: true }),
  "a power cut takes the report": (job) => {
    EVENTS["the machine restarts"](job);
    job.report = null;
  },
};

const event = fc.oneof(
  { arbitrary: fc.constant("the keeper goes on"), weight: 4 },
  { arbitrary: fc.constant("the command exits"), weight: 1 },
  { arbitrary: fc.constantFrom(...Object.keys(EVENTS)), weight: 4 },
);

const observer = fields({
  seesKeeper: usually(true, false),
  seesCommand: usually(true, false),
  tree: usually("clear", "hidden", "unattributed", "with a stranger"),
  files: usually("intact", "folder-missing", "damaged", "unreadable"),
  proof: fc.constantFrom("no-such-process", "zombie", "pid-reused"),
});

function treeSeen(job, { tree, seesCommand }) {
  if (tree === "hidden") return UNSEEN;
  const own = [job.commandLives && IDENTITY.pid, job.childLives && 43].filter(Boolean);
  if (tree === "unattributed" || !seesCommand) return { verdict: "listed", members: [], doubtful: own };
  return { verdict: "listed", members: own, doubtful: tree === "with a stranger" ? [99] : [] };
}

function observeJob(job, view) {
  const gone = { verdict: "gone", proof: job.rebooted ? "rebooted" : view.proof };
  const probe = (lives, sees) => (!sees ? UNSEEN : lives ? { verdict: "alive", paused: false, verified: true } : gone);
  const intact = view.files === "intact";
  const report = intact ? job.report : null;
  const keeper = probe(job.keeperLives, view.seesKeeper);
  const orphaned = keeper.verdict === "gone" && !report?.endedAt;
  const knowsCommand = (report?.process || job.startIsStored) && !report?.exit;
  return {
    report,
    noReport: report ? null : { cause: intact ? "not-written" : view.files, detail: "its report cannot be had" },
    keeper,
    process: knowsCommand ? probe(job.commandLives, view.seesCommand) : null,
    tree: orphaned ? treeSeen(job, view) : null,
    stopRequested: orphaned && job.stopAsked && view.files !== "folder-missing",
  };
}

export const restartPolicy = fields({
  policy: fc.constantFrom("on-failure", "always"),
  max: fc.nat(3),
  count: fc.nat(3),
  delayMs: fc.constantFrom(0, 1_000, 120_000),
});

const recordOf = (startIsStored) => ({
  startedAt: startIsStored ? STARTED_AT : null,
  process: startIsStored ? IDENTITY : null,
  state: null,
  ending: null,
});

/** A job on this machine, at the end of a random history. */
export const localJob = fields({
  history: fc.array(event, { maxLength: 24, size: "max" }),
  exit,
  programIsMissing: usually(false, true),
  view: observer,
  restart: absentOr(restartPolicy),
}).map(({ history, exit, programIsMissing, view, restart }) => {
  const job = { exit, programIsMissing, keeperLives: true, commandLives: false, childLives: false, ran: false };
  Object.assign(job, { report: null, stopAsked: false, cutShortBy: null, startIsStored: false, rebooted: false });
  for (const name of history) EVENTS[name](job);
  const truth = {
    ran: job.ran,
    // A keeper that has recorded its end has nothing left to do but exit.
    isOver: !job.commandLives && !job.childLives && (!job.keeperLives || Boolean(job.report?.endedAt)),
    exit: job.ran && !job.commandLives ? exit : null,
    cutShortBy: job.cutShortBy,
    exitIsOnRecord: Boolean(job.report?.exit),
    // A request that crosses the job's own end, or whose file has been deleted, stops nothing.
    stopStands: job.stopAsked && view.files === "intact" && (job.cutShortBy === "request" || !job.report?.endedAt),
    isInPlainView: view.seesKeeper && view.seesCommand && view.tree === "clear" && view.files === "intact",
  };
  const evidence = { now: NOW, job: observeJob(job, view), restart };
  return { history, truth, record: recordOf(job.startIsStored), evidence };
});

const queueFacts = fields({
  isPaused: usually(false, true),
  settingsAreReadable: usually(true, false),
  needs: fc.array(usually("succeeded", null, "failed", "stopped", "lost", "removed"), { maxLength: 2 }),
  notBefore: fc.constantFrom(null, NOW - 1, NOW, NOW + 1),
  isCalledOff: usually(false, true),
  attended: fc.boolean(),
});

const UNTRIED = {
  history: [],
  truth: { ran: false, isOver: true, exit: null, isUntried: true, isInPlainView: true },
  record: recordOf(false),
  evidence: { now: NOW },
};

/** A job in a queue. Something may already have tried to start it, and got any distance. */
export const queuedJob = fc.tuple(fc.oneof(fc.constant(UNTRIED), localJob), queueFacts).map(([attempt, facts]) => {
  const { isPaused, settingsAreReadable, needs, notBefore, isCalledOff, attended } = facts;
  const queue = {
    name: "builds",
    paused: settingsAreReadable ? isPaused : "unknown",
    after: needs.map((outcome, index) => ({ id: `need${index}`, outcome })),
    notBefore,
    attended,
  };
  const isFree = !isPaused && !isCalledOff && notBefore <= NOW && needs.every((need) => need === "succeeded");
  return {
    ...attempt,
    truth: { ...attempt.truth, isFree, isInPlainView: attempt.truth.isInPlainView && settingsAreReadable },
    evidence: { ...attempt.evidence, queue, stop: isCalledOff ? "confirmed" : undefined },
  };
});

function observeNomad({ stage, exit, cutShortBy, serverAnswers, isCollected, noteIsReadable }, isOver) {
  const detail = "Nomad says so";
  if (!serverAnswers || stage === "on a silent node") return { verdict: "unknown", detail };
  if (stage === "on its way") return { verdict: "absent", awaitedSince: NOW - START_UP_GRACE_MS + 1 };
  if (stage === "never arrived") return { verdict: "absent", awaitedSince: NOW - START_UP_GRACE_MS };
  if (!isOver) return { verdict: "present", state: stage, detail };
  if (isCollected) return { verdict: "absent" };
  const timeout = cutShortBy === "timeout" ? "reached" : undefined;
  return {
    verdict: "ended",
    ran: stage !== "never placed",
    exit: stage === "exited" ? exit : null,
    endedAt: ENDED_AT,
    stop: ["request", "nomad"].includes(cutShortBy) ? cutShortBy : null,
    timeout: noteIsReadable ? timeout : "unproven",
    oomKilled: false,
    detail,
  };
}

const NOMAD_LIVE = ["on its way", "queued", "starting", "running", "stopping", "on a silent node"];
const NOMAD_OVER = ["exited", "never arrived", "never placed", "destroyed with its node"];

/** A job that was sent to Nomad. */
export const nomadJob = fields({
  stage: fc.oneof(fc.constant("exited"), fc.constantFrom(...NOMAD_LIVE, ...NOMAD_OVER)),
  exit,
  cutShortBy: fc.constantFrom(null, null, "request", "timeout", "nomad"),
  serverAnswers: usually(true, false),
  isCollected: usually(false, true),
  noteIsReadable: usually(true, false),
  restart: absentOr(restartPolicy),
}).map((job) => {
  const { stage, exit, cutShortBy, serverAnswers, isCollected, noteIsReadable, restart } = job;
  const isOver = NOMAD_OVER.includes(stage);
  const truth = {
    ran: !["on its way", "queued", "starting", "never arrived", "never placed"].includes(stage),
    isOver,
    exit: stage === "exited" ? exit : null,
    cutShortBy,
    exitIsOnRecord: stage === "exited" && !isCollected,
    isInPlainView: serverAnswers && noteIsReadable && stage !== "on a silent node",
  };
  const evidence = { now: NOW, nomad: { node: "one", ...observeNomad(job, isOver) }, restart };
  return { history: [stage], truth, record: recordOf(false), evidence };
});
