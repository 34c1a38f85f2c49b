import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { isAlive, killProcess, Receiver } from "@lifesign/testkit";
import { expect, test } from "vitest";
import { Cluster, LOST } from "../src/cluster.js";
import { eventually } from "../src/eventually.js";

const cluster = new Cluster();
const {
  server,
  clients: [one],
} = cluster;

/** A job that is running on the client "one", and waits there. */
async function running(user = cluster.user()) {
  const gate = cluster.gate();
  const id = await user.submit(gate.script, "--node", "one");
  await user.sees(id, { state: "running" });
  await gate.began();
  return { user, gate, id };
}

async function expectOneTrueRun({ user, gate, id }) {
  await user.sees(id, { outcome: "failed", exitCode: 7, signal: null, node: "one" });
  expect(await user.ok("logs", id, "--follow")).toBe("before\nafter\n");
  expect(gate.runs()).toHaveLength(1);
}

/** Waits until Nomad is done with the job, and with any replacement that it has made. */
async function expectNoSecondRun({ gate, id }) {
  const settled = ({ Status }) => Status !== "pending" && Status !== "blocked";
  await eventually("Nomad to be done with it", () => {
    const evaluations = cluster.api(`/v1/job/lifesign-${id}/evaluations`);
    const over = cluster.allocationsOf(id).every(({ ClientStatus }) => ClientStatus === "failed");
    return over && evaluations.some(({ TriggeredBy }) => TriggeredBy === "reconnect") && evaluations.every(settled);
  });
  expect(gate.runs()).toHaveLength(1);
}

async function collect(id) {
  await eventually("Nomad to collect it", () => {
    cluster.nomad("system", "gc");
    return !JSON.stringify(cluster.api("/v1/allocations")).includes(id);
  });
  await eventually("the client to delete its files", () => readdirSync(join(one.data, "alloc")).length === 0);
}

const killDaemon = async (user) => killProcess((await user.json("daemon", "status")).pid);

test("the daemon brings the result and the log home before Nomad collects them, and then forgets its access", async () => {
  const job = await running();
  await job.gate.open();
  await eventually("the copy", () => readdirSync(join(job.user.home, "nomad/access")).length === 0);
  await collect(job.id);
  await expectOneTrueRun(job);
});

test("a killed daemon loses nothing: a reader finds the result, and the next daemon does too", async () => {
  const [read, left] = [await running(), await running()];
  for (const { user } of [read, left]) await killDaemon(user);
  await read.user.sees(read.id, { state: "running" });
  expect((await read.user.json("ls")).warnings.join()).toContain("Nomad may collect results unseen");
  for (const { gate } of [read, left]) await gate.open();
  expect((await read.user.cli(["wait", read.id])).code).toBe(7);

  await left.user.cli(["daemon", "start"], { env: { NOMAD_ADDR: undefined } });
  await eventually("the copy", () => !existsSync(join(left.user.home, "nomad/owed", left.id)));
  await collect(read.id);
  await expectOneTrueRun(read);
  await expectOneTrueRun(left);
});

test("a deleted database loses neither a running job nor a result that Nomad has collected since", async () => {
  const ended = await running();
  await ended.gate.open();
  await eventually("the copy", () => !existsSync(join(ended.user.home, "nomad/owed", ended.id)));
  await collect(ended.id);
  const live = await running(ended.user);
  await killDaemon(live.user);
  for (const suffix of ["", "-wal", "-shm"]) rmSync(join(live.user.home, `lifesign.db${suffix}`), { force: true });
  await expectOneTrueRun(ended);
  await live.user.sees(live.id, { kind: "job", state: "running" });
  await live.gate.open();
  await expectOneTrueRun(live);
});

