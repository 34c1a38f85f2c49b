import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { openSupervisor } from "@lifesign/supervisor";
import { isAlive, killProcess, needs, until } from "@lifesign/testkit";
import { beforeEach, expect, test } from "vitest";
import { AS_NOBODY, giveToNobody, openNamespaces } from "./fixtures/namespaces.js";
import { compilePreload, wrapKeeper } from "./fixtures/preloads.js";
import { HOLD, Scene } from "./fixtures/scene.js";
import { expectInvariants, runsIn, SIGN, SWEEP_TIMEOUT, sweep } from "./fixtures/sweep.js";

const TTY = { tty: true, graceMs: 50 };
const supervisorOf = (scene, root = "") => openSupervisor({ directory: join(root, scene.home, "jobs") });
const shows = (scene, job, text) => until(text, async () => (await scene.output(job.id)).includes(text));

beforeEach((context) => needs(context, "linux"));

test("a killed keeper hangs its terminal up, and the job is lost, not waiting", async () => {
  const scene = new Scene();
  const supervisor = supervisorOf(scene);
  const jobs = [await scene.start("read line", TTY), await scene.start(`trap '' HUP; read line; ${HOLD}`, TTY)];
  for (const job of jobs) {
    await until("it to wait", () => supervisor.observe(job.id).waiting);
    const viewer = await supervisor.connect(job.id, { onEvent: () => undefined });
    viewer.resume();
    await killProcess(job.keeperPid);
    await viewer.closed;
    expect(supervisor.observe(job.id).waiting).toBeUndefined();
    await expect(supervisor.send(job.id, "x")).rejects.toMatchObject({ code: "JOB_ENDED" });
  }
  expect(await scene.monitor.wait(jobs[0].id)).toMatchObject({ outcome: "lost" });
  expect(await scene.monitor.show(jobs[1].id)).toMatchObject({ state: "running", activity: "unknown" });
  expect(await scene.monitor.stop(jobs[1].id)).toMatchObject({ verdict: "stopped", session: { outcome: "lost" } });
});

test("a terminal job dies with its keeper even if it is silent, unless it handles SIGHUP, and then its writes fail", async () => {
  const scene = new Scene();
  const silent = await scene.start("exec sleep 900", TTY);
  await killProcess(silent.keeperPid);
  expect(await scene.monitor.wait(silent.id)).toMatchObject({ outcome: "lost", signal: null });

  const write = "echo late | LC_ALL=C cat 2> error";
  const handler = await scene.start(
    `trap ': > hung-up' HUP; echo early; until [ -e hung-up ]; do sleep 0.02; done; ${write}; exec sleep 900`,
    TTY,
  );
  await shows(scene, handler, "early");
  await killProcess(handler.keeperPid);
  await until("the write to fail", () => scene.read("error").includes("Input/output error"));
  expect(await scene.monitor.show(handler.id)).toMatchObject({ state: "running" });
  expect(await scene.output(handler.id)).toBe("early\r\n");
});

test("on a full disk a terminal job can be watched and typed into, and its result is recorded", async (context) => {
  needs(context, "namespaces", "nsenter");
  const scene = new Scene();
  const { prefix, sh } = await openNamespaces(scene, "mkdir state; mount -t tmpfs -o size=2m,nr_inodes=200 none state");
  const script = `${HOLD}; printf '\\033[?1049hcode? '; read code; exit $code`;
  const job = await scene.jsonUnder(prefix, "run", "--tty", "sh", "-c", script);
  sh("cat /dev/zero > state/filler 2> /dev/null || true");
  sh("n=0; while true > state/filler$n; do n=$((n + 1)); done 2> /dev/null");
  const supervisor = supervisorOf(scene, `/proc/${prefix[1].split("=")[1]}/root`);
  let seen = "";
  (await supervisor.connect(job.id, { onEvent: ({ bytes }) => (seen += bytes) })).resume();
  await scene.release();
  await until("the prompt", () => seen.includes("code? "));
  await until("it to wait", () => supervisor.observe(job.id).waiting);
  await supervisor.send(job.id, "7\r");
  expect((await supervisor.wait(job.id)).report.exit.code).toBe(7);
});

test("an unprivileged keeper has a terminal and sees its job wait", async (context) => {
  needs(context, "namespaces", "setpriv");
  const scene = new Scene();
  giveToNobody(scene);
  const job = await scene.jsonUnder(AS_NOBODY, "run", "--tty", "--cwd", "/", "sh", "-c", "read code; exit $code");
  const supervisor = supervisorOf(scene);
  await until("it to wait", () => supervisor.observe(job.id).waiting);
  await supervisor.send(job.id, "7\r");
  expect((await supervisor.wait(job.id)).report.exit.code).toBe(7);
});

test("a terminal job whose folder is deleted takes no more input, and can be stopped", async () => {
  const scene = new Scene();
  const job = await scene.start("while :; do echo tick; sleep 0.01; done", TTY);
  await shows(scene, job, "tick");
  rmSync(join(scene.home, "jobs", job.id), { recursive: true, maxRetries: 10 });
  await expect(supervisorOf(scene).send(job.id, "x")).rejects.toMatchObject({ code: "JOB_NOT_FOUND" });
  expect(await scene.monitor.stop(job.id)).toMatchObject({ verdict: "stopped" });
  expect(isAlive(job.pid)).toBe(false);
});

test("a restart has the terminal and the input of the first start", async () => {
  const scene = new Scene();
  const kinds = [
    ["stty size", { tty: true, size: { columns: 91, rows: 17 } }, "17 91\r\n"],
    ["cat", { input: { text: "kept" } }, "kept"],
  ];
  for (const [script, options, output] of kinds) {
    const first = await scene.monitor.wait((await scene.start(script, options)).id);
    const second = await scene.monitor.wait((await scene.monitor.restart(first.id)).id);
    expect([await scene.output(first.id), await scene.output(second.id)]).toEqual([output, output]);
  }
});

test("a keeper that is killed at any step of a terminal job gives the true code or none", SWEEP_TIMEOUT, (context) => {
  needs(context, "cc", "bash");
  const shim = compilePreload("crash");
  const options = { LD_PRELOAD: shim, CRASH_PLAN: `${shim}.plan` };
  const keeper = wrapKeeper("native", options);
  return sweep(context, 6, async (step) => {
    const scene = new Scene();
    Object.assign(scene.options, keeper);
    rmSync(`${options.CRASH_PLAN}.hit`, { force: true });
    writeFileSync(options.CRASH_PLAN, String(step));
    const failure = (error) => void expect(["KEEPER_UNAVAILABLE", "START_UNCONFIRMED"]).toContain(error.code);
    const job = await scene.start(`${SIGN}; read line && cat > rest && echo $line > line; exit 7`, TTY).catch(failure);
    if (job) {
      const sent = supervisorOf(scene).send(job.id, "typed\r", { eof: true });
      await sent.catch((error) => expect(error.code).toBe("JOB_ENDED"));
      await until("the keeper and the command to end", () => !isAlive(job.keeperPid) && !isAlive(job.pid));
    }
    const hit = `${options.CRASH_PLAN}.hit`;
    const call = existsSync(hit) ? readFileSync(hit, "utf8") : "";
    await expectInvariants(scene, call ? ["not-started", "lost", "failed 7"] : ["failed 7"]);
    expect(scene.read("rest")).toBe("");
    if (!call) expect([runsIn(scene).length, scene.read("line")]).toEqual([1, "typed\n"]);
    return call;
  });
});
