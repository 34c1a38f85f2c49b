import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { needs, until, World } from "@lifesign/testkit";
import { expect, test } from "vitest";

test("run says when a scheduled job is due, and ls counts down in hours", async () => {
  const world = new World({ TZ: "Asia/Tokyo" });
  const { stderr } = await world.cli([
    "run",
    "--name",
    "leap",
    "--cron",
    "0 9 29 2 *",
    "--ready-log",
    "x",
    "--",
    "true",
  ]);
  expect(stderr).toMatch(/It is scheduled for \d{4}-02-29T00:00:00Z/);
  await world.run("true", "--name", "later", "--delay", "5h");
  expect(await world.ok("ls")).toMatch(/later +queued +next in 4h59m/);
  expect(await world.ok("show", "leap")).toMatch(/schedule +0 9 29 2 \* in Asia\/Tokyo/);
  expect((await world.cli(["run", "--cron", "0 25 * * *", "--", "true"])).code).toBe(2);
  await world.ok("stop", "leap", "later");
});

test("up leaves a scheduled service waiting, and starts a failed one that waits for a change", async () => {
  const world = new World();
  const file = `
    [services.backup]
    command = "true"
    cron = "0 9 29 2 *"
    [services.web]
    command = "[ -e fixed ] && sleep 60"
    watch = ["src/**"]
  `;
  writeFileSync(join(world.folder, "lifesign.toml"), file);
  const statuses = async () =>
    JSON.parse((await world.cli(["up", "--json"])).stdout).results.map(({ action, status }) => `${action} ${status}`);
  await statuses();
  await world.reaches("web", { state: "queued" });
  expect(await world.ok("ls")).toMatch(/web +failed \(1\) +open failure[\s\S]+web +queued +awaits a change/);
  writeFileSync(join(world.folder, "fixed"), "");
  expect(await statuses()).toEqual(["keep scheduled", "restart running"]);
  await world.ok("down");
  expect(await world.ok("ls")).not.toMatch(/queued|running|open failure/);
});

test("an exhausted limit on watched files is reported, and the job runs on", async (context) => {
  needs(context, "linux", "namespaces");
  const world = new World();
  mkdirSync(join(world.folder, "src"));
  for (let n = 0; n < 60; n++) writeFileSync(join(world.folder, "src", String(n)), "");
  // The limit is that of a user namespace of the daemon's own.
  const prefix = ["unshare", "-Ur", "sh", "-c", 'echo 30 > /proc/sys/user/max_inotify_watches && exec "$@"', "sh"];
  await world.cli(["daemon", "start"], { prefix });
  await world.run("sleep 60", "--name", "web", "--watch", "src");
  await until("the report", async () =>
    (await world.json("show", "web")).reason.includes("fs.inotify.max_user_watches"),
  );
  await world.reaches("web", { state: "running" });
  const { stdout, stderr } = await world.cli(["ls"]);
  expect(stdout).toContain("not watching");
  expect(stderr).toContain("Changes to the files of web may go unnoticed");
});
