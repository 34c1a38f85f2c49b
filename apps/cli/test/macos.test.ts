// The command as it runs on macOS. On Linux, the test kit's stand-in gives it only what macOS gives.
import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  CLI,
  isAlive,
  killProcess,
  macosEnvironment,
  needs,
  StandInAgent,
  startProcess,
  World,
} from "@lifesign/testkit";
import { expect, test } from "vitest";

const onMac = (context) => new World(macosEnvironment(context));
const LIFESIGN = `"${process.execPath}" "${CLI}"`;
const sessions = async (world) => (await world.json("ls", "--all")).sessions;

test.for(["native", "portable"])(
  "the %s keeper's stop leaves a job that was started inside its own",
  async (keeper, context) => {
    const world = onMac(context);
    if (keeper === "portable") world.env.LIFESIGN_KEEPER = keeper;
    const inner = `${LIFESIGN} run --name inner -- sh -c 'echo $$ > inner; exec sleep 600'`;
    const outer = await world.run(`${inner}; echo $$ > outer; exec sleep 600`);
    const pids = [await world.pidIn("outer"), await world.pidIn("inner")];
    expect(await world.json("stop", outer)).toMatchObject({ verdict: "stopped" });
    expect(pids.map(isAlive)).toEqual([false, true]);
    expect(await world.json("stop", "inner")).toMatchObject({ verdict: "stopped", session: { outcome: "stopped" } });
  },
);

test("a second conversation on Codex's shared server leaves the first open", async (context) => {
  const world = onMac(context);
  for (const id of ["first", "second"]) {
    const event = { session_id: id, cwd: world.folder, hook_event_name: "UserPromptSubmit", prompt: "go" };
    writeFileSync(join(world.folder, `${id}.json`), JSON.stringify(event));
  }
  const hooks = `for id in first second; do sh -c '${LIFESIGN} hook codex; exit' < $id.json; done`;
  writeFileSync(join(world.folder, "app-server"), `${hooks}; echo $$ > pid; while :; do sleep 0.05; done`);
  startProcess("bash", ["app-server"], { argv0: "codex", cwd: world.folder, env: world.env });
  const pid = await world.pidIn("pid");
  expect(await sessions(world)).toMatchObject([
    { pid, state: "running" },
    { pid, state: "running" },
  ]);
});

test("a report is about the tool that made it, not the shell or the npm that it went through", async (context) => {
  const world = onMac(context);
  const npm = `process.title = "npm exec lifesign"; require("child_process").spawnSync("sh", ["-c", process.argv[2] + "; exit"]);`;
  writeFileSync(join(world.folder, "npm.cjs"), npm);
  const report = `"${process.execPath}" npm.cjs '${LIFESIGN} report waiting --name tool'`;
  writeFileSync(join(world.folder, "tool.sh"), `${report}; echo $$ > pid; exec sleep 600`);
  startProcess("sh", ["tool.sh"], { cwd: world.folder, env: world.env });
  const pid = await world.pidIn("pid");
  expect(await sessions(world)).toMatchObject([{ pid, activity: "waiting", state: "running" }]);
});

test("after a rename and a reboot, a session is known to have ended, and its name is free", async (context) => {
  needs(context, "namespaces");
  const world = onMac(context);
  const { pid } = startProcess("sleep", ["600"]);
  await world.ok("track", "--pid", String(pid), "--name", "web");
  writeFileSync(join(world.folder, "boot"), `${randomUUID()}\n`);
  const script = 'hostname renamed.local && mount --bind boot /proc/sys/kernel/random/boot_id && exec "$@"';
  const later = { prefix: ["unshare", "--uts", "--mount", "sh", "-c", script, "-"] };
  expect(JSON.parse((await world.cli(["show", "web", "--json"], later)).stdout)).toMatchObject({ state: "ended" });
  expect(await world.cli(["track", "--pid", String(pid), "--name", "web"], later)).toMatchObject({ code: 0 });
});

test("a screen session is tracked and stopped", async (context) => {
  needs(context, "screen");
  const world = onMac(context);
  world.env.SCREENDIR = join(world.folder, "screens");
  mkdirSync(world.env.SCREENDIR, { mode: 0o700 });
  const options = { env: world.env, cwd: world.folder, stdio: "ignore" };
  execFileSync("screen", ["-dmS", "job", "sh", "-c", "echo $$ > pid; exec sleep 600"], options);
  const pid = await world.pidIn("pid");
  expect(await world.json("track", "--screen", "job")).toMatchObject({ state: "running" });
  expect(await world.json("stop", "job")).toMatchObject({ verdict: "stopped" });
  expect(isAlive(pid)).toBe(false);
});

test("what a killed agent left running is known", async (context) => {
  const world = onMac(context);
  const agent = new StandInAgent(world).start();
  await agent.fire("UserPromptSubmit", { prompt: "go" });
  agent.startInBackground("echo $$ > server; exec sleep 600");
  const pid = await world.pidIn("server");
  await sessions(world);
  await killProcess(await agent.pid());
  expect(await sessions(world)).toMatchObject([{ leftovers: [{ pid }] }]);
  await killProcess(pid);
});

test("a Procfile's service that fails on AirPlay's port is told so", async (context) => {
  // A network of its own, since the port must be 5000.
  needs(context, "namespaces", "ip");
  const world = onMac(context);
  const listen = `require("net").createServer().listen(5000, () => require("fs").writeFileSync("pid", String(process.pid)))`;
  writeFileSync(join(world.folder, "listen.cjs"), listen);
  writeFileSync(join(world.folder, "Procfile"), `web: "${process.execPath}" listen.cjs\n`);
  copyFileSync(process.execPath, join(world.folder, "ControlCenter"));
  const script = `ip link set lo up; ./ControlCenter listen.cjs > /dev/null 2>&1 & until [ -s pid ]; do sleep 0.02; done; "$@"`;
  const { code, stderr } = await world.cli(["up"], { prefix: ["unshare", "--net", "sh", "-c", script, "-"] });
  const pid = await world.pidIn("pid");
  expect(stderr.replace(/\s+/g, " ")).toContain(`Port 5000 is held by macOS's AirPlay Receiver (PID ${pid})`);
  expect(code).toBe(1);
});

test("the command looks for the probe's program in the probe's package, and doctor says if it does not run", async (context) => {
  // A checkout on Linux has none that runs.
  needs(context, "linux");
  const world = onMac(context);
  delete world.env.LIFESIGN_PROBE_DIR;
  const { checks } = JSON.parse((await world.cli(["doctor", "--json"])).stdout);
  expect(checks.find(({ name }) => name === "probe")).toMatchObject({
    status: "warning",
    detail: expect.stringMatching(/packages\/probe\/dist\/native\/darwin-\w+\/lifesign-probe failed/),
  });
});

test.for(["native", "portable"])("the self-test passes with the %s keeper", async (keeper, context) => {
  const world = onMac(context);
  if (keeper === "portable") world.env.LIFESIGN_KEEPER = keeper;
  const { system, checks } = JSON.parse((await world.cli(["doctor", "--self-test", "--json"])).stdout);
  expect(checks.filter(({ status }) => status !== "ok")).toMatchObject(
    keeper === "native" ? [] : [{ name: "terminal" }],
  );
  expect(system).toMatchObject({ platform: "darwin", keeper });
});
