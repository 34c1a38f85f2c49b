import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { openStore } from "@lifesign/store";
import { emptyCluster, Receiver } from "@lifesign/testkit";
import { expect, onTestFinished, test } from "vitest";
import { scheduleForNomad } from "../src/backends/nomad/schedule.js";
import { openMonitor } from "../src/index.js";

// The cluster here forgets each job at once, so a job that is sent is `lost`. `npm run test:nomad` has a real one.

async function setUp(onSubmit?) {
  const { server, world } = await emptyCluster(onSubmit);
  const open = (env = { NOMAD_ADDR: server.url, NOMAD_TOKEN: "first-token" }, options = {}) => {
    const monitor = openMonitor({ home: world.home, env, ...options });
    onTestFinished(() => monitor.close());
    return monitor;
  };
  const sent = () => server.requests.flatMap(({ json }) => json.Job ?? []);
  const configure = (text) => {
    mkdirSync(world.home, { recursive: true });
    writeFileSync(join(world.home, "config.toml"), text);
  };
  return { server, world, open, sent, configure, monitor: open() };
}

const JOB = { on: "nomad", command: ["true"], owner: null };
const jobIds = (sessions) => sessions.map(({ id }) => `lifesign-${id}`);

test("a list waits here, and a process without the variables submits each job once, in its turn", async () => {
  const { server, world, open, sent, monitor } = await setUp();
  const jobs = await monitor.runEach(["a", "b", "c"], { ...JOB, queue: "q", env: { SECRET: "hidden-value" } });
  expect(jobs[0]).toMatchObject({ state: "queued", cwd: null, command: ["true", "a"], nomad: { allocationId: null } });
  await monitor.stop(jobs[1].id);
  expect(sent()).toEqual([]);

  const daemon = open({});
  await daemon.applyPolicies();
  expect(sent()).toHaveLength(1);
  for (const _ of jobs) await daemon.applyPolicies();
  expect(sent().map(({ ID }) => ID)).toEqual(jobIds([jobs[0], jobs[2]]));
  expect(JSON.stringify(sent()[0])).toContain("hidden-value");
  expect(new Set(server.requests.map(({ headers }) => headers["x-nomad-token"]))).toEqual(new Set(["first-token"]));
  for (const name of readdirSync(world.home).filter((name) => name.startsWith("lifesign.db")))
    expect(readFileSync(join(world.home, name)).includes("hidden-value")).toBe(false);
  expect(statSync(join(world.home, "nomad/jobs", jobs[0].id, "start.json")).mode & 0o777).toBe(0o600);

  const { restarted } = await monitor.restartFailures({ queue: "q" });
  expect(restarted).toMatchObject([{ command: ["true", "a"] }, { command: ["true", "c"] }]);
});

test("a list of which one job cannot be queued leaves nothing behind", async () => {
  const { world, monitor } = await setUp();
  await monitor.run({ ...JOB, name: "task-2", delayMs: 60_000 });
  const queued = monitor.runEach(["a", "b"], { ...JOB, queue: "q", name: "task" });
  await expect(queued).rejects.toMatchObject({ code: "NAME_HELD" });
  expect(readdirSync(join(world.home, "nomad/jobs"))).toHaveLength(1);
  expect(readdirSync(join(world.home, "nomad/staged"))).toEqual([]);
});

test("a job goes on waiting while its token is refused, and a reader with a new one mends that", async () => {
  const { server, open, sent, monitor } = await setUp();
  const { id } = await monitor.run({ ...JOB, queue: "q" });
  const { answer } = server;
  server.answer = (response, request) =>
    request.headers["x-nomad-token"] === "first-token" ? response.writeHead(403).end() : answer(response, request);
  await expect(monitor.run({ ...JOB, queue: "q" })).rejects.toThrow("Nothing was queued");

  const daemon = open({});
  await expect(daemon.applyPolicies()).rejects.toMatchObject({ code: "NOMAD_DENIED" });
  const seen = await open({ NOMAD_ADDR: server.url, NOMAD_TOKEN: "second-token" }).get(id);
  expect(seen).toMatchObject({ state: "queued", reason: expect.stringContaining("refused the token") });
  await daemon.applyPolicies();
  expect(sent()).toHaveLength(1);
});

test("a queued job that Nomad refuses, or whose file is damaged, is not-started with the reason", async () => {
  const { world, monitor } = await setUp((response) => response.writeHead(400).end("quota exceeded"));
  const [refused, damaged] = await monitor.runEach(["a", "b"], { ...JOB, queue: "q" });
  writeFileSync(join(world.home, "nomad/jobs", damaged.id, "start.json"), "{");
  for (const _ of [refused, damaged]) await monitor.applyPolicies();
  expect([await monitor.get(refused.id), await monitor.get(damaged.id)]).toMatchObject([
    { outcome: "not-started", reason: expect.stringContaining("quota exceeded") },
    { outcome: "not-started", reason: expect.stringContaining("is damaged") },
  ]);
});

