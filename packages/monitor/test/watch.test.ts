import { once } from "node:events";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { createProbe } from "@lifesign/probe";
import { openStore } from "@lifesign/store";
import { killProcess, startProcess, until } from "@lifesign/testkit";
import { expect, onTestFinished, test } from "vitest";
import { openMonitor } from "../src/index.js";
import { FOREVER, setUp } from "./fixtures.js";

const NEVER = 3_600_000;

/** A watch on a monitor of its own. Reading the history assesses nothing, so only the watch can add to it. */
async function watching(home, options, probe) {
  const watcher = openMonitor({ home, probe });
  onTestFinished(() => watcher.close());
  const watch = await watcher.watch(options);
  const recorded = (id, data) =>
    until(`${JSON.stringify(data)} in the history`, () =>
      watcher
        .events({ sessionId: id })
        .some((event) => Object.entries(data).every(([key, value]) => event.data[key] === value)),
    );
  return { watch, watcher, recorded };
}

test("file events alone show a job's end, and only that job is looked at", async () => {
  const { world, start } = setUp();
  const quiet = await start(FOREVER);
  const real = createProbe();
  const asked = [];
  const checkAll = (identities) => {
    asked.push(...identities.map(({ pid }) => pid));
    return real.checkAll(identities);
  };
  const probe = new Proxy(real, { get: (target, key) => (key === "checkAll" ? checkAll : target[key]) });
  const { recorded } = await watching(world.home, { pollMs: NEVER, scanMs: NEVER }, probe);
  asked.length = 0;
  const later = await start(FOREVER);
  await killProcess(later.pid);
  await recorded(later.id, { outcome: "killed" });
  expect(asked).toContain(later.keeperPid);
  expect(asked).not.toContain(quiet.keeperPid);
});

test("what gives no file event is polled, and jobs are too while events are read", async () => {
  const { world, monitor, start } = setUp();
  const { pid } = startProcess("sleep", ["300"]);
  const [tracked, job] = [await monitor.track({ pid }), await start("exec sleep 300")];
  const { watch, watcher, recorded } = await watching(world.home, { pollMs: 50, scanMs: NEVER });
  await killProcess(pid);
  await recorded(tracked.id, { outcome: "lost" });

  const reader = watch.events({ after: watcher.latestCursor() })[Symbol.asyncIterator]();
  process.kill(job.pid, "SIGSTOP");
  expect((await reader.next()).value).toMatchObject([{ sessionId: job.id, data: { state: "paused" } }]);
  const next = reader.next();
  watcher.close();
  expect((await next).done).toBe(true);
});

test("a source that hangs does not hold up the end of a job, and its own answer is recorded when it comes", async () => {
  const { world, start } = setUp();
  let answer = Promise.resolve({ verdict: "present", detail: "it is there" });
  let asked = 0;
  const look = async () => {
    asked++;
    return [await answer];
  };
  const watcher = openMonitor({ home: world.home, sources: [{ name: "slow", look }] });
  onTestFinished(() => watcher.close());
  const tracked = await watcher.track({ source: "slow", target: "x" });
  await watcher.watch({ pollMs: 50, scanMs: NEVER });
  const ended = (id) => watcher.events({ sessionId: id }).some(({ type }) => type === "ended");

  let release = (sighting) => sighting;
  answer = new Promise((resolve) => {
    release = resolve;
  });
  const before = asked;
  await until("the source to be asked", () => asked > before);
  const job = await start("exec sleep 300");
  await killProcess(job.pid);
  await until("the job's end in the history", () => ended(job.id));
  expect(asked).toBe(before + 1);
  release({ verdict: "absent", detail: "it is gone" });
  await until("the source's answer in the history", () => ended(tracked.id));
});

test("the scan finds a job that died with its keeper", async () => {
  const { world, start } = setUp();
  const job = await start("exec sleep 300");
  const { recorded } = await watching(world.home, { pollMs: 50, scanMs: 200 });
  for (const pid of [job.keeperPid, job.pid]) await killProcess(pid);
  await recorded(job.id, { outcome: "lost" });
});

test("a locked store is a problem until it is free, and the end is recorded then", async () => {
  const { world, start } = setUp();
  const job = await start("exec sleep 300");
  const { watch, recorded } = await watching(world.home, { pollMs: 50 });
  const script = `import { openStore } from "${import.meta.resolve("@lifesign/store")}"; import { writeSync } from "node:fs";
    openStore(process.argv[1]).transaction(() => { writeSync(1, "held"); Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0); });`;
  const holder = startProcess(
    process.execPath,
    ["--input-type=module", "-e", script, join(world.home, "lifesign.db")],
    { stdio: "pipe" },
  );
  await once(holder.stdout, "data");
  await killProcess(job.pid);
  await until("the problem", () => watch.problems.join().includes("is locked"));
  await killProcess(holder.pid);
  await recorded(job.id, { outcome: "killed" });
  await until("the problem to clear", () => watch.problems.length === 0);
});

/** Deletes the database under a watch that knows a running job. Only the watch can bring the job's record back. */
async function deleteDatabaseUnderWatch(thenAtOnce) {
  const { world, monitor, start } = setUp();
  const job = await start("exec sleep 300");
  monitor.close();
  const { watcher, recorded } = await watching(world.home, { pollMs: 50 });
  const database = join(world.home, "lifesign.db");
  for (const suffix of ["", "-wal", "-shm"]) rmSync(`${database}${suffix}`, { force: true });
  const store = openStore(database);
  onTestFinished(() => store.close());
  expect([store.sessions.get(job.id), watcher.events({ sessionId: job.id })]).toEqual([undefined, []]);
  thenAtOnce?.(store);
  await until("the job's record to return", () => store.sessions.get(job.id));
  await killProcess(job.pid);
  await recorded(job.id, { outcome: "killed" });
}

test("a deleted database does not make a running job disappear", () => deleteDatabaseUnderWatch());

test("a running job also returns if another session reaches the new database first", () =>
  deleteDatabaseUnderWatch((store) => store.sessions.create({ kind: "tracked" })));
