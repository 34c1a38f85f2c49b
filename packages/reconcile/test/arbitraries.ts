import fc from "fast-check";
import { restartPolicy } from "./worlds.js";

const maybe = (arbitrary) => fc.option(arbitrary, { freq: 2 });
const absentOr = (arbitrary) => fc.option(arbitrary, { freq: 3, nil: undefined });
const fields = (model) => fc.record(model, { noNullPrototype: true });
const time = fc.nat(10_000);
const signal = fc.constantFrom("SIGTERM", "SIGKILL", "SIGHUP");
const identity = fc.constant({ host: "h", boot: "b", pidNamespace: "n", pid: 42, start: "7" });

export const alive = fields({ verdict: fc.constant("alive"), paused: fc.boolean(), verified: fc.boolean() });
export const unknown = fc.constant({ verdict: "unknown", detail: "it is in another PID namespace" });
export const gone = fields({
  verdict: fc.constant("gone"),
  proof: fc.constantFrom("no-such-process", "zombie", "pid-reused", "rebooted"),
});
const liveness = fc.oneof(alive, unknown, { arbitrary: gone, weight: 4 });

const exit = fc.oneof(
  fields({ code: fc.constantFrom(0, 1, 137, 255), signal: fc.constant(null) }),
  fields({ code: fc.constant(null), signal: maybe(signal) }),
);

const report = fields({
  process: maybe(identity),
  startedAt: maybe(time),
  startError: fc.oneof(
    { arbitrary: fc.constant(null), weight: 4 },
    fields({ step: fc.constantFrom("record", "cwd", "exec"), cause: fc.constant("ENOENT") }),
  ),
  stop: maybe(fields({ cause: fc.constantFrom("request", "timeout", "leftovers", "keeper-signal") })),
  exit: maybe(exit),
  endedAt: maybe(time),
  oomKills: maybe(fc.nat(1)),
  outputHeldOpen: fc.boolean(),
});

const someProcesses = fc.constantFrom([], [], [], [43]);

export const job = fields({
  report: fc.option(report, { freq: 3 }),
  noReport: fields({
    cause: fc.constantFrom("not-written", "folder-missing", "damaged", "unreadable"),
    detail: fc.constant("its report cannot be had"),
  }),
  keeper: liveness,
  process: fc.option(liveness),
  tree: fc.oneof(fc.constant(null), unknown, {
    arbitrary: fields({ verdict: fc.constant("listed"), members: someProcesses, doubtful: someProcesses }),
    weight: 6,
  }),
  stopRequested: fc.boolean(),
  shell: absentOr(fc.boolean()),
  signalsSent: absentOr(fc.array(signal, { maxLength: 2 })),
}).map((job) => (job.report ? { ...job, noReport: null } : job));

const detail = fc.constant("Nomad says so");

const queue = fields({
  name: maybe(fc.constant("builds")),
  paused: fc.constantFrom(false, false, true, "unknown"),
  after: fc.array(fields({ id: fc.constant("a1"), outcome: fc.constantFrom(null, "succeeded", "failed", "removed") }), {
    maxLength: 2,
  }),
  notBefore: maybe(time),
  awaitsChange: absentOr(fc.boolean()),
  scheduled: absentOr(fc.boolean()),
  restart: absentOr(fc.constant({ count: 1, max: 3 })),
  attended: fc.boolean(),
  forNomad: absentOr(fc.boolean()),
});

const nomadSighting = fc.oneof(
  fields({
    verdict: fc.constant("present"),
    state: fc.constantFrom("queued", "starting", "running", "stopping"),
    detail,
  }),
  fields({ verdict: fc.constantFrom("absent", "unknown"), detail }),
  fields({
    verdict: fc.constant("ended"),
    ran: fc.boolean(),
    exit: maybe(exit),
    endedAt: maybe(time),
    stop: fc.constantFrom(null, "request", "nomad"),
    timeout: absentOr(fc.constantFrom("reached", "unproven")),
    signalSent: absentOr(fc.boolean()),
    oomKilled: fc.boolean(),
    detail,
  }),
);

const nomadFacts = fields({
  node: maybe(fc.constant("one")),
  awaitedSince: absentOr(fc.integer({ min: -100_000, max: 0 })),
  next: absentOr(fields({ type: fc.constantFrom("restart", "launch"), dueAt: absentOr(time) })),
  gaveUp: absentOr(fc.boolean()),
});

const nomad = fc.tuple(nomadSighting, nomadFacts).map((parts) => Object.assign({}, ...parts));
const stop = absentOr(fc.constantFrom("under-way", "confirmed"));
const restart = absentOr(restartPolicy);

/** Any evidence of the right shape, even if it contradicts itself. `worlds.ts` gives only evidence that can occur. */
export const evidence = fc.oneof(
  { arbitrary: fields({ now: time, job, restart }), weight: 3 },
  fields({ now: time, job: absentOr(job), queue, stop, restart }),
  fields({ now: time, nomad, restart }),
  fields({ now: time, process: absentOr(liveness), stop }),
);

export const state = fc.constantFrom(null, "queued", "starting", "running", "paused", "stopping", "ended", "unknown");

export const liveRecord = fields({
  startedAt: maybe(time),
  process: maybe(identity),
  state,
  ending: fc.constant(null),
});

export const ending = fields({
  outcome: fc.constantFrom("succeeded", "failed", "killed", "stopped", "timed-out", "not-started", "closed", "lost"),
  exitCode: maybe(fc.nat(255)),
  signal: maybe(signal),
  endedAt: maybe(time),
  noticedAt: time,
  reason: fc.constant("It was seen to end."),
});

const code = maybe(fc.constantFrom(0, 1, 137));
const flag = absentOr(fc.boolean());

const sighting = fc.oneof(
  fields({ verdict: fc.constant("present"), state: absentOr(fc.constantFrom("starting", "paused")) }),
  fields({ verdict: fc.constantFrom("absent", "unknown") }),
  fc
    .tuple(exit, maybe(time))
    .map(([{ code, signal }, endedAt]) => ({ verdict: "exited", exitCode: code, signal, endedAt })),
);

const sourceFacts = fields({
  detail: fc.constant("the session is as it is"),
  awaitedSince: absentOr(fc.integer({ min: -100_000, max: 0 })),
  status: absentOr(
    fields({ word: fc.constant("executed"), exitCode: code, endedAt: maybe(time), orderly: flag, provisional: flag }),
  ),
  stopRequested: flag,
  oomKilled: flag,
});

export const watched = fields({
  now: time,
  source: fc.tuple(sighting, sourceFacts).map((parts) => Object.assign({}, ...parts)),
  footer: fc.oneof(fc.constant(undefined), fields({ exitCode: fc.constantFrom(0, 2), endedAt: time })),
  stop: fc.constantFrom(undefined, undefined, "under-way", "confirmed"),
});