test("a job is not sent again when the database has forgotten that it was", async () => {
  const { world, sent, monitor } = await setUp();
  const { id } = await monitor.run({ ...JOB, queue: "q" });
  const store = openStore(join(world.home, "lifesign.db"));
  onTestFinished(() => store.close());
  const { revision: _, ...waiting } = store.sessions.get(id);
  await monitor.applyPolicies();
  store.sessions.remove(id, store.sessions.get(id).revision);
  store.sessions.create(waiting);
  await monitor.applyPolicies();
  expect(sent()).toHaveLength(1);
  expect((await monitor.get(id)).state).not.toBe("queued");
});

test("after the database is lost, a job that waited is not submitted until it is restarted", async () => {
  const { world, open, sent, monitor } = await setUp();
  const { id } = await monitor.run({ ...JOB, queue: "q" });
  monitor.close();
  for (const suffix of ["", "-wal", "-shm"]) rmSync(join(world.home, `lifesign.db${suffix}`), { force: true });
  const later = open();
  await later.applyPolicies();
  expect([(await later.get(id)).outcome, sent()]).toEqual(["not-started", []]);
  const again = await later.restart(id);
  await later.applyPolicies();
  expect(sent().map(({ ID }) => ID)).toEqual(jobIds([again]));
});

test("the token is deleted once the last job that waited has been called off", async () => {
  const { world, monitor } = await setUp();
  const { id } = await monitor.run({ ...JOB, delayMs: 60_000 });
  await monitor.collectFromNomad();
  expect(readdirSync(join(world.home, "nomad/access"))).toHaveLength(1);
  await monitor.stop(id);
  await monitor.collectFromNomad();
  expect(readdirSync(join(world.home, "nomad/access"))).toEqual([]);
  await monitor.remove(id);
  expect(existsSync(join(world.home, "nomad/jobs", id))).toBe(false);
});

test("only a job that the first release would misread is stored out of its reach", async () => {
  const { world, monitor } = await setUp();
  const store = openStore(join(world.home, "lifesign.db"));
  onTestFinished(() => store.close());
  const detailsOf = async (options) => store.sessions.get((await monitor.run({ ...JOB, ...options })).id).details;
  expect((await detailsOf({})).nomad).toHaveProperty("cluster");
  for (const options of [{ timeoutMs: 1000 }, { restart: { policy: "always" } }, { cron: "@hourly" }])
    expect((await detailsOf(options)).nomad).not.toHaveProperty("cluster");
  expect((await detailsOf({ queue: "q" })).policy.notBefore).toBeTypeOf("object");
});

test("a job whose options were not kept is refused a restart by name", async () => {
  const { world, monitor } = await setUp();
  const { id } = await monitor.run(JOB);
  rmSync(join(world.home, "nomad/jobs", id, "start.json"));
  await expect(monitor.restart(id)).rejects.toThrow("its environment was not kept");
});

test("the settings name the cluster, and their token goes to no other", async () => {
  const { server, open, sent, configure } = await setUp();
  const server2 = await Receiver.start();
  server2.answer = server.answer;
  const ofServer = open({ NOMAD_ADDR: server2.url }, { clusterFromSettings: true });
  await expect(ofServer.run(JOB)).rejects.toThrow("the settings name no Nomad cluster");

  configure(`[nomad]\naddress = "${server.url}"\nnamespace = "team"\ntoken = "from-settings"\n`);
  await ofServer.run(JOB);
  await open({}).run(JOB);
  expect(sent()).toMatchObject([{ Namespace: "team" }, { Namespace: "team" }]);
  expect(server.requests.every(({ headers }) => headers["x-nomad-token"] === "from-settings")).toBe(true);
  expect(server2.requests).toEqual([]);
  expect((await open({ NOMAD_ADDR: server2.url }).run(JOB)).nomad.namespace).toBe("default");
  expect(server2.requests.some(({ headers }) => headers["x-nomad-token"])).toBe(false);

  configure('[nomad]\naddress = "nomad.example"\n');
  await expect(ofServer.run(JOB)).rejects.toThrow("nomad.address must be a URL");
});

test.for([
  [{ cron: "*/20 9-10 * JAN,JUL FRI-SUN" }, "0 0,20,40 9,10 * 1,7 0,5,6 *"],
  [{ cron: "5 4 3 1,15 1 WED" }, "5 4 3 1,15 1 3 *"],
  [{ cron: "@yearly" }, "0 0 0 1 1 * *"],
  [{ cron: "30 3 * 1 *", timezone: "Europe/Berlin" }, "0 30 3 * 1 * *"],
  [{ cron: "30 */12 * 1 *", timezone: "America/Havana" }, "0 30 0,12 * 1 * *"],
  [{ cron: "30 2 * * *", timezone: "Europe/Berlin" }, undefined],
  [{ cron: "30 1 * * *", timezone: "America/New_York" }, undefined],
  [{ cron: "0 0 L * *" }, undefined],
  [{ cron: "0 0 * * MON#2" }, undefined],
  [{ cron: "@daily", queue: "q" }, undefined],
  [{ cron: "@daily", catchUp: true }, undefined],
])("Nomad is given the schedule %j as %s", ([policy, cron]) => {
  expect(scheduleForNomad(policy, Date.UTC(2025, 0, 1))?.cron).toBe(cron);
});
