import { readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { openMonitor } from "@lifesign/monitor";
import { isAlive, killProcess, until } from "@lifesign/testkit";
import { expect, test } from "vitest";
import { applyPlan, followProject, planUp } from "../src/index.js";
import { byService, setUp } from "./fixtures.js";

/** Notes its start and its stop in `order`, and is ready after `first`. */
const service = (name, rest = "", first = ":") => `[services.${name}]
command = "trap 'echo -${name} >> order; exit' TERM; ${first}; echo +${name} >> order; echo up; sleep 600 & wait"
readyLog = "^up$"
${rest}
`;
const CHAIN = service("worker", 'dependsOn = "web"') + service("web", 'dependsOn = "db"') + service("db");
const ids = ({ running }) => running.map(({ id }) => id).sort();

test("services start in order, a second up changes nothing, and down is in reverse even with the file gone", async () => {
  const { up, down, linesOf, folder } = setUp({ "lifesign.toml": CHAIN });
  const first = await up();
  expect(byService(first, "status")).toEqual({ db: "ready", web: "ready", worker: "ready" });
  const second = await up();
  expect(byService(second, "action")).toEqual({ db: "keep", web: "keep", worker: "keep" });
  expect(ids(second)).toEqual(ids(first));

  rmSync(join(folder, "lifesign.toml"));
  expect(await down()).toMatchObject({ ok: true, running: [] });
  expect(linesOf("order")).toEqual(["+db", "+web", "+worker", "-worker", "-web", "-db"]);
  expect(first.running.filter(({ pid }) => isAlive(pid))).toEqual([]);
});

test("only what changed restarts, and what was dropped stops", async () => {
  const b = service("b", 'envFile = "b.env"');
  const { up, write } = setUp({
    "lifesign.toml": service("a") + b + service("c", "env = { X = 1, Y = 2 }") + service("d"),
    "b.env": "K=1",
  });
  await up();
  write({
    "lifesign.toml": `# reordered\n${service("c", "env = { Y = 2, X = 1 }")}${b}${service("a", 'grace = "1s"')}`,
    "b.env": "K=2",
  });
  const report = await up();
  expect(report.results.map(({ service, action, reason, status }) => [service, action, reason, status])).toEqual([
    ["d", "stop", "it is no longer in the file", "stopped"],
    ["c", "keep", "nothing changed", "ready"],
    ["b", "restart", "its variables changed", "ready"],
    ["a", "restart", "its definition changed", "ready"],
  ]);
  expect(report.running).toHaveLength(3);
});

test("a named service brings up what it needs, and takes down what needs it", async () => {
  const { up, down, write } = setUp({ "lifesign.toml": CHAIN + service("docs") });
  expect(Object.keys(byService(await up({ services: ["web"] }), "status"))).toEqual(["db", "web"]);
  await expect(up({ services: ["wrker"] })).rejects.toThrow('no service "wrker". Did you mean worker?');
  await up();
  write({ "lifesign.toml": "[broken" });
  await expect(down({ services: ["wbe"] })).rejects.toMatchObject({ code: "UNKNOWN_SERVICE" });
  const { results, running } = await down({ services: ["web"] });
  expect(results.map(({ service }) => service)).toEqual(["worker", "web"]);
  expect(running.map(({ name }) => name).sort()).toEqual(["db", "docs"]);
});

test("independent services start together", async () => {
  const meet = (me, other) => service(me, "", `touch ${me}; until [ -e ${other} ]; do sleep 0.05; done`);
  expect(await setUp({ "lifesign.toml": meet("a", "b") + meet("b", "a") }).up()).toMatchObject({ ok: true });
});

test("a failure has its reason and last lines, holds back what needs it, and leaves the rest", async () => {
  const broken = service("web", 'dependsOn = "db"', "echo no such table >&2; exit 3");
  const absent = '[services.absent]\ncommand = ["no-such-program"]\n';
  const report = await setUp({
    "lifesign.toml": service("db") + broken + service("worker", 'dependsOn = "web"') + absent,
  }).up();
  expect(byService(report, "status")).toEqual({ db: "ready", web: "failed", worker: "skipped", absent: "failed" });
  expect(byService(report, "failure")).toMatchObject({
    web: { code: "NOT_READY", message: expect.stringContaining("code 3"), lastLines: ["no such table"] },
    absent: { message: expect.stringContaining("no-such-program") },
  });
  expect(report).toMatchObject({ ok: false, running: [{ name: "db" }] });
});

test("a step runs to its end before what comes after it, and again only when that starts again", async () => {
  const file = (script, rest = "") => `${service("db")}${service("web", `after = "migrate"\n${rest}`)}
[services.migrate]\ncommand = "${script}"\ndependsOn = "db"`;
  const { up, down, write, linesOf } = setUp({ "lifesign.toml": file("echo migrate >> order") });
  expect(byService(await up(), "status").migrate).toBe("succeeded");
  expect(byService(await up(), "action").migrate).toBe("keep");
  write({ "lifesign.toml": file("echo migrate >> order", "env.A = 1") });
  await up();
  await down({ services: ["db"] });
  expect(linesOf("order")).toEqual(["+db", "migrate", "+web", "-web", "migrate", "+web", "-web", "-db"]);
  write({ "lifesign.toml": file("echo bad; exit 1") });
  const report = await up();
  expect(byService(report, "status")).toMatchObject({ migrate: "failed", web: "skipped" });
  expect(byService(report, "failure").migrate.lastLines).toEqual(["bad"]);
});

test("a name that another project holds gets the folder's, and each project stops only its own", async () => {
  const web = service("web");
  const { up, down } = setUp({ "lifesign.toml": web, "a/blog/lifesign.toml": web, "b/blog/lifesign.toml": web });
  const names = [];
  for (const from of [".", "a/blog", "b/blog"]) names.push((await up({ from })).running[0].name);
  expect(names).toEqual(["web", "web@blog", expect.stringMatching(/^web@blog-\w{6}$/)]);
  await down();
  expect(await up({ from: "a/blog" })).toMatchObject({ results: [{ action: "keep", session: { name: "web@blog" } }] });
});

test("several ups at once start each service once", async () => {
  const { up, linesOf } = setUp({ "lifesign.toml": CHAIN });
  expect((await Promise.all([up(), up(), up()])).map(({ ok }) => ok)).toEqual([true, true, true]);
  expect(linesOf("order")).toEqual(["+db", "+web", "+worker"]);
});

test("moving from a Procfile to lifesign.toml replaces its services", async () => {
  const { up, write, linesOf } = setUp({ Procfile: "web: echo $PORT > port; exec sleep 600", ".env": "PORT=8000" });
  expect(byService(await up(), "status")).toEqual({ web: "running" });
  write({ "lifesign.toml": service("web") });
  expect(await up()).toMatchObject({ results: [{ action: "restart" }], running: [{ name: "web" }] });
  expect(linesOf("port")).toEqual(["8000"]);
});

test("a secret reaches the service, but no plan, report or database, and its digest differs by state folder", async () => {
  const { up, read, world, monitor, linesOf } = setUp({
    "lifesign.toml": service("web", "", "echo $TOKEN > seen"),
    ".env": "TOKEN=hunter2",
  });
  const project = await read();
  const report = await up();
  expect(linesOf("seen")).toEqual(["hunter2"]);
  const database = ["lifesign.db", "lifesign.db-wal"].map((name) => readFileSync(join(world.home, name), "latin1"));
  expect(JSON.stringify([await planUp(monitor, project), report, database])).not.toContain("hunter2");
  expect(statSync(join(world.home, "project.key")).mode & 0o777).toBe(0o600);

  const other = openMonitor({ home: join(world.folder, "other") });
  const { running } = await applyPlan(other, await planUp(other, project), { project, env: world.env });
  other.close();
  expect(running[0].tags.digest).not.toBe(report.running[0].tags.digest);
});

test("a service whose state is unknown is neither restarted nor doubled", async () => {
  const { up, read, write, monitor } = setUp({ "lifesign.toml": service("web") });
  const before = await up();
  write({ "lifesign.toml": service("web", "env.A = 1") });
  const doubt = (session) => ({ ...session, state: "unknown" });
  const blind = {
    ...monitor,
    list: async (filter) => ({ sessions: (await monitor.list(filter)).sessions.map(doubt) }),
    get: async (ref) => doubt(await monitor.get(ref)),
  };
  const project = await read();
  const report = await applyPlan(blind, await planUp(blind, project), { project });
  expect(report).toMatchObject({ ok: false, results: [{ action: "keep", failure: { code: "CANNOT_TELL" } }] });
  expect(ids(report)).toEqual(ids(before));
});

test("following goes on across a restart, and ends when the project is down", async () => {
  const { up, down, monitor, folder } = setUp({ "lifesign.toml": service("web") });
  await up();
  const seen = [];
  const following = followProject(monitor, join(folder, "lifesign.toml"), (batch) => {
    for (const { service, type, text } of batch) seen.push(`${service} ${text ?? type}`);
  });
  await until("the first line", () => seen.length === 1);
  await monitor.restart("web");
  await until("the next attempt's line", () => seen.length === 3);
  await down();
  await following;
  expect(seen).toEqual(["web up", "web ended", "web up", "web ended"]);
});

test("down calls off the restart of a service whose crash nobody has noticed", async () => {
  const { up, down, monitor } = setUp({ "lifesign.toml": service("web", 'restart = "always"') });
  const [{ pid, keeperPid }] = (await up()).running;
  await killProcess(pid);
  await until("its keeper to exit", () => !isAlive(keeperPid));
  expect(await down()).toMatchObject({ results: [{ status: "stopped" }], running: [] });
  expect((await monitor.show("web")).state).toBe("ended");
});

test("up waits for a restart that is due, and says so of a paused service", async () => {
  const { up, monitor } = setUp({
    "lifesign.toml": '[services.web]\ncommand = ["sleep", "600"]\nrestart = "always"\nrestartDelay = "1ms"',
  });
  const [first] = (await up()).running;
  await killProcess(first.pid);
  await monitor.wait(first.id);
  const waiting = up();
  await until("the restart", async () => {
    await monitor.applyPolicies();
    return (await monitor.show("web")).state === "running";
  });
  expect(await waiting).toMatchObject({ ok: true, results: [{ action: "keep", session: { restartOf: first.id } }] });
  await monitor.pause("web");
  expect((await up()).results[0].failure.message).toContain("It is paused");
});

test("a finished step stays finished when its session is pruned, until it changes or fails", async () => {
  const file = (command) => ({
    "lifesign.toml": `[services.seed]\ncommand = "${command}"\n[services.app]\ncommand = "sleep 600"\nafter = ["seed"]`,
  });
  const { up, monitor, write, linesOf } = setUp(file("echo one >> ran"));
  const upAfterPrune = async (options?) => (await monitor.prune({})) && byService(await up(options), "status");
  await up();
  expect(await upAfterPrune()).toEqual({ seed: "succeeded", app: "running" });
  expect(linesOf("ran")).toEqual(["one"]);

  write(file("echo two >> ran; test ! -e broken"));
  await upAfterPrune();
  await upAfterPrune();
  expect(linesOf("ran")).toEqual(["one", "two"]);

  write({ broken: "" });
  expect(await upAfterPrune({ services: ["seed"] })).toEqual({ seed: "failed" });
  expect(await upAfterPrune()).toMatchObject({ seed: "failed" });
});
