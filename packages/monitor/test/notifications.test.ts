import { chmodSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { isAlive, Receiver, startProcess, until } from "@lifesign/testkit";
import { expect, test } from "vitest";
import { FOREVER, setUp } from "./fixtures.js";

async function withWebhook(keys = "") {
  const fixture = setUp();
  const { world, monitor } = fixture;
  const receiver = await Receiver.start();
  const problems = [];
  const webhook = (keys = "", name = "hook") =>
    `[notify.${name}]\ntype = "webhook"\nurl = "${receiver.url}/${name}"\n${keys}\n`;
  const configure = (text) => writeFileSync(join(world.home, "config.toml"), text, { mode: 0o600 });
  mkdirSync(world.home, 0o700);
  configure(webhook(keys));
  const open = async (through = monitor) => {
    const announcer = await through.openAnnouncer({ env: world.env, onProblem: (line) => problems.push(line) });
    /** Announces what is new, and gives all that has arrived so far. */
    const told = async () => {
      await through.list();
      await announcer.catchUp();
      await announcer.idle();
      return receiver.requests.map(({ json }) => json);
    };
    await told();
    return { told, names: async () => (await told()).map(({ session }) => session.name), close: announcer.close };
  };
  let pid;
  const report = (activity) => {
    pid ??= startProcess("sleep", ["600"], { env: world.env }).pid;
    return monitor.report({ name: "tool", status: activity, pid, env: world.env });
  };
  const checkAlone = async () => (await monitor.diagnose()).find(({ name }) => name === "notifications");
  // Whoever applies the policies is taken for the daemon.
  const check = () => monitor.applyPolicies().then(checkAlone);
  return { ...fixture, reopen: fixture.open, receiver, problems, webhook, configure, open, report, check, checkAlone };
}

test("a stop for memory is told by default, unlike one that was asked for", async () => {
  const { open, monitor, world } = await withWebhook();
  const { told } = await open();
  const job = { command: [process.execPath, "-e", "setInterval(() => {}, 1e3)"], env: world.env };
  await monitor.stop((await monitor.run({ ...job, name: "asked", maxMemoryBytes: 2 ** 40 })).id);
  await monitor.run({ ...job, name: "hog", maxMemoryBytes: 2 ** 20 });
  await until("the stop", async () => (await monitor.applyPolicies()) && (await monitor.get("hog")).outcome);
  expect(await told()).toMatchObject([{ event: "stopped", session: { name: "hog" } }]);
});

test("an ending is told with its outcome and duration, and without environment, arguments or output", async () => {
  const { open, finish, world, receiver } = await withWebhook();
  const { told } = await open();
  const job = await finish("echo $TOKEN; : s3cr3t-argument; exit 3", { env: { ...world.env, TOKEN: "s3cr3t" } });
  expect(await told()).toMatchObject([
    {
      id: `${job.id}-ended`,
      event: "failed",
      title: expect.stringMatching(/^echo failed after [\d.]+s \(exit code 3\)$/),
      text: expect.stringContaining(job.reason),
      at: job.endedAt,
      durationMs: Math.max(Date.parse(job.endedAt) - Date.parse(job.startedAt), 0),
      session: { id: job.id, outcome: "failed", exitCode: 3, signal: null, resume: null },
      lines: [],
    },
  ]);
  expect(receiver.requests[0].body).not.toContain("s3cr3t");
});

test("each channel has its own choice of events and of last lines", async () => {
  const { open, finish, start, monitor, configure, webhook, receiver } = await withWebhook();
  configure(webhook('on = ["ended"]\nlines = 2', "all") + webhook('minDuration = "1h"\nlines = 1', "usual"));
  const { told } = await open();
  await finish(String.raw`printf 'a\n\033[31mb\033[0m\n1%%\r99%%'; exit 1`);
  await finish("true");
  await monitor.stop((await start(FOREVER)).id);
  await told();
  const at = (name) =>
    receiver.requests.filter(({ path }) => path === name).map(({ json }) => [json.event, ...json.lines]);
  expect(at("/all")).toEqual([["failed", "b", "99%"], ["succeeded"], ["stopped"]]);
  expect(at("/usual")).toEqual([["failed", "99%"]]);
});

test("the first start tells no old history, and a later one tells what it missed, once", async () => {
  const { open, finish, start } = await withWebhook();
  await finish("true", { name: "seen" });
  const unseen = await start("true", { name: "unseen" });
  await until("the job's keeper to end", () => !isAlive(unseen.keeperPid));
  const first = await open();
  expect(await first.names()).toEqual([]);
  await first.close();
  await finish("true", { name: "missed" });
  await (await open()).close();
  expect(await (await open()).names()).toEqual(["missed"]);
});

test("a wait is told once, but not when it is over, and a finished turn only on request", async () => {
  const { open, report, configure, webhook } = await withWebhook();
  const { told } = await open();
  for (const activity of ["waiting", "working", "done"]) await report(activity);
  expect(await told()).toEqual([]);
  await report("waiting");
  await told();
  await report("waiting");
  expect(await told()).toMatchObject([{ event: "waiting", title: "tool is waiting for you", urgent: true }]);
  configure(webhook('on = ["done"]'));
  await report("done");
  expect(await told()).toMatchObject([{}, { event: "done", urgent: false }]);
});

test("a wait that is answered during an outage is withdrawn", async () => {
  const { open, report, receiver, check, finish } = await withWebhook();
  const { told } = await open();
  receiver.answer = (response) => response.writeHead(503).end();
  await report("waiting");
  await told();
  await report("working");
  const attempts = (await told()).length;
  receiver.answer = (response) => response.end();
  await finish("true");
  await told();
  expect((await receiver.received(attempts + 1)).slice(attempts)).toMatchObject([{ event: "succeeded" }]);
  await told();
  expect(await check()).toMatchObject({ status: "ok", detail: "hook: 1 delivered" });
});

test("broken settings are reported once, and lose nothing", async () => {
  const { open, finish, configure, webhook, problems } = await withWebhook();
  configure("");
  const { names } = await open();
  await finish("true", { name: "before any channel" });
  await names();
  configure(webhook("line = 1"));
  await finish("true", { name: "held" });
  expect([await names(), await names()]).toEqual([[], []]);
  expect(problems).toEqual([expect.stringMatching(/notify\.hook\.line is not a setting\. Notifications wait/)]);
  configure(webhook());
  expect(await names()).toEqual(["held"]);
  configure("[notify");
  await finish("true", { name: "by the earlier settings" });
  expect(await names()).toEqual(["held", "by the earlier settings"]);
});

test.for([0, 4])("a rebuilt database repeats no ending and misses none, with %i more jobs", async (more) => {
  const { open, finish, monitor, reopen, world } = await withWebhook();
  await finish("true", { name: "old" });
  const first = await open();
  await finish("true", { name: "told" });
  await first.told();
  await first.close();
  const names = ["new", ...Array(more).fill("more")];
  for (const name of names) await finish("true", { name });
  monitor.close();
  for (const suffix of ["", "-wal", "-shm"]) rmSync(join(world.home, `lifesign.db${suffix}`), { force: true });
  expect((await (await open(reopen())).names()).sort()).toEqual(["told", ...names].sort());
});

test("doctor shows what was given up, and secrets that others can read", async () => {
  const { open, finish, receiver, check, world } = await withWebhook();
  const { told } = await open();
  receiver.answer = (response) => response.writeHead(404).end();
  await finish("true");
  await told();
  const detail = expect.stringMatching(/^hook: 0 delivered, 1 given up \(last at .*: HTTP 404 Not Found\)$/);
  expect(await check()).toMatchObject({ status: "warning", detail });
  chmodSync(world.home, 0o755);
  chmodSync(join(world.home, "config.toml"), 0o644);
  expect((await check()).detail).toContain("chmod 600");
});

test("a job without a name is called by the plain start of its command", async () => {
  const { open, finish } = await withWebhook();
  const { told } = await open();
  await finish("true run build now");
  const { id } = await finish("TOKEN=s3cr3t true");
  expect((await told()).map(({ title }) => title.split(" succeeded")[0])).toEqual(["true run build", `job ${id}`]);
});

test("a session without a log, or whose log is gone, is still announced", async () => {
  const { open, finish, report, world } = await withWebhook("lines = 5");
  const { told } = await open();
  const { id } = await finish("echo gone");
  rmSync(join(world.home, "jobs", id), { recursive: true });
  await report("waiting");
  expect(await told()).toMatchObject([{ event: "succeeded" }, { event: "waiting", lines: [] }]);
});

test("doctor warns of channels that no daemon serves", async () => {
  const { checkAlone } = await withWebhook();
  expect(await checkAlone()).toMatchObject({ status: "warning", detail: expect.stringContaining("daemon start") });
});
