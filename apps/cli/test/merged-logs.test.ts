import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { until, World } from "@lifesign/testkit";
import { expect, test } from "vitest";

function watchOutput(world, ...args) {
  const child = world.spawn(args);
  let printed = "";
  child.stdout.on("data", (data) => (printed += data));
  const lines = () => printed.split("\n").filter((line) => line && !line.includes("[lifesign:"));
  return { child, lines, reaches: (count) => until(`${count} lines`, () => lines().length >= count) };
}

test("several logs are merged by time, and the bare command keeps to this project", async () => {
  const world = new World();
  const after = (file) => `until [ -e ${file} ]; do sleep 0.05; done; sleep 0.05`;
  await world.run(`echo 1; touch 1; ${after(2)}; printf 3`, "--name", "web");
  await world.run(`${after(1)}; echo 2 >&2; touch 2`, "--name", "worker");
  await world.run("echo 4", "--project", "elsewhere");
  await world.ok("wait", "web", "worker");
  const merged = "web    | 1\nworker | 2\nweb    | 3\n";
  expect(await world.ok("logs", "worker", "web")).toBe(merged);
  expect(await world.ok("logs")).toBe(merged);
  expect(await world.ok("logs", "--tail", "1", "--stream", "stdout")).toBe("web    | 3\n");
  expect(await world.cli(["logs", "--raw"])).toMatchObject({ code: 2 });
});

test("following a project goes on across a restart and a time with nothing up, and takes in a new service", async () => {
  const world = new World();
  const procfile = (...names) =>
    writeFileSync(join(world.folder, "Procfile"), names.map((name) => `${name}: echo up; exec sleep 600\n`).join(""));
  procfile("web");
  await world.ok("up");
  const all = watchOutput(world, "logs", "--follow");
  const one = watchOutput(world, "logs", "web", "-F");
  await Promise.all([all.reaches(1), one.reaches(1)]);
  await world.ok("restart", "web");
  await world.ok("down");
  procfile("web", "api");
  await world.ok("up");
  await Promise.all([all.reaches(4), one.reaches(3)]);
  expect(all.lines().sort()).toEqual(["api | up", "web | up", "web | up", "web | up"]);
  expect(one.lines()).toEqual(["up", "up", "up"]);
  all.child.kill("SIGINT");
  expect(await once(all.child, "exit")).toEqual([130, null]);
});

test("following a queue misses no short job, and ends when the queue is empty", async () => {
  const world = new World();
  const items = Array.from({ length: 8 }, (_, index) => String(index));
  await world.ok("queue", "q", "--limit", "4");
  await world.cli(["run", "--each", "-", "--queue", "q", "--name", "n{}", "--", "echo"], { input: items.join("\n") });
  const printed = (await world.ok("logs", "--queue", "q", "--follow")).match(/^n\d \| \d$/gm);
  expect(printed.sort()).toEqual(items.map((item) => `n${item} | ${item}`));
});
