// Jobs of which the daemon makes one attempt after another: by a restart policy, or on a schedule.
import assert from "node:assert/strict";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { RunOptions, Session } from "@lifesign/monitor";
import type { Dice } from "./dice.js";
import type { Stage } from "./job.js";
import { HANG_MS, now, readOr } from "./kernel.js";

const RESTARTS = 2;
const SCHEDULED_RUNS = 2;

/** Plays one series to its end. Each attempt signs one ledger with its id, which shows any that ran twice or unrecorded. */
export async function playSeries({ monitor, model, ledger }: Stage, name: string, dice: Dice): Promise<void> {
  const isScheduled = dice.oneIn(4);
  const code = dice.pick([1, 7, 137]);
  const policy: Partial<RunOptions> = isScheduled
    ? { cron: "* * * * * *", catchUp: dice.oneIn(2) }
    : { restart: { policy: "on-failure", max: RESTARTS, delayMs: 1 } };
  // A schedule ends with a stop, which may meet a run at any point, and its runs may be skipped or missed.
  const others = isScheduled ? ["stopped", "stopped SIGTERM", `stopped ${code}`, "not-started"] : [];
  model.addSeries(name, [`failed ${code}`, ...others]);
  model.count(isScheduled ? "schedules" : "restart policies");

  const signatures = () => readOr(join(ledger, name), "").split("\n").slice(0, -1);
  async function attemptsOnce(what: string, holds: (attempts: Session[]) => boolean): Promise<Session[]> {
    for (const deadline = now() + HANG_MS; now() < deadline; await sleep(50)) {
      const from = now();
      const { sessions } = await monitor.list({ all: true, owner: name });
      model.judge({ from, to: now(), sessions });
      const live = sessions.filter(({ state }) => state !== "ended");
      assert(live.length <= 1, `${live.length} of its attempts live at once.`);
      if (holds(sessions)) return sessions;
    }
    throw new Error(`Timed out waiting for ${what}.`);
  }

  const command = ["/bin/sh", "-c", `echo $LIFESIGN_JOB >> "$0"; exit ${code}`, join(ledger, name)];
  await monitor.run({ ...policy, command, name, owner: name, cwd: "/", env: { PATH: process.env.PATH } });
  if (isScheduled) {
    await attemptsOnce("its runs", () => signatures().length >= SCHEDULED_RUNS);
    assert.equal((await monitor.stop(name)).verdict, "stopped");
  }
  const attempts = await attemptsOnce("its last attempt", (all) => all.every(({ state }) => state === "ended"));

  const ran = signatures();
  const idsOf = (...outcomes: string[]) =>
    attempts.filter(({ outcome }) => outcomes.includes(outcome ?? "")).map(({ id }) => id);
  assert.equal(new Set(ran).size, ran.length, "An attempt ran twice.");
  assert.deepEqual(
    idsOf("failed").filter((id) => !ran.includes(id)),
    [],
    "An attempt failed without running.",
  );
  assert.deepEqual(
    ran.filter((id) => !idsOf("failed", "stopped").includes(id)),
    [],
    "A run has no result.",
  );
  if (!isScheduled) assert.equal(attempts.length, RESTARTS + 1, "It has the wrong number of attempts.");
  const dueTimes = attempts.flatMap(({ id, schedule }) => (schedule && ran.includes(id) ? schedule.dueAt : []));
  assert.equal(new Set(dueTimes).size, dueTimes.length, "One time of its schedule ran twice.");
  for (const { outcome } of attempts) for (const what of ["jobs", `outcome ${outcome}`]) model.count(what);
  await monitor.prune({ owner: name });
}
