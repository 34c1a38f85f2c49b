import { execFileSync } from "node:child_process";
import { appendFileSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { isAlive, killProcess, needs, startProcess, until } from "@lifesign/testkit";
import { beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { blindProbe, FOREVER, setUp } from "./fixtures.js";

const footer = (code, at = Date.now()) =>
  `\n${"=".repeat(50)}\nFinished: ${new Date(at).toISOString().replace("T", " ").slice(0, -1)}\nExit Code: ${code}\n`;

function later(ms) {
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + ms });
  onTestFinished(() => vi.useRealTimers());
}

/** A monitor with a source of its own, whose one answer the test sets. */
function withQueue() {
  const queue = { name: "queue", answer: { verdict: "absent", detail: "it is not queued" }, calls: 0 };
  queue.look = async (targets) => {
    queue.calls++;
    return targets.map(() => queue.answer);
  };
  const made = setUp({ sources: [queue] });
  const log = join(made.world.folder, "task.log");
  const track = (options = {}) => made.monitor.track({ source: "queue", target: "task", ...options });
  return { ...made, queue, log, track };
}
const PRESENT = { verdict: "present", detail: "it runs" };

describe("in tmux", () => {
  beforeEach((context) => needs(context, "tmux"));

  function withTmux() {
    const made = setUp();
    const env = { ...made.world.env, TMUX_TMPDIR: made.world.folder, SHELL: "/bin/sh" };
    const tmux = (...args) => execFileSync("tmux", args, { env, cwd: made.world.folder, encoding: "utf8" });
    return { ...made, tmux, monitor: made.open({ env }), log: join(made.world.folder, "job.log") };
  }

  test("a pause, which tmux would undo, is refused", async () => {
    const { monitor, tmux } = withTmux();
    tmux("new", "-d", "-s", "job", FOREVER);
    await monitor.track({ source: "tmux", target: "job" });
    await expect(monitor.pause("job")).rejects.toMatchObject({ code: "NOT_APPLICABLE" });
  });

  test("a footer ends a session whose shell lingers, but an old log that it prints does not", async () => {
    const { monitor, tmux, log } = withTmux();
    tmux("new", "-d", "-s", "job", FOREVER);
    writeFileSync(log, `here is an old log:${footer(1, Date.now() - 86_400_000)}`);
    expect(await monitor.track({ source: "tmux", target: "job", log })).toMatchObject({
      state: "running",
      name: "job",
    });
    let text = "";
    const following = (async () => {
      for await (const part of (await monitor.log("job")).text({ follow: true })) text += part;
    })();
    appendFileSync(log, `more${footer(3)}`);
    expect(await monitor.wait("job")).toMatchObject({ outcome: "failed", exitCode: 3, logFile: log });
    await following;
    expect(text).toMatch(/^here is an old log:.*more.*Exit Code: 3\n$/s);
  });

  test("a reader with another environment asks the same server, and takes a dead pane's status", async () => {
    const { monitor, tmux, open, world } = withTmux();
    tmux("new", "-d", "-s", "job", "read x; exit 7", ";", "set", "-g", "remain-on-exit", "on");
    await monitor.track({ source: "tmux", target: "job" });
    tmux("send-keys", "Enter");
    const elsewhere = open({ env: { ...world.env, TMUX_TMPDIR: world.home } });
    expect(await elsewhere.wait("job")).toMatchObject({ outcome: "failed", exitCode: 7 });
  });

  test("stop gives every process its grace, kills what ignores it, and spares the neighbour", async () => {
    const { monitor, tmux, world } = withTmux();
    tmux("new", "-d", "-s", "job-2", FOREVER);
    tmux("new", "-d", "-s", "job", "trap '' HUP TERM; sleep 600 & echo $! > stubborn; wait");
    const stubborn = await world.pidIn("stubborn");
    await monitor.track({ source: "tmux", target: "job" });
    expect(await monitor.stop("job", { graceMs: 50 })).toMatchObject({
      verdict: "stopped",
      session: { outcome: "stopped" },
    });
    expect(isAlive(stubborn)).toBe(false);
    expect(tmux("ls", "-F", "#S")).toBe("job-2\n");
  });
});

test("what was never seen gets a grace, and what was seen does not", async () => {
  const { monitor, queue, track } = withQueue();
  const seen = await track();
  queue.answer = PRESENT;
  await monitor.show(seen.id);
  queue.answer = { verdict: "absent", detail: "it is not queued" };
  const unseen = await track();
  expect((await monitor.list()).sessions).toMatchObject([
    { id: unseen.id, state: "starting" },
    { id: seen.id, outcome: "lost" },
  ]);
  expect((await monitor.stop(unseen.id)).verdict).toBe("unknown");
  later(90_000);
  expect(await monitor.show(unseen.id)).toMatchObject({ outcome: "lost", exitCode: null, endedAt: null });
});

test("a listing asks a source once, and a monitor without that source changes nothing", async () => {
  const { monitor, open, queue, track } = withQueue();
  queue.answer = PRESENT;
  for (const target of ["a", "b", "c"]) await track({ target });
  queue.calls = 0;
  await monitor.list();
  expect(queue.calls).toBe(1);
  expect(await open().show("a")).toMatchObject({
    state: "unknown",
    reason: expect.stringContaining("no source named"),
  });
  await expect(monitor.stop("a")).rejects.toMatchObject({ code: "NOT_STOPPABLE" });
  expect((await monitor.show("a")).state).toBe("running");
});

test("a status without a code is provisional while the work runs, and is repaired from the footer", async () => {
  const { monitor, queue, track, log } = withQueue();
  const status = { word: "executed", exitCode: null, endedAt: null, provisional: true };
  queue.answer = { ...PRESENT, status, log, oomKilled: true };
  writeFileSync(log, footer(-1));
  expect((await track()).state).toBe("running");
  queue.answer = { verdict: "absent", detail: "it is gone", status };
  appendFileSync(log, footer(0));
  expect(await monitor.show("task")).toMatchObject({ outcome: "succeeded", exitCode: 0 });
});

