import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Database from "@lifesign/sqlite";
import { isAlive, needs, World } from "@lifesign/testkit";
import { beforeEach, expect, onTestFinished, test } from "vitest";

beforeEach((context) => needs(context, "linux"));

test.for([
  ["started at once", ""],
  ["from a queue", "--queue q"],
])("on a full disk, a restart leaves a job that was %s running", async ([, flags], context) => {
  needs(context, "namespaces");
  const world = new World();
  const script = `
    mkdir state && mount -t tmpfs -o size=4m,mode=700 none state || exit
    id=$("$@" run --name web ${flags} -- sh -c 'echo up; exec sleep 600')
    "$@" wait $id --for log:up
    head -c 200000 /dev/zero > state/spare; cat /dev/zero > state/filler; rm state/spare
    "$@" restart web; echo $?
    "$@" show $id --json | grep -o '"state": *"running"' | wc -l
    rm state/filler
    "$@" restart web > /dev/null; echo $?`;
  const { stdout, stderr } = await world.cli([], { prefix: ["unshare", "-m", "sh", "-c", script, "-"] });
  expect(stdout, stderr).toBe("1\n1\n0\n");
  expect(stderr).toMatch(/ENOSPC/);
});

test("a restart leaves a job running if its program is gone, or the database is locked", async () => {
  const world = new World();
  const program = join(world.folder, "serve");
  const install = () => writeFileSync(program, "#!/bin/sh\necho $$ > ready; exec sleep 600", { mode: 0o755 });
  install();
  await world.ok("run", "--name", "web", "--", "./serve");
  const pid = await world.pidIn("ready");
  rmSync(program);
  expect(await world.cli(["restart", "web"])).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/left as it is: cannot start .*ENOENT/),
  });

  install();
  const database = new Database(join(world.home, "lifesign.db"));
  onTestFinished(() => void database.close());
  database.exec("BEGIN IMMEDIATE");
  expect(await world.cli(["restart", "web"])).toMatchObject({ code: 1, stderr: expect.stringContaining("locked") });
  expect(isAlive(pid)).toBe(true);
});
