import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { isAlive, killProcess, needs, until } from "@lifesign/testkit";
import { describe, expect, test } from "vitest";
import { fixture } from "./builds.js";
import { LONG_MS, Rig, stateOf, UNMARKED } from "./rig.js";

describe.each(["native", "sanitized"])("the %s keeper", (kind) => {
  test.for(["no mark", "the mark of a live job", "the mark of an ended job", "a mark that is a path"])(
    "stops a daemonised grandchild with %s",
    async (disguise, context) => {
      const rig = new Rig(context, kind);
      const [live, ended] = [await rig.start(["sleep", "600"]), (await rig.run(["true"])).job];
      const id = { "the mark of a live job": live.id, "the mark of an ended job": ended.id }[disguise] ?? "../..";
      const mark = disguise === "no mark" ? "" : `LIFESIGN_JOB=${id}`;
      const daemon = `(setsid ${UNMARKED} ${mark} sh -c '(trap "" TERM; sleep 600 & echo $! > away) &' > /dev/null 2>&1 &)`;
      const job = await rig.start(`${daemon}; exec sleep 600`, { graceMs: 20 });
      const away = await rig.pidIn("away");
      process.kill(job.keeper.pid, "SIGUSR2");
      await rig.end(job);
      expect([away, live.process.pid].filter(isAlive)).toEqual([live.process.pid]);
    },
  );

  test("catches a process that hops from PID to PID and from session to session", async (context) => {
    needs(context, "cc");
    const rig = new Rig(context, kind);
    execFileSync("cc", ["-o", rig.path("hopper"), fixture("hopper.c")]);
    const job = await rig.start(["./hopper"], { keepChildren: true });
    await until("it to hop", async () => (await rig.bytes(job)).length > 0);
    expect(await rig.supervisor.stop(job, { graceMs: 0 })).toEqual({ verdict: "stopped" });
    expect(await rig.end(job)).toMatchObject({ stop: { cause: "request" }, outputHeldOpen: false });
    expect((await rig.bytes(job)).toString()).toBe("hopping\n");
  });

  test("leaves an inner job whose keeper has died, though it inherits the processes", async (context) => {
    const rig = new Rig(context, kind);
    const script = '"$@" > inner.json; echo $$ > ready; exec sleep 600';
    const outer = await rig.start(["sh", "-c", script, "-", ...rig.caller("start", rig.recipe(["sleep", "600"]))]);
    await rig.pidIn("ready");
    const inner = JSON.parse(readFileSync(rig.path("inner.json"), "utf8"));
    await killProcess(inner.keeper.pid);
    expect(rig.supervisor.processes(outer).members.map(({ identity }) => identity.pid)).toEqual([outer.process.pid]);
    expect(await rig.supervisor.stop(outer)).toEqual({ verdict: "stopped" });
    expect(isAlive(inner.process.pid)).toBe(true);
  });

  test("records the peak memory and the CPU time of the tree, orphans included", async (context) => {
    const script = "(dd if=/dev/zero of=/dev/null bs=32M count=2 &)";
    const { usage } = (await new Rig(context, kind).run(script, { keepChildren: true })).report;
    expect(usage.peakMemoryBytes).toBeGreaterThan(32 * 2 ** 20);
    expect(usage.peakMemoryBytes).toBeLessThan(64 * 2 ** 20);
    expect(usage.cpuMs).toBeGreaterThan(0);
  });
});

test("an idle native keeper is never woken: not by a timeout to come, by kept children or by readers", async (context) => {
  const rig = new Rig(context);
  const jobs = [
    await rig.start(["sleep", "600"]),
    await rig.start("exec sleep 600 >&- 2>&-", { timeoutMs: LONG_MS }),
    await rig.start("sleep 600 &", { keepChildren: true }),
  ];
  await rig.reports(jobs[2], "exit");
  const work = () =>
    jobs.map(({ keeper: { pid } }) => ({
      state: stateOf(pid),
      ticks: readFileSync(`/proc/${pid}/stat`, "utf8").split(" ").slice(13, 15),
      switches: readFileSync(`/proc/${pid}/status`, "utf8").match(/ctxt_switches:\t\d+/g),
    }));
  // Only time can show that nothing happens. It is longer than any interval at which the keeper looks again.
  const staysAsleep = async () => {
    const before = work();
    rig.supervisor.observeAll(jobs);
    await sleep(1_200);
    return before.every(({ state }) => state === "S") && JSON.stringify(work()) === JSON.stringify(before);
  };
  expect(await until("the keepers to sleep", staysAsleep, 10_000)).toBe(true);
});

test("the native keeper spares a daemon that was given the PID of the command", async (context) => {
  needs(context, "namespaces");
  const rig = new Rig(context);
  const start = rig.caller("start", rig.recipe(["bash", fixture("reuse.sh")], { keepChildren: true }));
  const script = `mkfifo go pids; "$1" "$2" "$3" > /dev/null; echo > go; read -r leader daemon < pids
    "$1" "$2" "$4" > left; kill -0 $daemon && echo "[$leader, $daemon, $(cat left)]"`;
  const stop = rig.caller("stopAll", {}, { graceMs: 0 }).at(-1);
  const [leader, daemon, left] = await rig.outside([
    "unshare",
    "-pf",
    "--mount-proc",
    "bash",
    "-c",
    script,
    "-",
    ...start,
    stop,
  ]);
  expect([daemon, left]).toEqual([leader, []]);
});

test("a sanitizer's report reaches the check that fails these tests", async (context) => {
  const rig = new Rig(context, "sanitized");
  const job = await rig.start(["sleep", "600"]);
  process.kill(job.keeper.pid, "SIGSEGV");
  await until("the keeper to die", () => !isAlive(job.keeper.pid));
  expect(rig.takeKeeperErrors()).toContain("ERROR: AddressSanitizer");
});
