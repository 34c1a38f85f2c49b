import assert from "node:assert/strict";
import type { Dice } from "./dice.js";
import type { Job } from "./job.js";
import { until } from "./kernel.js";

type Action = (job: Job, dice: Dice) => Promise<unknown>;

async function setPaused(job: Job, paused: boolean): Promise<void> {
  if (job.paused === paused) return;
  job.truth.is("running", "paused");
  job.leader.signal(paused ? "SIGSTOP" : "SIGCONT");
  await until("the pause to change", () => job.leader.state === (paused ? "T" : "S"));
  job.paused = paused;
  job.truth.is(paused ? "paused" : "running");
}

async function pauseKeeper({ keeper }: Job): Promise<void> {
  keeper.signal("SIGSTOP");
  await until("the keeper to pause", () => keeper.state === "T" || !keeper.state);
}

/** What can happen to a job and leave it alive. */
export const DISTURBANCES: Record<string, Action> = {
  "pause or resume": (job) => setPaused(job, !job.paused),
  async "kill the keeper"(job) {
    // The hangup of its terminal would resume a paused job.
    if (job.shape.options.tty) await setPaused(job, false);
    job.keeper.signal("SIGKILL");
    await until("the keeper to die", () => !job.keeper.state);
    job.orphaned = true;
  },
  async "pause the keeper"(job) {
    await pauseKeeper(job);
    await job.look();
    job.keeper.signal("SIGCONT");
  },
  async "hang up on the keeper"(job) {
    job.keeper.signal("SIGHUP");
  },
  "try to remove": (job) => assert.rejects(job.stage.monitor.remove(job.id, { force: true }), { code: "STILL_LIVE" }),
};

/** Ends the command from outside. With no keeper to stop what it leaves behind, the job lives on in that. */
async function endLeader(job: Job, dice: Dice, result: string, end: () => unknown): Promise<void> {
  const lingers = job.orphaned && job.truth.processes.length > 1;
  const unwatched = !job.orphaned && dice.oneIn(4);
  if (unwatched) await pauseKeeper(job);
  if (lingers) job.truth.is("running", "paused");
  else job.willEnd(result);
  await end();
  await until("the command to end", () => !job.leader.state);
  job.paused = false;
  if (lingers) job.truth.is("running");
  else if (unwatched) job.truth.is("stopping");
  else if (job.orphaned) job.truth.is("ended", "unknown");
  await job.look();
  if (lingers || unwatched) job.willEnd(result);
  if (lingers) await job.stop();
  if (unwatched) job.keeper.signal("SIGCONT");
}

const whenStopped = (job: Job) => job.shape.whenStopped ?? "";

export const ENDINGS: Record<string, Action> = {
  async exit(job, dice) {
    await setPaused(job, false);
    await endLeader(job, dice, job.shape.whenToldToExit ?? "", () => job.leader.signal("SIGUSR1"));
  },
  "kill from outside": (job, dice) => endLeader(job, dice, "killed SIGKILL", () => job.leader.signal("SIGKILL")),
  "kill through lifesign": (job, dice) =>
    endLeader(job, dice, "stopped SIGKILL", () => job.stage.monitor.signal(job.id, "KILL")),
  async stop(job, dice) {
    if (dice.oneIn(4)) await pauseKeeper(job);
    job.willEnd(whenStopped(job));
    await job.stop();
  },
  "stop twice at once"(job) {
    job.willEnd(whenStopped(job));
    return Promise.all([job.stop(), job.stop()]);
  },
  "stop and kill at once"(job) {
    job.willEnd(whenStopped(job), "stopped SIGKILL", "killed SIGKILL");
    const stopped = job.stop();
    setImmediate(() => job.leader.signal("SIGKILL"));
    return stopped;
  },
  "stop and kill the keeper at once"(job, dice) {
    const results = job.orphaned ? ["lost"] : [whenStopped(job), "lost"];
    job.orphaned = true;
    job.truth.results = results;
    job.truth.is("running", "paused", "stopping", "unknown", "ended");
    setTimeout(() => job.keeper.signal("SIGKILL"), dice.below(8));
    return job.stop();
  },
};
