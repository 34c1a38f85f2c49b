import { readFileSync, rmSync } from "node:fs";
import { fileURLToPath } from "node:url";
import Database from "@lifesign/sqlite";
import { isAlive, needs } from "@lifesign/testkit";
import { beforeEach, expect, onTestFinished, test } from "vitest";
import { inside } from "./fixtures/namespaces.js";
import { HOLD, Scene } from "./fixtures/scene.js";

const WRITES_PROOF = ["run", "sh", "-c", "echo ran > proof"];
const refusal = (words) => ({ code: 1, stdout: "", stderr: expect.stringContaining(words) });
const jsonRefusal = (words) => ({ ...refusal(words), stdout: expect.stringMatching(/^\{"error":/) });

function sql(scene, statements) {
  scene.close();
  const database = new Database(scene.database);
  onTestFinished(() => void database.close());
  return database.exec(statements);
}

beforeEach((context) => needs(context, "linux"));

test("under a held write lock jobs are listed and stopped, and none starts", async () => {
  const scene = new Scene();
  const job = await scene.start(HOLD);
  const lock = sql(scene, "BEGIN IMMEDIATE");
  expect(await scene.json("stop", job.id)).toMatchObject({
    session: { outcome: "stopped" },
    warnings: [expect.stringContaining("locked")],
  });
  expect(await scene.cli(WRITES_PROOF)).toMatchObject(refusal("locked"));
  expect((await scene.monitor.list()).sessions).toMatchObject([{ id: job.id, outcome: "stopped" }]);
  lock.close();
  expect(scene.read("proof")).toBe("");
});

test("a lock that shuts out readers is an error, yet a job can be stopped", async () => {
  const scene = new Scene();
  const job = await scene.start(HOLD);
  sql(scene, "PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE");
  const [listed, stopped] = await Promise.all([scene.cli(["ls", "--json"]), scene.json("stop", job.id)]);
  expect(listed).toMatchObject(jsonRefusal("locked"));
  expect([stopped.verdict, isAlive(job.pid)]).toEqual(["stopped", false]);
});

test("a damaged database is kept, jobs can be stopped, and a repair brings back every result", async () => {
  const scene = new Scene();
  const failed = await scene.monitor.wait((await scene.start("exit 7")).id);
  const [stopped, live] = [await scene.start(HOLD, { name: "web" }), await scene.start(HOLD)];
  scene.close();
  const garbage = "not a database ".repeat(500);
  scene.write("state/lifesign.db", garbage);

  expect(await scene.cli(["ls", "--json"])).toMatchObject(jsonRefusal("doctor --repair"));
  await expect(scene.start("true")).rejects.toMatchObject({ code: "STORE_DAMAGED" });
  expect(await scene.monitor.stop("web")).toMatchObject({ verdict: "stopped" });
  const { repair } = await scene.json("doctor", "--repair");
  expect(readFileSync(repair.setAside, "utf8")).toBe(garbage);
  expect((await scene.monitor.list()).sessions).toMatchObject([
    failed,
    { id: live.id, state: "running", pid: live.pid },
    { id: stopped.id, outcome: "stopped" },
  ]);
});

test("a newer database is refused and left as it is, even by a repair, yet a job can be stopped", async () => {
  const scene = new Scene();
  const job = await scene.start(HOLD);
  sql(scene, "PRAGMA user_version = 999").close();
  const before = readFileSync(scene.database);
  expect(await scene.cli(["ls", "--json"])).toMatchObject(jsonRefusal("newer version"));
  await expect(scene.monitor.repair()).rejects.toMatchObject({ code: "STORE_TOO_NEW" });
  expect(await scene.monitor.stop(job.id)).toMatchObject({ session: { outcome: "stopped" } });
  expect(readFileSync(scene.database).equals(before)).toBe(true);
});

test("a rebuilt record does not blame a stranger for a signal that lifesign sent", async () => {
  const scene = new Scene();
  const job = await scene.start(HOLD);
  await scene.monitor.signal(job.id, "TERM");
  expect(await scene.monitor.wait(job.id)).toMatchObject({ outcome: "stopped", signal: "SIGTERM" });
  scene.close();
  rmSync(scene.database);
  expect(await scene.monitor.show(job.id)).toMatchObject({ outcome: "stopped", signal: "SIGTERM" });
});

test("commands that race to create the store each start one job", async () => {
  const scene = new Scene();
  const ids = await Promise.all([1, 2, 3, 4].map((code) => scene.run(`echo ${code} >> ledger; exit ${code}`)));
  for (const [index, id] of ids.entries()) expect((await scene.monitor.wait(id)).exitCode).toBe(index + 1);
  expect(scene.read("ledger").split("\n").sort().join("")).toBe("1234");
});

test("a state folder on a network file system draws a warning", async () => {
  const scene = new Scene();
  const env = { NODE_OPTIONS: `--require "${fileURLToPath(new URL("fixtures/nfs.cjs", import.meta.url))}"` };
  // The first call finds that the folder is yet to be made.
  for (const command of ["doctor", "ls", "doctor"]) {
    expect((await scene.cli([command, "--json"], { env })).stdout).toContain("network file system (NFS)");
  }
});

test.for([
  ["KillUserProcesses=yes", "session-1.scope", "echo KillUserProcesses=yes > /etc/systemd/logind.conf", "warning"],
  ["lingering off", "user@0.service/app.slice", "", "warning"],
  ["lingering on", "user@0.service/app.slice", "touch /var/lib/systemd/linger/root", "ok"],
])("doctor says whether a logout will end jobs: %s", async ([, unit, setting, status], context) => {
  needs(context, "namespaces");
  const scene = new Scene();
  scene.write("cgroup", `0::/user.slice/user-0.slice/${unit}\n`);
  const setup = [
    "mkdir -p etc/systemd lib/systemd/linger; cp /etc/passwd /etc/ld.so.cache etc",
    "mount --bind cgroup /proc/$$/cgroup; mount --bind lib /var/lib; mount --bind etc /etc",
  ];
  const { checks } = await scene.jsonUnder(inside([...setup, setting].join("\n")), "doctor");
  expect(checks.find(({ name }) => name === "logout")).toMatchObject({ status });
});
