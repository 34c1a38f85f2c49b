// What the mirrored tools write as their work moves on and ends.
import { appendFileSync, mkdirSync, readFileSync, readlinkSync, rmSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import Database from "@lifesign/sqlite";
import { cleanEnvironment, killProcess, needs, scratchFolder, startProcess } from "@lifesign/testkit";
import { describe, expect, onTestFinished, test } from "vitest";
import { checkExistence, findStores, listStore, openSources } from "../src/index.js";
import { standInEngine } from "./engine.js";
import { watch } from "./watch.js";

const follow = ({ tool, path }, id, env = {}) =>
  watch(openSources({ env, timeoutMs: 20_000 }), tool, id, { server: path });
const lookAt = async (store, id, env) => (await follow(store, id, env)).look();
const writeJson = (path, value) => writeFileSync(path, JSON.stringify(value));
const sleeper = (env) => startProcess("sleep", ["600"], env && { env: { PATH: process.env.PATH, ...env } }).pid;
const CLOSED = { verdict: "absent", status: { orderly: true } };

describe("Hermes", () => {
  function hermes(rows) {
    const path = join(scratchFolder(), "state.db");
    const db = new Database(path);
    onTestFinished(() => db.close());
    db.exec(`CREATE TABLE sessions (id TEXT PRIMARY KEY, parent_session_id TEXT, ended_at REAL, end_reason TEXT, model_config TEXT);
      CREATE TABLE session_turn_leases (conversation_id TEXT PRIMARY KEY, holder TEXT, acquired_at REAL, expires_at REAL);
      INSERT INTO sessions VALUES ${rows}`);
    const lease = (id, holder) =>
      db.prepare("REPLACE INTO session_turn_leases VALUES (?, ?, unixepoch(), unixepoch() + 300)").run(id, holder);
    return { db, lease, store: { tool: "hermes", path } };
  }

  test("a lease is work while its holder lives, unless that is in another namespace", async (context) => {
    needs(context, "linux");
    const { lease, store } = hermes("('a', NULL, NULL, NULL, NULL), ('left', NULL, 1.7e9, 'ws_disconnect', NULL)");
    const pid = sleeper();
    const here = /\d+/.exec(readlinkSync("/proc/self/ns/pid"))[0];
    for (const id of ["a", "left"]) lease(id, `pid=${pid}:pidns=${here}:turn=1`);
    const working = { verdict: "present", activity: "working" };
    expect([await lookAt(store, "a"), await lookAt(store, "left")]).toMatchObject([working, working]);
    await killProcess(pid);
    expect([await lookAt(store, "a"), await lookAt(store, "left")]).toMatchObject([{ verdict: "unknown" }, CLOSED]);
    lease("a", `pid=${pid}:pidns=1:turn=1`);
    expect(await lookAt(store, "a")).toMatchObject(working);
  });

  test("a compression chain is one conversation, which its last row ends", async () => {
    const { db, lease, store } = hermes(`('root', NULL, 1.7e9, 'compression', NULL),
      ('middle', 'root', 1.7e9 + 1, 'compression', NULL), ('stale', 'middle', 1.7e9 + 3, 'ws_orphan_reap', NULL),
      ('tip', 'middle', NULL, NULL, '{"_branched_from": "older"}'), ('branch', 'root', NULL, NULL, '{"_branched_from": "root"}'),
      ('circle', 'circle', 1.7e9, 'compression', 'not JSON')`);
    lease("root", `pid=${sleeper()}:turn=1`);
    const { rows } = await listStore(store);
    expect(rows.map(({ id, alias }) => `${id} ${alias}`).sort()).toEqual([
      "branch branch",
      "circle circle",
      "root tip",
    ]);
    const verdicts = await Promise.all(["root", "tip", "branch", "circle"].map((id) => lookAt(store, id)));
    expect(verdicts.map(({ verdict }) => verdict)).toEqual(["present", "present", "unknown", "unknown"]);
    db.exec(
      "DELETE FROM session_turn_leases; UPDATE sessions SET ended_at = 1.8e9, end_reason = 'cli_close' WHERE id = 'tip'",
    );
    expect(await lookAt(store, "root")).toMatchObject({ status: { orderly: true, endedAt: 1.8e12 } });
    db.exec("UPDATE sessions SET end_reason = 'orphaned_compression' WHERE id = 'tip'");
    expect(await lookAt(store, "root")).toMatchObject({ verdict: "absent", status: { orderly: false, endedAt: null } });
  });
});

describe("Maestro", () => {
  test("a playbook that removed its entry has closed, and one that left it behind has not", async () => {
    const store = { tool: "maestro", path: join(scratchFolder(), "cli-activity.json") };
    const entries = ["finished", "crashed"].map((sessionId) => ({ sessionId, pid: sleeper(), startedAt: Date.now() }));
    writeJson(store.path, { activities: entries });
    const [finished, crashed] = await Promise.all(entries.map(({ sessionId }) => follow(store, sessionId)));
    for (const playbook of [finished, crashed]) await playbook.look();
    writeJson(store.path, { activities: [entries[1]] });
    expect(await finished.look()).not.toHaveProperty("activity");
    for (const { pid } of entries) await killProcess(pid);
    expect(await finished.look()).toMatchObject(CLOSED);
    expect(await crashed.look()).toEqual(expect.not.objectContaining({ status: expect.anything() }));
    writeFileSync(store.path, '{"activi');
    expect((await finished.look()).verdict).toBe("unknown");
  });

  test("tabs in a sync folder live with the app of the data folder, and close when it quits", async () => {
    const [data, sync, pid] = [scratchFolder(), scratchFolder(), sleeper()];
    const env = { MAESTRO_USER_DATA: data };
    writeJson(join(data, "maestro-bootstrap.json"), { customSyncPath: `${sync}/` });
    writeJson(join(data, "cli-server.json"), { pid, startedAt: Date.now() });
    writeJson(join(sync, "maestro-sessions.json"), { sessions: [{ aiTabs: [{ id: "tab" }] }] });
    const found = [findStores("maestro", { env }), findStores("maestro", { path: sync })].flatMap((it) => it.stores);
    // The file that was left behind in the data folder is not what the app uses.
    writeJson(join(data, "maestro-sessions.json"), { sessions: [{ aiTabs: [{ id: "stale" }] }] });
    const stores = [...found, ...findStores("maestro", { env }).stores];
    const tabs = await Promise.all(stores.map((store) => follow(store, "tab", env)));
    const look = () => Promise.all(tabs.map((tab) => tab.look()));
    expect(await look()).toMatchObject(Array(3).fill({ verdict: "present" }));
    await killProcess(pid);
    expect((await look())[0]).toMatchObject({ verdict: "absent", status: undefined });
    rmSync(join(data, "cli-server.json"));
    expect(await look()).toMatchObject(Array(3).fill(CLOSED));
    rmSync(join(sync, "maestro-sessions.json"));
    expect((await checkExistence(stores[2], ["tab"])).verdict).toBe("unknown");
  });
});

test("workmux's agent in Zellij is found by its pane's variables", async (context) => {
  needs(context, "linux");
  const store = { tool: "workmux", path: join(scratchFolder(), "agents") };
  const instance = store.path.replaceAll("/", "-");
  const [agent] = ["3", "31"].map((pane) => sleeper({ ZELLIJ_SESSION_NAME: instance, ZELLIJ_PANE_ID: pane }));
  mkdirSync(store.path);
  const pane_key = { backend: "zellij", instance, pane_id: "terminal_3" };
  const updated_ts = Math.floor(Date.now() / 1000);
  writeJson(join(store.path, "a.json"), { pane_key, pane_pid: 0, command: "sleep", status: "waiting", updated_ts });
  const [{ id }] = (await listStore(store)).rows;
  expect(await lookAt(store, id)).toMatchObject({ verdict: "present", activity: "waiting", process: { pid: agent } });
  await killProcess(agent);
  expect((await lookAt(store, id)).verdict).toBe("absent");
});

describe("in Docker", () => {
  async function setUp(context) {
    needs(context, "docker");
    const [engine, folder] = [await standInEngine(), scratchFolder()];
    return { engine, folder, env: { ...cleanEnvironment(folder), DOCKER_HOST: engine.host } };
  }

  test("hive-mind's session is in the container that it names, and its result is in the events", async (context) => {
    const { engine, folder, env } = await setUp(context);
    const store = { tool: "hive-mind", path: join(folder, "sessions.json") };
    const runIn = (dockerContainerName) =>
      writeJson(store.path, {
        sessions: { task: { isolationBackend: "docker", sessionId: "task", dockerContainerName } },
      });
    const append = (event) =>
      appendFileSync(join(folder, "sessions-events.jsonl"), `${JSON.stringify({ ts: new Date(), ...event })}\n`);
    const first = engine.add("first");
    runIn("first");
    const task = await follow(store, "task", env);
    expect((await task.look()).verdict).toBe("present");
    engine.exit(first, 137);
    engine.add("second");
    runIn("second");
    expect(await task.look()).toMatchObject({ verdict: "present", detail: "container second is running" });
    engine.containers.length = 0;
    writeJson(store.path, { sessions: {} });
    append({ type: "complete", sessionName: "task", status: "failed", exitCode: 1 });
    append({ type: "track", sessionName: "task" });
    expect((await task.look()).status).toBeUndefined();
    append({ type: "complete", sessionName: "task", status: "executed", exitCode: 0 });
    append({ type: "complete", sessionName: "old", ts: "2020-01-01T00:00:00Z" });
    appendFileSync(join(folder, "sessions-events.jsonl"), '{"type": "tr');
    expect(await task.look()).toMatchObject({ verdict: "absent", status: { word: "executed", exitCode: 0 } });
    expect(await checkExistence(store, ["task", "old"])).toMatchObject({ present: ["task"], absent: ["old"] });
  });

  test("a session that hive-mind is still launching has not ended, for as long as hive-mind waits", async (context) => {
    const { folder, env } = await setUp(context);
    const store = { tool: "hive-mind", path: join(folder, "sessions.json") };
    const launchedAgo = (ms) => ({
      isolationBackend: "docker",
      launchPending: true,
      startTime: new Date(Date.now() - ms),
    });
    writeJson(store.path, { sessions: { pulling: launchedAgo(600_000), abandoned: launchedAgo(7_200_000) } });
    expect([await lookAt(store, "pulling", env), await lookAt(store, "abandoned", env)]).toMatchObject([
      { verdict: "unknown", detail: "hive-mind is still launching it" },
      { verdict: "absent" },
    ]);
  });

  /** A stand-in for `$`, which lists the execution `u` as it was last published. */
  async function setUpStartCommand(context, record) {
    const { engine, folder, env } = await setUp(context);
    const script = `#!/bin/sh\nif [ "$1" = --list ]; then cat "$START_APP_FOLDER/list"; else echo "$@" > "$START_APP_FOLDER/stopped"; fi`;
    writeFileSync(join(folder, "$"), script, { mode: 0o755 });
    const publish = (more) => {
      const options = { isolated: "docker", sessionName: "work", ...record.options, ...more };
      writeJson(join(folder, "list"), { executions: [{ uuid: "u", ...record, options }] });
    };
    const sources = openSources({
      env: { ...env, PATH: `${folder}:${env.PATH}`, START_APP_FOLDER: folder },
      timeoutMs: 20_000,
    });
    const task = await watch(sources, "start", "u");
    const verdictWith = async (options) => {
      publish(options);
      return (await task.look()).verdict;
    };
    return { engine, folder, sources, task, publish, verdictWith };
  }

  test("start-command's execution is awaited while its launcher lives, and followed to a new container", async (context) => {
    const { engine, task, verdictWith } = await setUpStartCommand(context, { status: "executing" });
    const pid = sleeper();
    const launching = { launchPending: true, launchOwner: { pid, hostname: hostname() } };
    expect(await verdictWith(launching)).toBe("unknown");
    await killProcess(pid);
    expect(await verdictWith(launching)).toBe("absent");
    const first = engine.add("work");
    expect(await verdictWith({})).toBe("present");
    engine.exit(first, 1);
    engine.add("work-resume-1");
    expect(await verdictWith({ sessionName: "work-resume-1" })).toBe("present");
    expect(task.target.bound.inner.name).toBe("work-resume-1");
  });

  test("a killed container that start-command will start again has not ended", async (context) => {
    const record = { status: "executed", exitCode: 137, options: { onKillResume: 2 } };
    const { engine, folder, sources, task, publish, verdictWith } = await setUpStartCommand(context, record);
    const container = engine.add("work");
    expect(await verdictWith({})).toBe("present");
    engine.exit(container, 137);
    expect(await verdictWith({ recoveryAttempts: 1 })).toBe("unknown");
    expect(await task.look()).not.toHaveProperty("status");
    expect(await verdictWith({ recoveryAttempts: 2 })).toBe("exited");
    publish({ stopRequestedAt: new Date() });
    expect(await task.look()).toMatchObject({ verdict: "exited", stopRequested: true });
    container.State.FinishedAt = new Date(Date.now() - 600_000).toISOString();
    expect([await verdictWith({ onKillResumeDelay: "30-900" }), await verdictWith({})]).toEqual(["unknown", "exited"]);
    await sources.stop(task.target, { graceMs: 0 });
    expect(readFileSync(join(folder, "stopped"), "utf8")).toBe("--stop u\n");
  });
});
