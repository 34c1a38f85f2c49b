import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createProbe } from "@lifesign/probe";
import Database from "@lifesign/sqlite";
import { killProcess, needs, scratchFolder, startProcess, until } from "@lifesign/testkit";
import fc from "fast-check";
import { describe, expect, onTestFinished, test } from "vitest";
import { checkExistence, decideOrphans, findStores, listStore, openSources } from "../src/index.js";
import { privateTmux } from "./tmux-server.js";
import { watch } from "./watch.js";

const follow = ({ tool, path }, id, env = {}) =>
  watch(openSources({ env, timeoutMs: 20_000 }), tool, id, { server: path });
const writeJson = (path, value) => writeFileSync(path, JSON.stringify(value));

describe("Hermes", () => {
  function hermes(sql, folder = scratchFolder()) {
    mkdirSync(folder, { recursive: true });
    const path = join(folder, "state.db");
    const db = new Database(path);
    onTestFinished(() => db.close());
    db.exec(sql);
    return { db, store: { tool: "hermes", path } };
  }
  const MANY = `PRAGMA journal_mode = WAL; CREATE TABLE sessions (id TEXT PRIMARY KEY, started_at REAL);
    WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 1200)
    INSERT INTO sessions SELECT 's' || i, 1700000000 + i FROM n; INSERT INTO sessions VALUES (' padded ', 1)`;

  test("the exact check sees what the window does not, across batches", async () => {
    const { store } = hermes(MANY);
    const { rows, windowed } = await listStore(store);
    expect([rows.length, rows[0].id, windowed]).toEqual([200, "s1200", true]);
    const ids = Array.from({ length: 1200 }, (_, n) => `s${n + 1}`);
    const existence = await checkExistence(store, [...ids, " s1 ", "", " ", "padded", "s%", "S1", "' OR 1 --"]);
    expect(existence).toEqual({ verdict: "checked", present: [...ids, "padded"], absent: ["s%", "S1", "' OR 1 --"] });
  });

  test.for([
    ["missing", ({ store }) => rmSync(store.path), "does not exist"],
    ["empty", ({ store }) => writeFileSync(store.path, ""), "no table"],
    ["damaged", ({ store }) => writeFileSync(store.path, "x".repeat(4096)), "not a database"],
    ["locked", ({ db }) => db.exec("BEGIN EXCLUSIVE"), "locked"],
    ["without its table", ({ db }) => db.exec("DROP TABLE sessions"), "no table"],
    ["without its id column", ({ db }) => db.exec("ALTER TABLE sessions RENAME id TO key"), "no table"],
  ])("a store that is %s proves nothing", async ([, spoil, detail]) => {
    const made = hermes("CREATE TABLE sessions (id TEXT)");
    spoil(made);
    expect(await checkExistence(made.store, ["a"])).toEqual({
      verdict: "unknown",
      detail: expect.stringContaining(detail),
    });
  });

  test("each profile is a store, and reading changes none", async () => {
    const home = scratchFolder();
    const sql = "CREATE TABLE sessions (id TEXT); INSERT INTO sessions VALUES ('a')";
    const stores = [hermes(sql, home).store, hermes(sql, join(home, "profiles", "work")).store];
    expect(findStores("hermes", { env: { HERMES_HOME: home } }).stores).toEqual(stores);
    const before = readFileSync(stores[1].path);
    expect((await listStore(stores[1])).rows).toEqual([{ id: "a", alias: "a", title: null, activeAt: null }]);
    expect(readFileSync(stores[1].path).equals(before)).toBe(true);
  });

  test("only a current lease shows life, and a reaped session did not end in order", async () => {
    const { store } = hermes(`CREATE TABLE sessions (id TEXT, ended_at REAL, end_reason TEXT);
      CREATE TABLE session_turn_leases (conversation_id TEXT, holder TEXT, expires_at REAL);
      INSERT INTO sessions VALUES ('busy', NULL, NULL), ('stale', NULL, NULL), ('over', 1.7e9, 'cli_close'), ('reaped', 1.7e9, 'ws_orphan_reap');
      INSERT INTO session_turn_leases VALUES ('busy', 'h', unixepoch() + 600), ('stale', 'h', unixepoch() - 1)`);
    const sightings = await Promise.all(
      ["busy", "stale", "over", "reaped"].map(async (id) => (await follow(store, id)).look()),
    );
    expect(sightings).toMatchObject([
      { verdict: "present", activity: "working" },
      { verdict: "unknown" },
      { verdict: "absent", status: { orderly: true, endedAt: 1.7e12 } },
      { verdict: "absent", status: { orderly: false, endedAt: null } },
    ]);
  });
});

