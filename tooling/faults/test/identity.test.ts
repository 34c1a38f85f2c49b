import { execFileSync } from "node:child_process";
import { isAlive, killProcess, needs, until } from "@lifesign/testkit";
import { beforeEach, describe, expect, test } from "vitest";
import { AS_NOBODY, giveToNobody, inside, OWN_PIDS, openNamespaces } from "./fixtures/namespaces.js";
import { compilePreload, wrapKeeper } from "./fixtures/preloads.js";
import { HOLD, KEEPERS, Scene } from "./fixtures/scene.js";

const NEW_BOOT = "cat /proc/sys/kernel/random/uuid > boot; mount --bind boot /proc/sys/kernel/random/boot_id";

beforeEach((context) => needs(context, "namespaces", "nsenter", "setpriv"));

test.for([
  ["the same user", []],
  ["another user", AS_NOBODY],
])("strangers who get the PIDs of a job and its keeper are not signalled: %s", async ([, user]) => {
  const scene = new Scene();
  const { prefix, sh } = await openNamespaces(scene, "", ...OWN_PIDS);
  const job = await scene.jsonUnder(prefix, "run", "sleep", "900");
  // Highest first, or the shell that makes the second stranger would take its PID.
  const pids = [job.pid, job.keeperPid];
  // The keeper dies first, or it could see the job end and exit by itself.
  sh(
    `kill -KILL ${pids.toReversed().join(" ")}; while [ -e /proc/${pids[0]} ] || [ -e /proc/${pids[1]} ]; do sleep 0.02; done`,
  );
  for (const pid of pids) {
    const stranger = `echo ${pid - 1} > /proc/sys/kernel/ns_last_pid; setsid sleep 900 > /dev/null 2>&1 & echo $!`;
    expect(sh(stranger)).toBe(String(pid));
  }
  if (user.length > 0) giveToNobody(scene);

  const { verdict, session } = await scene.jsonUnder([...prefix, ...user], "stop", job.id);
  expect([verdict, session.outcome]).toEqual(["stopped", "lost"]);
  expect(session.reason).toContain("PID now belongs to another process");
  for (const pid of pids) expect(sh(`cat /proc/${pid}/stat`)).toMatch(/\(sleep\) S /);
});

test("after a reboot a job is lost, and a process with its very PID and start time is not signalled", async () => {
  const scene = new Scene();
  const job = await scene.start(`${HOLD}; exit 7`);
  const { session } = await scene.jsonUnder(inside(NEW_BOOT), "stop", job.id);
  expect(session).toMatchObject({ outcome: "lost", exitCode: null, reason: expect.stringContaining("restarted") });
  await scene.release();
  await until("its keeper to finish", () => !isAlive(job.keeperPid));
  expect(JSON.parse(scene.read(`state/jobs/${job.id}/exit.json`))).toMatchObject({ stop: null, exit: { code: 7 } });
});

test("another host cannot tell, changes nothing, and takes the real result when it arrives", async () => {
  const scene = new Scene();
  const job = await scene.start(`${HOLD}; exit 7`);
  scene.close();
  // A copy stands for the share as another kernel sees it: the same files, and a FIFO of its own.
  execFileSync("cp", ["-a", scene.home, scene.path("share")]);
  const setup = `${NEW_BOOT}; echo elsewhere > /proc/sys/kernel/hostname; mount --bind share state`;
  const prefix = inside(setup, "--uts");
  const stored = () => execFileSync("cksum", [scene.path("share/lifesign.db")], { encoding: "utf8" });
  const before = stored();

  const { code, stdout } = await scene.cli(["stop", job.id, "--json"], { prefix });
  expect(code).toBe(3);
  expect(JSON.parse(stdout).session).toMatchObject({
    state: "unknown",
    reason: expect.stringContaining("another host"),
  });
  expect(await scene.jsonUnder(prefix, "prune")).toMatchObject({ removed: [] });
  expect(stored()).toBe(before);

  await scene.release();
  await until("its keeper to finish", () => !isAlive(job.keeperPid));
  execFileSync("cp", [`${scene.home}/jobs/${job.id}/exit.json`, scene.path(`share/jobs/${job.id}`)]);
  expect(await scene.jsonUnder(prefix, "show", job.id)).toMatchObject({ outcome: "failed", exitCode: 7 });
});

test("a job that this user may not signal is running, and a stop names it as a survivor", async () => {
  const scene = new Scene();
  const job = await scene.start(HOLD);
  await killProcess(job.keeperPid);
  scene.close();
  giveToNobody(scene);
  const { code, stdout } = await scene.cli(["stop", job.id, "--json"], { prefix: AS_NOBODY });
  expect({ code, ...JSON.parse(stdout) }).toMatchObject({
    code: 1,
    survivors: [{ pid: job.pid, denied: true }],
    session: { state: "running" },
  });
});

describe.for(KEEPERS)("with the %s keeper", (keeper) => {
  test("a stepped clock neither ends a job nor times it out", async (context) => {
    needs(context, "cc", "bash");
    const scene = new Scene(keeper);
    const env = { LD_PRELOAD: compilePreload("clock"), CLOCK_STEP: scene.path("step") };
    Object.assign(scene.options, wrapKeeper(keeper, env));
    const job = await scene.start(`${HOLD}; exit 7`, { timeoutMs: 3_600_000 });
    for (const seconds of [400 * 86_400, -400 * 86_400]) {
      scene.write("step", String(seconds));
      process.kill(job.keeperPid, "SIGCHLD"); // Wakes it to look at its clock.
      const { state, evidence } = JSON.parse((await scene.cli(["show", job.id, "--json"], { env })).stdout);
      expect(Math.abs(Date.parse(evidence[0].at) - Date.now())).toBeGreaterThan(86_400_000);
      expect(state).toBe("running");
    }
    await scene.release();
    const { outcome, exitCode, startedAt, endedAt } = await scene.monitor.wait(job.id);
    expect([outcome, exitCode]).toEqual(["failed", 7]);
    expect(endedAt < startedAt, "the keeper's own clock was stepped").toBe(true);
  });
});
