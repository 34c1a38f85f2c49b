import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { isAlive, until } from "@lifesign/testkit";
import { expect, test } from "vitest";
import { FOREVER, setUp } from "./fixtures.js";

const isStopped = (pid) => /\) T/.test(readFileSync(`/proc/${pid}/stat`, "utf8"));

test("a monitor that keeps evidence says what a fresh one says, at its first look after each fault", async (context) => {
  context.skip(process.platform !== "linux", "only Linux keeps evidence");
  const { world, monitor, open, start } = setUp();
  const jobs = [];
  for (let count = 0; count < 16; count++) jobs.push(await start(FOREVER));
  const stubborn = await start("trap '' TERM; touch trapped; while :; do sleep 0.1; done", { graceMs: 600_000 });
  const flood = "until [ -e go ]; do sleep 0.05; done; head -c 3000000 /dev/zero; exec sleep 600";
  const chatty = await start(flood, { maxLogBytes: 1_000_000 });
  await until("the trap", () => existsSync(join(world.folder, "trapped")));

  const descriptors = () => readdirSync("/proc/self/fd").length;
  const [fresh, before] = [open({ readOnly: true }), descriptors()];
  const keeping = open({ listsOften: true, readOnly: true });
  async function after(fault, { id }) {
    for (let look = 0; look < 3; look++) await keeping.list();
    await fault();
    const seen = (await keeping.list()).sessions.find((session) => session.id === id);
    expect(seen).toEqual(await fresh.get(id));
    return seen;
  }
  const signal = (pid, name, hasEffect) => () => process.kill(pid, name) && until(name, () => hasEffect(pid));
  const isGone = (pid) => !isAlive(pid);

  expect(await after(signal(jobs[0].pid, "SIGSTOP", isStopped), jobs[0])).toMatchObject({ state: "paused" });
  expect(descriptors()).toBeGreaterThan(before + 30);
  const runs = (pid) => !isStopped(pid);
  expect(await after(signal(jobs[0].pid, "SIGCONT", runs), jobs[0])).toMatchObject({ state: "running" });
  expect((await after(signal(jobs[1].keeperPid, "SIGSTOP", isStopped), jobs[1])).reason).toContain("keeper is paused");
  expect((await after(signal(jobs[2].keeperPid, "SIGKILL", isGone), jobs[2])).reason).toContain("keeper has died");
  const kill = () => process.kill(jobs[3].pid, "SIGKILL") && monitor.wait(jobs[3].id);
  expect(await after(kill, jobs[3])).toMatchObject({ outcome: "killed" });
  const erase = () => rmSync(join(world.home, "jobs", jobs[4].id), { recursive: true });
  expect((await after(erase, jobs[4])).reason).toContain("missing");

  const hasRecordedStop = () => fresh.get(stubborn.id).then(({ state }) => state === "stopping");
  expect(await after(signal(stubborn.keeperPid, "SIGTERM", hasRecordedStop), stubborn)).toMatchObject({
    state: "stopping",
  });
  for (let look = 0; look < 3; look++) await keeping.list();
  writeFileSync(join(world.folder, "go"), "");
  await until("output to be dropped", async () => (await fresh.get(chatty.id)).droppedBytes > 0);
  expect((await keeping.list()).sessions.find(({ id }) => id === chatty.id).droppedBytes).toBeGreaterThan(0);

  keeping.close();
  expect(descriptors()).toBeLessThan(before + 10);
});
