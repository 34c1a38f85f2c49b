import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { openMonitor } from "@lifesign/monitor";
import { killProcess, until, World } from "@lifesign/testkit";
import { expect, onTestFinished, test } from "vitest";

// `npm run test:queue` runs this with 500 jobs.
const JOBS = Number(process.env.QUEUE_JOBS ?? 40);
const LIMIT = 4;
const KILL_EVERY = 14;
const ROUNDS = Math.ceil(JOBS / 8);

function linesOf(world, name) {
  const path = join(world.folder, name);
  return existsSync(path) ? readFileSync(path, "utf8").trim().split("\n") : [];
}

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

  const ledger = () => linesOf(world, "ledger");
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

test("each time of a schedule is run or recorded exactly once, across repeated daemon kills", {
  timeout: 60_000 + ROUNDS * 10_000,
}, async () => {
  const world = new World();
  const monitor = openMonitor({ home: world.home });
  onTestFinished(() => monitor.close());
  const command = ["sh", "-c", "echo + >> ledger; sleep 0.02; echo - >> ledger"];
  await monitor.run({ command, cwd: world.folder, env: world.env, name: "tick", cron: "* * * * * *" });

  for (let round = 0; round < ROUNDS; round++) {
    const { pid } = await world.json("daemon", "start");
    // In turn: as a start is due, once a run has begun, and as its end is being stored.
    const goal = 2 * Math.ceil(linesOf(world, "ledger").length / 2) + (round % 3);
    await until("the moment", () => (round % 3 ? linesOf(world, "ledger").length >= goal : Date.now() % 1_000 < 40));
    await killProcess(pid);
  }
  await until("the last run to end", async () => (await monitor.get("tick")).state === "queued");
  await monitor.stop("tick");

  const { sessions } = await monitor.list({ all: true });
  const runs = sessions.filter(({ outcome }) => outcome === "succeeded");
  expect(runs.length).toBeGreaterThanOrEqual(ROUNDS / 2);
  expect(linesOf(world, "ledger")).toEqual(runs.flatMap(() => ["+", "-"]));
  const seconds = sessions.flatMap(({ schedule, reason }) => {
    const length = Number(/^(\d+) runs/.exec(reason)?.[1] ?? 1);
    return Array.from({ length }, (_, n) => Date.parse(schedule.dueAt) / 1_000 + n);
  });
  expect(seconds.toSorted()).toEqual(seconds.map((_, n) => Math.min(...seconds) + n));
});

test("each change to a watched file is exactly one restart, across repeated daemon kills", {
  timeout: 60_000 + ROUNDS * 10_000,
}, async () => {
  const world = new World();
  const monitor = openMonitor({ home: world.home });
  onTestFinished(() => monitor.close());
  const save = (n) => writeFileSync(join(world.folder, "word"), `${n}\n`);
  const hasSeen = (n) => linesOf(world, "seen").includes(String(n));
  save(0);
  // It is slow to stop, so that the daemon can be killed meanwhile.
  const command = ["sh", "-c", "trap 'echo x >> stops; sleep 0.1; exit' TERM; cat word >> seen; sleep 600 & wait"];
  await monitor.run({ command, cwd: world.folder, env: world.env, name: "web", watch: ["word"] });
  await until("the first run", () => hasSeen(0));

  let { pid } = await world.json("daemon", "start");
  for (let n = 1; n <= ROUNDS; n++) {
    save(n);
    // In turn: during the stop, once the next attempt has begun, and before the change has been acted on.
    if (n % 3 === 1) await until("the stop", () => linesOf(world, "stops").length === n);
    if (n % 3 === 2) await until("the restart", () => hasSeen(n));
    await killProcess(pid);
    ({ pid } = await world.json("daemon", "start"));
    await until("the restart", () => hasSeen(n));
  }
  await monitor.stop("web");
  expect(linesOf(world, "seen")).toEqual(Array.from({ length: ROUNDS + 1 }, (_, n) => String(n)));
  expect((await monitor.list({ all: true })).sessions).toHaveLength(ROUNDS + 1);
});

test("each crash of an instance is exactly one restart of that instance, across repeated daemon kills", {
  timeout: 60_000 + ROUNDS * 10_000,
}, async () => {
  const world = new World();
  const monitor = openMonitor({ home: world.home });
  onTestFinished(() => monitor.close());
  const file = `
    [services.api]
    command = "echo $PORT >> starts.$LIFESIGN_INSTANCE; echo up; exec sleep 600"
    instances = 3
    port = "auto"
    readyLog = "up"
    restart = "always"
    restartDelay = "1ms"
    maxRestarts = 1000`;
  writeFileSync(join(world.folder, "lifesign.toml"), file);
  const { results } = await world.json("up");
  const starts = () => [1, 2, 3].map((number) => linesOf(world, `starts.${number}`));
  const instances = () => Promise.all(results.map(({ service }) => monitor.get(service)));

  // The delay doubles with each crash in a row, so more rounds would only add waiting.
  const rounds = Math.min(ROUNDS, 10);
  let { pid } = await world.json("daemon", "start");
  for (let round = 1; round <= rounds; round++) {
    await Promise.all((await instances()).map((instance) => killProcess(instance.pid)));
    // In turn: before any restart, and once one or two have begun.
    await until("the moment", () => starts().filter(({ length }) => length > round).length >= round % 3);
    await killProcess(pid);
    ({ pid } = await world.json("daemon", "start"));
    await until("the restarts", () => starts().every(({ length }) => length > round));
    await until("all to run", async () => (await instances()).every(({ state }) => state === "running"));
  }
  await world.ok("down");
  const ports = results.map(({ session }) => String(session.port));
  expect(new Set(ports).size).toBe(3);
  expect(starts()).toEqual(ports.map((port) => Array(rounds + 1).fill(port)));
});