test("a job that was collected unseen is lost", async () => {
  const { user, gate, id } = await running();
  await killDaemon(user);
  await gate.open();
  await collect(id);
  await user.sees(id, { outcome: "lost", exitCode: null, endedAt: null, droppedBytes: null, reason: /collected/ });
  expect(await user.cli(["logs", id])).toMatchObject({ code: 3, stderr: expect.stringContaining("may lack") });
  const { url } = await user.json("daemon", "start");
  const { token } = JSON.parse(readFileSync(join(user.home, "daemon/discovery.json"), "utf8"));
  const get = (path) =>
    fetch(new URL(`/v1/sessions/${id}/${path}`, url), { headers: { Authorization: `Bearer ${token}` } });
  expect(await (await get("log")).json()).toMatchObject({ incomplete: expect.stringMatching(/collected|no longer/) });
  expect((await get("log/raw")).headers.get("Lifesign-Incomplete")).toBe("true");
  expect(await (await get("log/stream")).text()).toMatch(/event: end\ndata: {"incomplete":"Nomad/);
});

test("a frozen client makes its jobs unknown, none is started elsewhere, and all recover", async () => {
  const [lasting, ending] = [await running(), await running()];
  const doomed = await running(lasting.user);
  const unpinned = cluster.gate();
  const two = cluster.api("/v1/nodes").find(({ Name }) => Name === "two").ID;
  cluster.nomad("node", "eligibility", "-disable", two);
  const free = { user: ending.user, gate: unpinned, id: await ending.user.submit(unpinned.script) };
  await free.user.sees(free.id, { state: "running", node: "one" });
  cluster.nomad("node", "eligibility", "-enable", two);

  // This leaves it to a reader to seal the job that fails meanwhile.
  await killDaemon(ending.user);
  one.freeze();
  const jobs = [lasting, ending, doomed, free];
  for (const { user, id } of jobs) await user.sees(id, { state: "unknown", reason: /lost contact with its node one/ });
  await ending.gate.open();
  expect((await doomed.user.cli(["stop", doomed.id])).code).toBe(3);
  expect((await doomed.user.cli(["rm", doomed.id])).code).toBe(3);
  expect((await lasting.user.cli(["logs", lasting.id])).code).toBe(3);
  expect(isAlive(doomed.gate.runs()[0][0])).toBe(true);
  for (const { user, id } of jobs) await user.sees(id, { state: "unknown" });

  one.thaw();
  await expectOneTrueRun(ending);
  await doomed.user.sees(doomed.id, (await cluster.sawExitOf(doomed.id)) ? { outcome: "stopped" } : LOST);
  expect(isAlive(doomed.gate.runs()[0][0])).toBe(false);
  for (const job of [lasting, free]) {
    await job.user.sees(job.id, { state: "running" });
    await job.gate.open();
    await expectOneTrueRun(job);
  }
  await expectNoSecondRun(ending);
  for (const { id } of [lasting, doomed, free]) expect(cluster.allocationsOf(id)).toHaveLength(1);
});

test("a job that fails on a frozen client does not run again, though nobody was watching by then", async () => {
  const job = await running();
  await eventually("the daemon to seal it", () => cluster.api(`/v1/job/lifesign-${job.id}`).Name.endsWith("-begun"));
  await killDaemon(job.user);
  one.freeze();
  await eventually("Nomad to miss the node", () => cluster.allocationsOf(job.id)[0].ClientStatus === "unknown");
  await job.gate.open();
  one.thaw();
  await expectNoSecondRun(job);
  await expectOneTrueRun(job);
});

test("a restarted client keeps its jobs and their results, and does not run again one that it lost", async () => {
  const [lasting, ending, wrecked] = [await running(), await running(), await running()];
  await one.kill();
  await ending.gate.open();
  // As after a reboot, both the command and Nomad's executor are gone.
  for (const pid of wrecked.gate.runs()[0].toReversed()) await killProcess(pid);
  one.start();

  await expectOneTrueRun(ending);
  await wrecked.user.sees(wrecked.id, { outcome: "lost", exitCode: null, signal: null });
  expect(wrecked.gate.runs()).toHaveLength(1);
  await lasting.user.sees(lasting.id, { state: "running" });
  await lasting.gate.open();
  await expectOneTrueRun(lasting);
});

test("while the server is away its jobs are unknown, local ones are listed, and a wait outlasts it", async () => {
  const [lasting, ending] = [await running(), await running()];
  const local = await lasting.user.run("sleep 600");
  const waited = once(ending.user.spawn(["wait", ending.id]), "close");

  server.freeze();
  const { sessions } = await lasting.user.json("ls");
  expect(sessions).toMatchObject([
    { id: local, state: "running" },
    { id: lasting.id, state: "unknown", node: "one", reason: expect.stringContaining("did not answer") },
  ]);
  await server.kill();
  await ending.gate.open();
  await ending.user.sees(ending.id, { state: "unknown", reason: /cannot be reached/ });
  expect((await lasting.user.cli(["stop", lasting.id])).code).toBe(3);
  expect((await lasting.user.cli(["ls", "--on", "nomad"])).code).toBe(3);
  const refused = await lasting.user.cli(["run", "--on", "nomad", "--", "true"]);
  expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining("Nothing was submitted") });

  server.start();
  expect((await waited)[0]).toBe(7);
  await expectOneTrueRun(ending);
  await lasting.user.sees(lasting.id, { state: "running" });
  await lasting.gate.open();
  await expectOneTrueRun(lasting);
});