test("work that ended just before it was tracked has its result, which the next run in that log does not inherit", async () => {
  const { track, log } = withQueue();
  writeFileSync(log, footer(4, Date.now() - 2000));
  expect(await track({ log })).toMatchObject({ outcome: "failed", exitCode: 4 });
  expect((await track({ log })).state).toBe("starting");
});

test("an old footer counts only when nothing has appeared within the grace", async () => {
  const { monitor, track, log } = withQueue();
  writeFileSync(log, footer(0, Date.now() - 86_400_000));
  expect((await track({ log })).state).toBe("starting");
  later(90_000);
  expect((await monitor.show("task")).outcome).toBe("succeeded");
});

test("a plain process takes its result from its log", async () => {
  const { monitor, log } = withQueue();
  const { pid } = startProcess("sleep", ["600"]);
  const { id } = await monitor.track({ pid, log });
  writeFileSync(log, footer(5));
  await killProcess(pid);
  expect(await monitor.show(id)).toMatchObject({ outcome: "failed", exitCode: 5 });
});

describe("the resume command", () => {
  const ID = "0b1c2d3e-aaaa-4bbb-8ccc-1234567890ab";
  async function resumeOf(command, printed, end = { verdict: "absent", detail: "it is gone", began: true }) {
    const { open, queue, log, world } = withQueue();
    const project = join(world.folder, ".claude", "projects", "work");
    mkdirSync(project, { recursive: true });
    writeFileSync(join(project, `${ID}.jsonl`), '{"type":"user"}\n');
    writeFileSync(log, printed);
    queue.answer = { ...end, command };
    return (await open({ sources: [queue], env: world.env }).track({ source: "queue", target: "task", log })).resume;
  }

  test("of solve has the last id in its own log, in place of an earlier flag", async () => {
    const printed = `Session ID: older-1234\nSession ID: ${ID}\n`;
    const expected = ["solve", "https://example.com/1", "--resume", ID];
    expect(await resumeOf(["solve", "-r", "older-1234", "https://example.com/1"], printed)).toEqual(expected);
    const oom = { verdict: "exited", detail: "it has exited", exitCode: 137 };
    expect(await resumeOf(["sh", "-c", "solve 'https://example.com/1'"], printed, oom)).toEqual(expected);
    expect(await resumeOf(["solve"], printed, { ...oom, exitCode: 1 })).toBeNull();
    expect(await resumeOf(["solve"], "no id was printed\n")).toBeNull();
    const byItsAgent = `{"type":"system","subtype":"init","session_id":"${ID}"}\n`;
    expect(await resumeOf(["./wrapper"], byItsAgent)).toContain("claude");
    expect(await resumeOf(["solve"], byItsAgent)).toBeNull();
  });

  test("of an agent is offered only if its store has the conversation", async () => {
    // The store is not in this process's home, so a fresh shell must be told where it is.
    const store = expect.stringMatching(/^CLAUDE_CONFIG_DIR=.*\/\.claude$/);
    expect(await resumeOf(["./wrapper"], `Session ID: ${ID}\n`)).toEqual(["env", store, "claude", "--resume", ID]);
    expect(await resumeOf(["./wrapper"], "Session ID: deleted-1234\n")).toBeNull();
  });
});

describe("a key", () => {
  const key = "https://example.com/pull/7";
  const HELD = { code: "KEY_HELD" };

  test("goes to one of several at once, jobs and tracked sessions alike", async () => {
    const { monitor, start, open, track } = withQueue();
    const attempts = await Promise.allSettled([
      start(FOREVER, { key }),
      start(FOREVER, { key }, open()),
      track({ key }),
    ]);
    expect(attempts.flatMap(({ reason }) => reason ?? [])).toMatchObject([HELD, HELD]);
    expect((await monitor.list()).sessions).toMatchObject([{ key }]);
  });

  test("is held by an unknown session, and freed by an end that nobody had noticed", async () => {
    const { monitor, open, start } = setUp();
    const { pid } = startProcess("sleep", ["600"]);
    await monitor.track({ pid, key });
    await killProcess(pid);
    await expect(start(FOREVER, { key }, open({ probe: blindProbe() }))).rejects.toMatchObject(HELD);
    expect(await start(FOREVER, { key })).toMatchObject({ key, state: "running" });
    await expect(start(FOREVER, { key: " " })).rejects.toMatchObject({ code: "INVALID_OPTION" });
  });

  test("survives a restart and a rebuilt database", async () => {
    const { monitor, open, start, world } = setUp();
    const { id } = await monitor.restart((await start(FOREVER, { key })).id);
    monitor.close();
    for (const suffix of ["", "-wal", "-shm"]) rmSync(join(world.home, `lifesign.db${suffix}`), { force: true });
    const reopened = open();
    await expect(start(FOREVER, { key }, reopened)).rejects.toThrow(`Session ${id} (running) holds the key`);
    await until("both records", async () => (await reopened.list()).sessions.length === 2);
  });
});

test("a wait for a line goes on while a tracked session has yet to make its log", async () => {
  const { monitor, world } = setUp();
  const log = join(world.folder, "later.log");
  const { id } = await monitor.track({ pid: process.pid, log });
  const waitForLine = (timeoutMs?) => monitor.waitFor([id], { until: { log: /up/ }, timeoutMs });
  expect(await waitForLine(0)).toMatchObject({ verdict: "timed-out" });
  writeFileSync(log, "up\n");
  expect(await waitForLine()).toMatchObject({ verdict: "met" });
});