test("Maestro's playbooks and tabs go by their processes, and its token goes nowhere", async () => {
  const path = scratchFolder();
  const [cli, app] = [startProcess("sleep", ["600"]).pid, startProcess("sleep", ["600"]).pid];
  const startedAt = Date.now();
  writeJson(join(path, "cli-activity.json"), {
    activities: [
      { sessionId: "agent", playbookName: "Tidy", pid: cli, startedAt },
      { sessionId: "reused", pid: cli, startedAt: startedAt - 3_600_000 },
      { sessionId: "zero", pid: 0, startedAt },
    ],
  });
  writeJson(join(path, "maestro-sessions.json"), {
    sessions: [{ name: "Docs", state: "busy", aiTabs: [{ id: "tab", name: null }] }],
  });
  writeJson(join(path, "cli-server.json"), { port: 1, token: "hush", pid: app, startedAt });
  const [activities, tabs] = findStores("maestro", { path }).stores;
  const [playbook, tab] = [await follow(activities, "agent"), await follow(tabs, "tab")];
  const seen = [await playbook.look(), await tab.look(), await listStore(tabs)];
  expect(seen).toMatchObject([
    { verdict: "present", activity: "working" },
    { verdict: "present" },
    { rows: [{ title: "Docs" }] },
  ]);
  for (const id of ["reused", "zero"]) expect((await (await follow(activities, id)).look()).verdict).toBe("unknown");
  writeFileSync(join(path, "cli-server.json"), '{"token": "hush" oops');
  seen.push(await (await follow(tabs, "tab")).look());
  expect(JSON.stringify(seen)).not.toContain("hush");
  for (const pid of [cli, app]) await killProcess(pid);
  expect([await playbook.look(), await tab.look()]).toMatchObject([{ verdict: "absent" }, { verdict: "absent" }]);
  writeFileSync(activities.path, "");
  expect((await checkExistence(activities, ["agent"])).verdict).toBe("unknown");
});

test("a workmux agent is its process, not its pane, and one damaged file stops the check", async (context) => {
  needs(context, "tmux");
  const { folder, start } = privateTmux();
  const { server, pid, pane, socket } = start("work", "sleep 600; read x");
  const probe = createProbe();
  const agentOf = () =>
    probe.tree({ roots: [probe.identify(pid).identity] }).members.find(({ name }) => name === "sleep");
  const { identity } = await until("the agent", agentOf);
  const store = { tool: "workmux", path: join(folder, "agents") };
  mkdirSync(store.path);
  writeJson(join(store.path, "tmux__x__%250.json"), {
    pane_key: { backend: "tmux", instance: socket, pane_id: pane },
    ...{
      status: "waiting",
      pane_pid: pid,
      command: "sleep",
      boot_id: `1:${server}`,
      updated_ts: Math.floor(Date.now() / 1000),
    },
  });
  const [{ id }] = (await listStore(store)).rows;
  const agent = await follow(store, id);
  expect(await agent.look()).toMatchObject({ verdict: "present", activity: "waiting", process: identity });
  await killProcess(identity.pid);
  expect((await agent.look()).verdict).toBe("absent");
  expect((await (await follow(store, id)).look()).verdict).toBe("absent");
  expect(await checkExistence(store, [id, "other"])).toMatchObject({ present: [id], absent: ["other"] });
  writeFileSync(join(store.path, "torn.json"), "{");
  expect((await checkExistence(store, ["other"])).verdict).toBe("unknown");
});

test("a hive-mind session is looked for in its backend", async (context) => {
  needs(context, "tmux");
  const { folder, env, start } = privateTmux();
  start("alive");
  const store = { tool: "hive-mind", path: join(folder, "sessions.json") };
  const entry = { isolationBackend: "tmux", command: "solve", args: ["url"], logPath: "/log" };
  const done = { ...entry, completionStatus: "failed", completionExitCode: 2 };
  writeJson(store.path, { version: 1, sessions: { alive: entry, done, plain: {}, odd: null } });
  const sightings = await Promise.all(
    ["alive", "done", "plain"].map(async (id) => (await follow(store, id, env)).look()),
  );
  expect(sightings).toMatchObject([
    { verdict: "present", command: ["solve", "url"], log: "/log" },
    { verdict: "absent", status: { exitCode: 2 } },
    { verdict: "unknown" },
  ]);
  expect((await checkExistence(store, ["odd"])).present).toEqual(["odd"]);
  writeJson(store.path, { version: 2, sessions: {} });
  expect((await checkExistence(store, ["alive"])).verdict).toBe("unknown");
});

describe("the orphan decision", () => {
  test("removes only what is proven gone, and nothing that the app owns", () => {
    const id = fc.constantFrom("a", " a ", "b", "c", "d", "");
    const records = fc.array(fc.record({ id, owned: fc.boolean() }), { maxLength: 30 });
    const property = fc.property(records, fc.subarray(["a", "b", "c"]), fc.boolean(), (all, absent, force) => {
      const { remove, held } = decideOrphans(all, { verdict: "checked", present: [], absent }, { force });
      expect([...remove, ...held]).toEqual(all.filter((it) => !it.owned && absent.includes(it.id.trim())));
      const doubt = decideOrphans(all, { verdict: "unknown", detail: "locked" }, { force });
      expect(doubt).toEqual({ remove: [], held: [], warning: "locked" });
    });
    fc.assert(property, { seed: 1 });
  });

  test.for([
    [9, 9, false, 9],
    [10, 5, false, 5],
    [10, 6, false, 0],
    [10, 6, true, 6],
  ])("of %i records with %i gone and force %s removes %i", ([count, gone, force, removed]) => {
    const records = Array.from({ length: count }, (_, n) => ({ id: `s${n}` }));
    const absent = records.slice(0, gone).map(({ id }) => id);
    const { remove, held } = decideOrphans(records, { verdict: "checked", present: [], absent }, { force });
    expect([remove.length, held.length]).toEqual([removed, gone - removed]);
  });
});
