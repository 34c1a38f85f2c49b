// The last release starts the work and its daemon. This checkout's command then takes over, while all of it runs.
import { execFile } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { isAlive, killProcess, until, World } from "@lifesign/testkit";
import { describe, expect, test } from "vitest";

const RELEASED_CLI = resolve(process.env.RELEASE_FOLDER, "apps/cli/dist/lifesign.js");
const GATE = "until [ -e go ]; do sleep 0.2; done";
const FOREVER = "exec sleep 6000";

describe.each(["native", "portable"])("with the %s keeper", (keeper) => {
  function setUp() {
    const world = new World({ LIFESIGN_KEEPER: keeper });
    const options = { cwd: world.folder, env: world.env };
    const ok = async (...args) =>
      (await promisify(execFile)(process.execPath, [RELEASED_CLI, ...args], options)).stdout;
    const released = {
      ok,
      json: async (...args) => JSON.parse(await ok(...args, "--json")),
      run: async (script, ...flags) => (await ok("run", ...flags, "--", "sh", "-c", script)).trim(),
    };
    const openGate = () => writeFileSync(join(world.folder, "go"), "");
    const lines = (name) =>
      readFileSync(join(world.folder, name), { encoding: "utf8", flag: "a+" }).split("\n").slice(0, -1);
    return { world, released, openGate, lines };
  }

  test("running jobs are read, followed to their results, paused, restarted and stopped", async () => {
    const { world, released, openGate } = setUp();
    const gated = await released.run(`echo before; ${GATE}; echo after; exit 7`, "--name", "gated");
    const tree = await released.run("sleep 6000 & echo $! > child; wait", "--name", "tree", "--env", "WORD=kept");
    const child = await world.pidIn("child");
    const facts = ({ sessions }) =>
      sessions.map(({ id, name, pid, state, startedAt }) => [id, name, pid, state, startedAt]);
    expect(facts(await world.json("ls"))).toEqual(facts(await released.json("ls")));

    const following = world.cli(["logs", gated, "--follow"]);
    await world.ok("pause", gated);
    expect(await world.json("show", gated)).toMatchObject({ state: "paused" });
    await world.ok("continue", gated);
    openGate();
    expect(await following).toMatchObject({ code: 0, stdout: "before\nafter\n" });
    expect(await world.cli(["wait", gated])).toMatchObject({ code: 7 });

    const again = (await world.ok("restart", "tree")).trim();
    expect(await world.json("show", tree)).toMatchObject({ outcome: "stopped", restartedAs: again });
    expect(isAlive(child)).toBe(false);
    const { pid } = await world.json("show", again);
    expect(readFileSync(`/proc/${pid}/environ`, "utf8").split("\0")).toContain("WORD=kept");
    await world.ok("stop", "--all");
    expect(isAlive(pid)).toBe(false);
  });

  test("the daemon is replaced, and each queued job runs once, in order, as it was asked for", async () => {
    const { world, released, openGate, lines } = setUp();
    const first = await released.run(`echo first >> ran; ${GATE}`, "--queue", "builds");
    const second = await released.run("echo $WORD >> ran", "--queue", "builds", "--env", "WORD=second");
    const cancelled = await released.run("echo cancelled >> ran", "--queue", "builds");
    const dependent = await released.run("echo dependent", "--after", second);
    await world.reaches(first, { state: "running" });
    const old = await released.json("daemon", "status");
    await world.ok("stop", cancelled);

    // The released daemon can give a job neither its caller's umask nor a terminal. The portable keeper has no terminals.
    const prefix = ["sh", "-c", 'umask 027; exec "$@"', "sh"];
    const [flags, script] = keeper === "native" ? [["--tty"], "[ -t 0 ] && umask >> ran"] : [[], "umask >> ran"];
    const third = await world.cli(["run", "--queue", "builds", ...flags, "--", "sh", "-c", script], { prefix });
    expect(third).toMatchObject({ code: 0, stderr: expect.stringContaining("Replaced the daemon") });
    expect(isAlive(old.pid)).toBe(false);
    const current = await world.json("daemon", "status");
    expect(current.url).toBe(old.url);

    openGate();
    await world.ok("wait", first, second, dependent, third.stdout.trim());
    expect(lines("ran")).toEqual(["first", "second", "0027"]);
    expect(await released.json("daemon", "start")).toMatchObject({ pid: current.pid, started: false });
  });

  test("a restart policy goes on counting, and a stop ends it", async () => {
    const { world, released, lines } = setUp();
    const policy = ["--restart", "always", "--restart-delay", "10ms"];
    await released.run(`echo $$ >> pids; ${FOREVER}`, "--name", "server", ...policy);
    const attempt = async (count) => Number(await until(`attempt ${count}`, () => lines("pids")[count]));
    await killProcess(await attempt(0));
    const restartedByRelease = await attempt(1);

    await world.ok("daemon", "start");
    await killProcess(restartedByRelease);
    const pid = await attempt(2);
    expect(await world.reaches("server", { state: "running", pid })).toMatchObject({ restart: { count: 2 } });
    await world.ok("stop", "server");
    expect(isAlive(pid)).toBe(false);
    const { sessions } = await world.json("ls", "--all");
    expect(sessions.map(({ outcome }) => outcome).sort()).toEqual(["killed", "killed", "stopped"]);
  });

  test("a project's services and finished steps count as unchanged, and go down", async () => {
    const { world, released, lines } = setUp();
    const file = `[services.migrate]
command = "echo migrated >> ran"

[services.web]
command = "echo up; ${FOREVER}"
after = ["migrate"]
readyLog = "up"
restart = "on-failure"
env = { MODE = "dev" }
`;
    writeFileSync(join(world.folder, "lifesign.toml"), file);
    await released.ok("up");
    const { id, pid } = await released.json("show", "web");

    await world.ok("up");
    expect(await world.json("show", "web")).toMatchObject({ id, state: "running" });
    expect(lines("ran")).toEqual(["migrated"]);
    await world.ok("down");
    expect(isAlive(pid)).toBe(false);
  });

  test("the released daemon and its jobs are stopped without being replaced first", async () => {
    const { world, released } = setUp();
    const running = await released.run(FOREVER, "--queue", "builds", "--restart", "always");
    await released.run(FOREVER, "--queue", "builds");
    const { pid } = await world.reaches(running, { state: "running" });
    const daemon = await released.json("daemon", "status");

    await world.ok("stop", "--all");
    await world.ok("daemon", "stop");
    expect([isAlive(pid), isAlive(daemon.pid)]).toEqual([false, false]);
    expect((await world.json("ls", "--all")).sessions).toMatchObject([{ state: "ended" }, { state: "ended" }]);
  });
});
