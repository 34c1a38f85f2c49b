import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, watch, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { needs, scratchFolder, until } from "@lifesign/testkit";
import { describe, expect, onTestFinished, test } from "vitest";
import { fixture } from "../builds.js";
import { pause, stateOf } from "../rig.js";
import { NATIVE, TerminalRig } from "../terminal-rig.js";

const waitOf = (rig, job) => rig.supervisor.observe(job).waiting;
const untilWaiting = (rig, job) => until("the job to wait", () => waitOf(rig, job));

// Only Linux tells what a process is blocked in.
describe.runIf(process.platform === "linux").each(NATIVE.filter((kind) => kind !== "macos"))(
  "the %s keeper",
  (kind) => {
    test("announces a blocked read in a file, with the end of the prompt, until it is answered", async (context) => {
      const rig = new TerminalRig(context, kind);
      const before = Date.now();
      const job = await rig.terminal("printf 'Deploy? '; read answer; echo said-$answer; exec sleep 600");
      await until("the file", () => existsSync(rig.path("jobs", job.id, "waiting")));
      const waiting = waitOf(rig, job);
      expect(waiting).toMatchObject({ offset: "Deploy? ".length, typedAt: null });
      expect(waiting.since).toBeGreaterThanOrEqual(before);
      expect(waitOf(rig, job)).toEqual(waiting);
      await rig.supervisor.send(job, "yes\r");
      expect(waitOf(rig, job)).toBeUndefined();
      await rig.shows(job, "said-yes");
      expect([waitOf(rig, job), existsSync(rig.path("jobs", job.id, "waiting"))]).toEqual([undefined, false]);
    });

    test("tells calls that only input can end from those in which a server idles", async (context) => {
      needs(context, "cc");
      const rig = new TerminalRig(context, kind);
      const program = `${scratchFolder()}/block`;
      execFileSync("cc", ["-pthread", "-o", program, fixture("block.c")]);
      const proofs = ["read", "tty", "thread", "select", "poll"];
      const doubts = ["select-timeout", "select-two", "poll-timeout", "poll-two", "epoll", "pipe"];
      const found = [];
      for (const call of [...proofs, ...doubts]) {
        const job = await rig.terminal([program, call]);
        await rig.shows(job, "blocking");
        await until("it to block", () => stateOf(job.process.pid) === "S");
        if (proofs.includes(call) ? await untilWaiting(rig, job) : waitOf(rig, job)) found.push(call);
      }
      expect(found).toEqual(proofs);
    });
  },
);

test("a reader sees a wait begin and end, though the job prints nothing", async (context) => {
  needs(context, "linux");
  const rig = new TerminalRig(context);
  execFileSync("mkfifo", [rig.path("go")]);
  const job = await rig.terminal("cat go; sh -c 'echo $$ > reader; read line'; exec sleep 600 2> /dev/null");
  const inspection = () => readFileSync(rig.path("jobs", job.id, "terminal", "inspection"), "latin1");
  await until("the keeper to stop inspecting", () => Number.parseInt(inspection(), 10) >= 4);
  expect(waitOf(rig, job)).toBeUndefined();
  writeFileSync(rig.path("go"), "");
  const { since } = await untilWaiting(rig, job);
  const reader = await rig.pidIn("reader");
  await pause(reader);
  expect(waitOf(rig, job)).toBeUndefined();
  process.kill(reader, "SIGCONT");
  expect((await untilWaiting(rig, job)).since).toBeGreaterThanOrEqual(since);
});

test("a shell waits at its prompt, and not while its command runs", async (context) => {
  needs(context, "linux", "bash");
  const rig = new TerminalRig(context);
  const job = await rig.terminal(["bash", "--norc", "-i"], { graceMs: 0 });
  await untilWaiting(rig, job);
  await rig.supervisor.send(job, "sh -c 'echo $$ > ready; exec sleep 600'\r");
  await rig.pidIn("ready");
  expect(waitOf(rig, job)).toBeUndefined();
  const before = Date.now();
  await rig.supervisor.send(job, "\x03");
  expect((await untilWaiting(rig, job)).typedAt).toBeGreaterThanOrEqual(before);
});

test("a reader on a read-only mount in another PID namespace sees the wait", async (context) => {
  needs(context, "namespaces");
  const rig = new TerminalRig(context);
  const job = await rig.terminal("printf '? '; read line");
  const waiting = await untilWaiting(rig, job);
  const script = 'mount --bind jobs jobs && mount -o remount,bind,ro jobs && exec "$@"';
  const reader = ["unshare", "-mpf", "--mount-proc", "sh", "-c", script, "-", ...rig.caller("observe", job.id)];
  expect((await rig.outside(reader)).waiting).toEqual(waiting);
});

test("the keeper of an idle terminal or open input is never woken, not by viewers or readers", async (context) => {
  needs(context, "linux");
  const rig = new TerminalRig(context);
  const jobs = [
    await rig.terminal("echo up; exec sleep 600"),
    await rig.terminal("printf '? '; read line"),
    await rig.start(["cat"], { stdin: true }),
  ];
  await rig.watch(jobs[1]);
  let fileEvents = 0;
  const watchers = jobs.map(({ id }) => watch(rig.path("jobs", id), () => fileEvents++));
  onTestFinished(() => {
    for (const watcher of watchers) watcher.close();
  });
  const switches = ({ keeper }) => readFileSync(`/proc/${keeper.pid}/status`, "utf8").match(/ctxt_switches:\t\d+/g);
  const work = () => JSON.stringify([fileEvents, jobs.map(switches)]);
  // Only time can show that nothing happens. It is longer than any interval at which the keeper inspects again.
  const staysAsleep = async () => {
    const before = work();
    rig.supervisor.observeAll(jobs);
    await sleep(1_200);
    return work() === before;
  };
  expect(await until("the keepers to sleep", staysAsleep, 10_000)).toBe(true);
});
