import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { openMonitor } from "@lifesign/monitor";
import { killProcess, until, World } from "@lifesign/testkit";
import { expect, onTestFinished, test } from "vitest";

// `npm run test:queue` runs this with 500 jobs.
const JOBS = Number(process.env.QUEUE_JOBS ?? 40);
const LIMIT = 4;
const KILL_EVERY = 14;

test("queued jobs run exactly once each, within their limit, across repeated daemon kills", {
  timeout: 60_000 + JOBS * 1_000,
}, async () => {
  const world = new World();
  const monitor = openMonitor({ home: world.home });
  onTestFinished(() => monitor.close());
  await monitor.setQueue("q", { limit: LIMIT });
  for (let n = 0; n < JOBS; n++) {
    const command = ["sh", "-c", `echo +${n} >> ledger; sleep 0.02; echo -${n} >> ledger`];
    await monitor.run({ command, cwd: world.folder, env: world.env, queue: "q" });
  }

  const ledger = () =>
    existsSync(join(world.folder, "ledger"))
      ? readFileSync(join(world.folder, "ledger"), "utf8").trim().split("\n")
      : [];
  const begun = () => ledger().filter((entry) => entry.startsWith("+"));
  let kills = 0;
  while (begun().length < JOBS) {
    const goal = Math.min(JOBS, begun().length + 1 + ((kills * 5) % KILL_EVERY));
    const { pid } = await world.json("daemon", "start");
    await until("more jobs to begin", () => begun().length >= goal);
    // A start is the likeliest thing to be under way when a job has just begun.
    await killProcess(pid);
    kills++;
  }
  await until("the last jobs to end", async () => (await monitor.queues())[0].running === 0);

  expect(kills).toBeGreaterThan(JOBS / (2 * KILL_EVERY));
  expect(begun().toSorted()).toEqual(Array.from({ length: JOBS }, (_, n) => `+${n}`).toSorted());
  let running = 0;
  const peak = Math.max(...ledger().map((entry) => (running += entry.startsWith("+") ? 1 : -1)));
  expect(peak).toBeLessThanOrEqual(LIMIT);
  const { sessions } = await monitor.list({ all: true });
  expect(sessions.map(({ outcome }) => outcome)).toEqual(Array(JOBS).fill("succeeded"));
});
