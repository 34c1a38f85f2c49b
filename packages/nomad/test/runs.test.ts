import { expect, test } from "vitest";
import { allocationOf, event, jobOf, standIn, stubOf } from "./stand-in.js";

const exited = (code) => [event("Received"), event("Started"), event("Terminated", { exit_code: String(code) })];

function attemptOf(job, n, fields = {}) {
  const RescheduleTracker = n > 1 ? { Events: [{ PrevAllocID: `attempt-${n - 1}` }] } : null;
  const own = { ID: `attempt-${n}`, CreateIndex: 10 * n, ModifyIndex: 10 * n + 2, RescheduleTracker };
  return allocationOf(job, exited(n), { State: "dead", ClientStatus: "failed", ...own, ...fields });
}

const evaluationOf = ({ id }, fields) => ({
  JobID: `lifesign-${id}`,
  Status: "complete",
  TriggeredBy: "alloc-failure",
  ModifyIndex: 1,
  ...fields,
});

/** The sighting of each run, from the first to the one that nothing follows. */
async function runsOf(nomad, job) {
  const [seen] = await nomad.look([job], { fresh: true });
  return [seen, ...(seen.next ? await runsOf(nomad, { ...job, position: seen.next.position }) : [])];
}

test("a failed attempt has not ended until Nomad has decided what follows it", async () => {
  const { nomad, change } = await standIn();
  const job = jobOf(1, { restarts: true });
  change({ jobs: [stubOf(job, { Status: "pending" })], allocations: [attemptOf(job, 1)] });
  for (const evaluation of [{ Status: "pending" }, { ModifyIndex: 11 }]) {
    change({ evaluations: [evaluationOf(job, evaluation)] });
    expect(await runsOf(nomad, job)).toMatchObject([{ verdict: "present", state: "stopping" }]);
  }
  const delayed = { Status: "pending", TriggeredBy: "alloc-reschedule", WaitUntil: "2099-01-01T00:00:00Z" };
  change({ evaluations: [evaluationOf(job, delayed)] });
  expect(await runsOf(nomad, job)).toMatchObject([{ exit: { code: 1 } }, { state: "queued", allocationId: null }]);
  change({ jobs: [stubOf(job, { Status: "pending", Stop: true })] });
  expect((await runsOf(nomad, job))[1]).toMatchObject({ verdict: "ended", ran: false, stop: "request" });
});

test("no attempt follows a success, whatever evaluation is left over", async () => {
  const { nomad, change } = await standIn();
  const job = jobOf(1, { restarts: true });
  const evaluations = [evaluationOf(job, { Status: "blocked", TriggeredBy: "max-plan-attempts" })];
  const allocations = [allocationOf(job, exited(0), { State: "dead", ClientStatus: "complete" })];
  change({ jobs: [stubOf(job, { Status: "pending" })], evaluations, allocations });
  expect(await runsOf(nomad, job)).toMatchObject([{ exit: { code: 0 }, gaveUp: false }]);
});

test("attempts that Nomad has collected are absent, and no later one is taken for them", async () => {
  const { nomad, change } = await standIn();
  const job = jobOf(1, { restarts: true });
  change({ jobs: [stubOf(job, { Status: "dead" })], allocations: [1, 4].map((n) => attemptOf(job, n)) });
  expect(await runsOf(nomad, job)).toMatchObject([
    { exit: { code: 1 } },
    { verdict: "absent" },
    { exit: { code: 4 }, gaveUp: true },
  ]);
});

test("a launch that was seen and then collected is absent, also once its schedule is gone", async () => {
  const { nomad, change } = await standIn();
  const job = jobOf(1, { scheduled: true });
  const launch = (n) => ({ id: `${job.id}/periodic-${n}` });
  const schedule = stubOf(job, { JobSummary: { Children: { Running: 1 } } });
  change({ jobs: [schedule, stubOf(launch(1), { CreateIndex: 10 })], allocations: [allocationOf(launch(1))] });
  const [{ position }] = await nomad.look([job]);
  change({ jobs: [stubOf(launch(2), { CreateIndex: 20 })], allocations: [attemptOf(launch(2), 2)] });
  expect(await runsOf(nomad, { ...job, position })).toMatchObject([
    { verdict: "absent", next: { type: "launch", dueAt: 2000 } },
    { exit: { code: 2 } },
  ]);
});

test.for([
  [200, "armed\nfired\n", { verdict: "ended", timeout: "reached" }],
  [200, "armed\n", { verdict: "ended", timeout: undefined }],
  [404, "Unknown allocation", { verdict: "ended", timeout: "unproven" }],
  [500, "no path to node", { verdict: "unknown", timeout: undefined }],
])("an exit after the timeout is judged by the node's note: %s %j", async ([status, text, wanted]) => {
  const { nomad, state, change } = await standIn();
  const job = jobOf(1, { timeoutMs: 1000 });
  const events = exited(0).with(0, { ...event("Received"), Time: 1e15 });
  change({ jobs: [stubOf(job)], allocations: [allocationOf(job, events, { State: "dead" })] });
  state.intercept = (response, { pathname }) => pathname.includes("/fs/cat/") && response.writeHead(status).end(text);
  const [{ verdict, timeout }] = await nomad.look([job]);
  expect({ verdict, timeout }).toEqual(wanted);
});