test("an operator's restart, move or drain ends the job, and does not run it again", async () => {
  const user = cluster.user();
  const operations = [
    ({ ID }) => cluster.nomad("alloc", "restart", ID),
    ({ ID }) => cluster.nomad("alloc", "stop", "-detach", ID),
    ({ NodeID }) => cluster.nomad("node", "drain", "-enable", "-force", "-yes", NodeID),
  ];
  for (const operate of operations) {
    const gate = cluster.gate();
    const id = await user.submit(gate.script);
    await user.sees(id, { state: "running" });
    await gate.began();
    const [allocation] = cluster.allocationsOf(id);
    operate(allocation);
    const killed = { outcome: "killed", signal: "SIGTERM", reason: /^Nomad stopped it/ };
    await user.sees(id, (await cluster.sawExitOf(id)) ? killed : LOST);
    await eventually("the job to be over", () => cluster.api(`/v1/job/lifesign-${id}`).Status === "dead");
    expect(gate.runs()).toHaveLength(1);
    cluster.nomad("node", "eligibility", "-enable", allocation.NodeID);
  }
});

test("a submit whose answer is lost makes one job, even if that has ended by the second try", async () => {
  const proxy = await Receiver.start();
  const gate = cluster.gate();
  const isSubmit = ({ json }) => json.EnforceIndex;
  proxy.answer = async (response, request) => {
    const method = isSubmit(request) ? "PUT" : "GET";
    const answer = await fetch(cluster.env.NOMAD_ADDR + request.path, { method, body: request.body || undefined });
    if (isSubmit(request)) return gate.open();
    const body = Buffer.from(await answer.arrayBuffer());
    response.writeHead(answer.status, { "X-Nomad-Index": answer.headers.get("X-Nomad-Index") ?? 0 }).end(body);
  };
  const user = cluster.user({ NOMAD_ADDR: proxy.url });
  const id = await user.submit(gate.script, "--node", "one");
  await expectOneTrueRun({ user, gate, id });

  // Even a copy of the request that arrives late changes nothing.
  const { body } = proxy.requests.find(isSubmit);
  const late = await fetch(`${cluster.env.NOMAD_ADDR}/v1/jobs`, { method: "PUT", body });
  expect(await late.text()).toContain("job already exists");
  expect(cluster.allocationsOf(id)).toHaveLength(1);
});

test("another cluster at the same address proves nothing about a job", async () => {
  const job = await running();
  await Promise.all([server, ...cluster.clients].map((agent) => agent.kill()));
  renameSync(server.data, `${server.data}.kept`);
  server.start();
  await job.user.sees(job.id, { state: "unknown", reason: /cannot be shown to be the cluster/ });

  await server.kill();
  rmSync(server.data, { recursive: true });
  renameSync(`${server.data}.kept`, server.data);
  for (const agent of [server, ...cluster.clients]) agent.start();
  await job.gate.open();
  await expectOneTrueRun(job);
});
