import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { isAlive, killProcess, until, windowsFixture } from "@lifesign/testkit";
import { expect, test } from "vitest";
import { IDLE, INSTALLED, KEEPER, User } from "../src/user.js";

const writePid = (file) => `fs.writeFileSync("${file}", String(process.pid))`;

test("run, wait and logs keep a job's arguments, output and exit code, in a folder under LOCALAPPDATA", async () => {
  const user = new User();
  user.write(
    "echo.js",
    'console.log(JSON.stringify(process.argv.slice(2))); console.error("ошибка"); process.exit(300)',
  );
  const args = ["a b", '"&', "%PATH%", "字\\"];
  await user.ok("run", "--name", "echo", "--", "node", "echo.js", ...args);
  expect((await user.cli(["wait", "echo"])).code).toBe(300);
  expect(JSON.parse(await user.ok("logs", "echo", "--stream", "stdout"))).toEqual(args);
  expect(await user.ok("logs", "echo", "--stream", "stderr")).toBe("ошибка\n");
  expect(await user.ok("ls")).toMatch(/echo.*failed \(300\)/);
  expect(existsSync(join(user.home, "lifesign.db"))).toBe(true);
});

test("a crash is named, has no signal, and is the command's own exit code", async () => {
  const user = new User();
  expect((await user.cli(["run", "--follow", "--name", "crash", "--", windowsFixture("crash")])).code).toBe(0xc0000005);
  expect(await user.json("show", "crash")).toMatchObject({
    outcome: "failed",
    exitCode: 0xc0000005,
    signal: null,
    reason: "It exited with code 0xC0000005 (crash: access violation).",
  });
  expect(await user.ok("ls")).toContain("failed (crash: access violation)");
});

test("a stop ends a descendant that has left its parent, and a restart runs the job again", async () => {
  const user = new User();
  user.write("orphan.js", `const fs = require("fs"); process.on("SIGBREAK", () => {}); ${writePid("orphan")}; ${IDLE}`);
  user.write(
    "parent.js",
    'require("child_process").spawn(process.execPath, ["orphan.js"], { detached: true, stdio: "ignore", env: {} }).unref()',
  );
  const first = await user.run(`child_process.execFileSync(process.execPath, ["parent.js"]); ${IDLE}`, "--name", "web");
  const orphan = await user.pidIn("orphan");
  await user.ok("stop", "web", "--grace", "200ms");
  expect(isAlive(orphan)).toBe(false);
  expect(await user.json("show", first)).toMatchObject({ outcome: "stopped", signal: null });

  user.write("orphan", "");
  expect(await user.json("restart", "web")).toMatchObject({ name: "web", state: "running", restartOf: first });
  expect(isAlive(await user.pidIn("orphan"))).toBe(true);
});

test("what Windows cannot do is refused, and the job goes on", async () => {
  const user = new User();
  const id = await user.run(IDLE);
  const refused = [
    ["signal", id, "TERM"],
    ["pause", id],
    ["run", "--stop-signal", "INT", "--", "node", "-v"],
  ];
  for (const { code, stderr } of await Promise.all(refused.map((args) => user.cli(args)))) {
    expect(code).not.toBe(0);
    expect(stderr).toMatch(/^lifesign: .*Windows.*\n$/);
  }
  expect(await user.json("show", id)).toMatchObject({ state: "running" });
});

test("a killed keeper leaves its job without a result, and a killed reader leaves it whole", async () => {
  const user = new User();
  const script = `console.log("first"); setInterval(() => fs.existsSync("go") && process.exit(console.log("last") ?? 7), 20)`;
  const read = await user.run(script);
  const reader = user.spawn(["logs", "--follow", read]);
  await once(reader.stdout, "data");
  await killProcess(reader.pid);
  user.write("go", "");
  expect((await user.cli(["wait", read])).code).toBe(7);
  expect(await user.ok("logs", read)).toBe("first\nlast\n");

  const lost = await user.run(`fs.writeFileSync("keeper", String(process.ppid)); ${writePid("job")}; ${IDLE}`);
  const job = await user.pidIn("job");
  await killProcess(await user.pidIn("keeper"));
  expect((await user.json("show", lost)).exitCode).toBeNull();
  await user.cli(["stop", lost]);
  await until("the job's process to end", () => !isAlive(job));
  expect(await user.json("show", lost)).toMatchObject({ state: "ended", exitCode: null, signal: null });
});

test("`run` and `doctor` say so when their own Job Object lets no job out", async () => {
  const user = new User();
  // The keeper's program runs a check in such a Job Object, with all output on stderr.
  const confined = (words) => {
    const args = ["--check", "0", process.execPath, `node "${INSTALLED}" ${words}`];
    return spawnSync(KEEPER, args, { cwd: user.folder, env: user.env, encoding: "utf8" }).stderr;
  };
  expect(confined(`run --name held -- node -e "${IDLE}"`)).toContain("may end with the app that started it");
  await user.cli(["wait", "held"]);
  expect(await user.json("show", "held")).toMatchObject({ confined: true, outcome: "lost", exitCode: null });
  expect(confined("doctor")).toMatch(/keeper .*Job Object lets nothing out/);
});
