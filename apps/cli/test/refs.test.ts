import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { until, World } from "@lifesign/testkit";
import { expect, test } from "vitest";

const SLEEP = ["--", "sleep", "600"];

/** Makes a git work tree, and gives a function that runs lifesign in it. */
function checkout(world, name, files = {}) {
  const cwd = join(world.folder, name);
  mkdirSync(join(cwd, ".git"), { recursive: true });
  for (const [file, text] of Object.entries(files)) writeFileSync(join(cwd, file), text);
  return (...args) => world.cli(args, { cwd });
}

const idOf = async (call) => (await call).stdout.trim();

test("a name that this project defines never means another project's session, even if ours has never run", async () => {
  const world = new World();
  const [a, b] = ["a", "b"].map((name) => checkout(world, name, { Procfile: "web: sleep 600\n" }));
  await a("up");
  const { id } = JSON.parse((await a("show", "web", "--json")).stdout);
  for (const command of ["stop", "restart", "pause", "rm", "logs"]) {
    const { code, stderr } = await b(command, "web");
    expect([command, code]).toEqual([command, 1]);
    expect(stderr).toContain(`Session ${id} has that name, but belongs to ${world.folder}/a`);
  }
  expect((await world.json("show", id)).state).toBe("running");
});

test("any other name may mean another project's session, and the project is named", async () => {
  const world = new World();
  const [a, b] = [checkout(world, "a"), checkout(world, "b", { Procfile: "web: sleep 600\n" })];
  const id = await idOf(a("run", "--name", "tunnel", ...SLEEP));
  expect((await a("show", "tunnel")).stderr).toBe("");
  const { code, stderr } = await b("stop", "tunnel");
  expect(code).toBe(0);
  expect(stderr).toContain(`"tunnel" is ${id}, of another project: ${world.folder}/a.`);
});

test("a name means this project's session before a newer one of another", async () => {
  const world = new World();
  const [a, b] = [checkout(world, "a"), checkout(world, "b")];
  const ours = await idOf(a("run", "--name", "build", "--", "true"));
  await world.cli(["wait", ours]);
  const theirs = await idOf(b("run", "--name", "build", ...SLEEP));
  expect(JSON.parse((await a("stop", "build", "--json")).stdout).session.id).toBe(ours);
  expect((await world.json("show", theirs)).state).toBe("running");
});

test("a change needs four characters of an id, and a read does not", async () => {
  const world = new World();
  const id = await world.run("exec sleep 600");
  const short = id.slice(0, 3);
  for (const args of [["stop"], ["restart"], ["pause"], ["ack"], ["rm"], ["run", "--after"]]) {
    const { code, stderr } = await world.cli([...args, short, ...(args[0] === "run" ? SLEEP : [])]);
    expect([args, code, stderr]).toEqual([args, 1, expect.stringContaining("at least 4 characters")]);
  }
  expect((await world.json("show", short)).state).toBe("running");
  expect((await world.json("stop", id.slice(0, 4))).verdict).toBe("stopped");
});

test("a name means the live session before a newer ended one, and of two live ones neither is changed", async () => {
  const world = new World();
  const report = async (name) => {
    const job = await world.json("show", await world.run("exec sleep 600"));
    return { ...(await world.json("report", "idle", "--pid", String(job.pid), "--name", name)), job: job.id };
  };
  const [older, newer] = [await report("helper"), await report("helper")];
  const { code, stderr } = await world.cli(["stop", "helper"]);
  expect([code, stderr]).toEqual([2, expect.stringContaining(`${newer.id}, ${older.id}`)]);
  await world.ok("stop", newer.job);
  expect((await world.json("show", "helper")).id).toBe(older.id);
});

test("a report cannot take the name of a live job", async () => {
  const world = new World();
  const web = await world.json("show", await world.run("exec sleep 600", "--name", "web"));
  const { stdout } = await world.cli(["report", "idle", "--pid", String(web.pid), "--name", "web", "--json"]);
  expect(JSON.parse(stdout).error.code).toBe("NAME_HELD");
  expect((await world.json("ls")).sessions.map(({ id }) => id)).toEqual([web.id]);
});

test("a job has one live copy whichever attempt is restarted, also once those between are removed", async () => {
  const world = new World();
  const restart = async (id) => (await world.ok("restart", id)).trim();
  const first = await world.run("exec sleep 600");
  const second = await restart(first);
  const third = await restart(second);
  await world.ok("rm", second);
  expect((await world.cli(["restart", first])).stderr).toContain(`already been restarted as ${third}`);
  await world.ok("stop", third);
  expect((await world.json("show", await restart(first))).restartOf).toBe(third);
  expect((await world.json("ls", "--state", "running")).sessions).toHaveLength(1);
});

test("whoever follows a job is told its next attempt after a restart", async () => {
  const world = new World();
  const id = await world.run("echo up; exec sleep 600");
  const follower = world.spawn(["logs", id, "--follow"]);
  await until("its output", () => follower.stdout.read());
  const told = text(follower.stderr);
  const next = (await world.ok("restart", id)).trim();
  expect(await told).toContain(`The next attempt after ${id} is ${next}.`);
});

test("a job in a parent folder is not the own job of a repository below it", async () => {
  const world = new World();
  const id = await world.run("exec sleep 600", "--name", "web");
  const { code } = await checkout(world, "a", { Procfile: "web: sleep 600\n" })("stop", "web");
  expect([code, (await world.json("show", id)).state]).toEqual([1, "running"]);
});

test("a job in this folder is the caller's own, whatever label its project has", async () => {
  const world = new World();
  const here = checkout(world, "a");
  await world.cli(["wait", await idOf(here("run", "--name", "x", "--", "true"))]);
  const live = await idOf(here("run", "--name", "x", "--project", "auth", ...SLEEP));
  expect(JSON.parse((await here("stop", "x", "--json")).stdout).session).toMatchObject({
    id: live,
    outcome: "stopped",
  });
});

test("a stop of an attempt that a person has restarted names the one that runs on", async () => {
  const world = new World();
  const first = await world.run("exec sleep 600");
  const second = (await world.ok("restart", first)).trim();
  expect((await world.cli(["stop", first])).stderr).toContain(`restarted as ${second}, which was not stopped`);
});

test("two attempts of one job in one restart run it once more", async () => {
  const world = new World();
  const first = await world.run("true");
  const second = (await world.ok("restart", first)).trim();
  await world.ok("wait", second);
  expect((await world.json("restart", first, second)).restarted).toHaveLength(1);
});
