import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { isAlive, until, windowsFixture } from "@lifesign/testkit";
import { expect, onTestFinished, test } from "vitest";
import { FETCHING, IDLE, INSTALLED, User } from "../src/user.js";

test("the daemon serves the dashboard and the API, notifies of a crash, and leaves its jobs running", async () => {
  const user = new User();
  const told = join(user.folder, "told.json");
  const channel = user.write("tell.cmd", '@node -e "process.stdin.pipe(fs.createWriteStream(process.argv[1]))" %1\r\n');
  const settings = `[notify.command]\ncommand = ${JSON.stringify([channel, told])}\n`;
  user.write("AppData/Local/lifesign/config.toml", settings);
  const { url, pid, started } = await user.json("daemon", "start");
  expect(started).toBe(true);
  expect(await (await fetch(url)).text()).toContain("<title>lifesign");
  expect((await user.cli(["web", "--no-open"], { env: FETCHING })).stdout).toContain(`${url}/#code=`);

  const { token } = JSON.parse(readFileSync(join(user.home, "daemon", "discovery.json"), "utf8"));
  const headers = { Authorization: `Bearer ${token}`, "Content-Type": "application/json" };
  const api = async (path, body?) =>
    (await fetch(`${url}/v1/${path}`, { headers, ...(body && { method: "POST", body: JSON.stringify(body) }) })).json();
  const idle = await api("sessions", { command: ["node", "-e", IDLE], cwd: user.folder });
  const crash = await api("sessions", { command: [windowsFixture("crash")], cwd: user.folder });
  await until("the notification", () => existsSync(told) && readFileSync(told, "utf8").endsWith("\n"), 60_000);
  expect(readFileSync(told, "utf8")).toContain("0xC0000005 (crash: access violation)");
  expect(JSON.stringify(await api(`sessions/${crash.id}`))).toContain(`"exitCode":${0xc0000005},"signal":null`);

  await user.ok("daemon", "stop");
  expect(isAlive(pid)).toBe(false);
  expect(await user.json("show", idle.id)).toMatchObject({ state: "running" });
});

test("a daemon that a job starts is no part of that job", async () => {
  const user = new User();
  await user.ok("run", "--follow", "--", "node", INSTALLED, "daemon", "start");
  expect(await user.json("daemon", "status")).toMatchObject({ state: "running" });
});

test("a daemon that cannot start says why", async () => {
  const server = createServer().listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  const { port } = server.address();
  const { code, stderr } = await new User().cli(["daemon", "start", "--port", String(port)]);
  expect([code, stderr]).toEqual([1, expect.stringContaining(`Port ${port} cannot be used`)]);
});

test("the file in the Startup folder starts the daemon, which restarts a job that fails", async () => {
  const user = new User();
  const { path } = await user.json("daemon", "install");
  expect(path).toBe(join(user.env.APPDATA, "Microsoft/Windows/Start Menu/Programs/Startup/lifesign.cmd"));
  execFileSync(`"${path}"`, { shell: true, env: user.env, stdio: "ignore", timeout: 60_000 });
  expect(await user.json("daemon", "status")).toMatchObject({ state: "running" });

  const failsOnce = 'if (!fs.existsSync("failed")) process.exit(fs.writeFileSync("failed", "") ?? 1)';
  await user.run(`${failsOnce}; fs.writeFileSync("again", "1")`, "--restart", "on-failure");
  await user.pidIn("again");
  await user.ok("daemon", "uninstall");
  expect(existsSync(path)).toBe(false);
});
