import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { isAlive } from "@lifesign/testkit";
import { expect, test } from "vitest";
import { Cluster } from "../src/cluster.js";
import { eventually } from "../src/eventually.js";

const cluster = new Cluster({ clients: ["one"] });

const isOver = (id) => cluster.api(`/v1/job/lifesign-${id}`).Status === "dead";
/** A script that prints which of its runs this is. */
const counting = ({ path }) => `echo $$ >> ${path}; n=$(wc -l < ${path}); echo run $n`;

/** A stop that Nomad carries out now and then ends as `lost`, for which it exits with 3. */
async function stop(user, ref) {
  expect([0, 3]).toContain((await user.cli(["stop", ref])).code);
}

test("a timeout ends the whole process group with no daemon, and only a job that reaches it", async () => {
  const [user, pids] = [cluster.user(), cluster.ledger()];
  const limits = ["--timeout", "1500ms", "--grace", "1s"];
  const ids = [
    await user.submit(`sleep 600 & echo $! >> ${pids.path}; wait`, ...limits),
    await user.submit("trap 'exit 0' TERM; sleep 600 & wait", ...limits),
    await user.submit("trap '' TERM; sleep 600", ...limits),
    await user.submit(`echo $$ >> ${pids.path}; wait; exit 4`, "--timeout", "1h"),
  ];
  await user.ok("daemon", "stop");
  await eventually("all to end", () => ids.every(isOver));
  expect(JSON.parse((await user.cli(["wait", ...ids, "--json"])).stdout).sessions).toMatchObject([
    { outcome: "timed-out", signal: "SIGTERM" },
    { outcome: "timed-out", exitCode: 0 },
    { outcome: "timed-out", signal: "SIGKILL" },
    { outcome: "failed", exitCode: 4 },
  ]);
  const groupExists = (pid) => {
    try {
      return process.kill(-pid, 0);
    } catch (error) {
      return error.code !== "ESRCH";
    }
  };
  await eventually("the timer and the children to end", () =>
    pids.lines().every((pid) => !isAlive(Number(pid)) && !groupExists(Number(pid))),
  );
});

test("a signal reaches the main process, and restart runs the job again with its variables", async () => {
  const [user, got] = [cluster.user(), cluster.ledger()];
  const traps = ["HUP", "INT", "USR1", "WINCH"].map((name) => `trap 'echo ${name} >> ${got.path}' ${name}`).join("; ");
  const script = `${traps}; echo $WORD >> ${got.path}; while :; do sleep 0.2; done`;
  const id = await user.submit(script, "--name", "svc", "--env", "WORD=kept");
  await eventually("its traps", () => got.lines().length);
  await user.sees(id, { state: "running" });
  for (const name of ["HUP", "USR1", "WINCH"]) {
    expect(await user.json("signal", "svc", name)).toMatchObject({ signal: `SIG${name}`, pids: [], node: "one" });
    await eventually(name, () => got.lines().at(-1) === name);
  }
  expect((await user.cli(["signal", "svc", "PWR"])).code).toBe(2);
  await user.ok("signal", "svc", "TERM");
  await user.sees(id, { outcome: "stopped", signal: "SIGTERM", reason: /asked to send/ });

  const again = await user.json("restart", "svc");
  expect(again).toMatchObject({ name: "svc", restartOf: id, nomad: { jobId: `lifesign-${again.id}` } });
  await eventually("its second run", () => got.lines().length === 5);
  expect(got.lines()).toEqual(["kept", "HUP", "USR1", "WINCH", "kept"]);
  await stop(user, "svc");
});

test("Nomad restarts a job with nobody watching, and each attempt has its own result and log", async () => {
  const user = cluster.user();
  const [mending, looping, lasting] = [cluster.ledger(), cluster.ledger(), cluster.ledger()];
  const onFailure = ["--restart", "on-failure"];
  const mends = await user.submit(`${counting(mending)}; [ $n = 2 ]`, ...onFailure, "--max-restarts", "1000");
  const loops = await user.submit(`${counting(looping)}; exit $n`, ...onFailure, "--max-restarts", "1");
  const lasts = await user.submit(counting(lasting), "--restart", "always", "--name", "lasts");
  await user.ok("daemon", "stop");
  await eventually("the restarts", () => [mending, looping, lasting].every(({ lines }) => lines().length >= 2));
  await eventually("two to be over", () => [mends, loops].every(isOver));

  const mended = await user.attempts(mends, 2);
  expect(mended).toMatchObject([
    { outcome: "failed", openFailure: false },
    { outcome: "succeeded", restartedAs: null, restart: { count: 1 } },
  ]);
  for (const [n, { id }] of mended.entries()) expect(await user.ok("logs", id)).toBe(`run ${n + 1}\n`);
  expect(await user.attempts(loops, 2)).toMatchObject([
    { exitCode: 1 },
    { exitCode: 2, openFailure: true, restartedAs: null, restart: { gaveUp: true } },
  ]);
  expect(await user.attempts(lasts, 3)).toMatchObject([{ outcome: "succeeded" }, { outcome: "succeeded" }, {}]);
  await stop(user, lasts);
  expect(cluster.api(`/v1/job/lifesign-${lasts}`).Stop).toBe(true);
  await user.sees("lasts", { state: "ended", restartedAs: null });
  expect([mending, looping].map(({ lines }) => lines().length)).toEqual([2, 2]);
});

test("Nomad keeps a schedule with nobody watching, and runs that it collected unseen are counted", async () => {
  const [user, runs, first, gate] = [cluster.user(), cluster.ledger(), cluster.gate(), cluster.gate()];
  const script = `${counting(runs)}; case $n in 1) ${first.script};; 4) ${gate.script};; 5) exit 1; esac`;
  const id = await user.submit(script, "--name", "tick", "--cron", "* * * * * *");
  await user.sees(id, { state: "running" });
  await user.ok("daemon", "stop");
  await first.open();
  await gate.began();
  await eventually("Nomad to collect the first three", () => {
    cluster.nomad("system", "gc");
    return cluster.launchesOf(id).length === 1;
  });
  const [seen, unseen, fourth] = await user.attempts(id, 3);
  expect([seen, unseen]).toMatchObject([{ outcome: "lost" }, { reason: expect.stringContaining("2 of its runs") }]);
  await user.sees(fourth.id, { state: "running" });
  // The fourth run has outlasted several times of the schedule.
  expect(runs.lines()).toHaveLength(4);

  await gate.open();
  await eventually("two more runs", () => runs.lines().length >= 6);
  const later = await user.attempts(fourth.id, 4);
  expect(later).toMatchObject([{ exitCode: 7 }, { exitCode: 1 }, { outcome: "succeeded" }, {}]);
  expect(await user.ok("logs", later[1].id)).toBe("run 5\n");
  await user.sees(later[1].id, { openFailure: false });
  await stop(user, "tick");
  await eventually("no run to be left", () => cluster.launchesOf(id).every(({ Status }) => Status === "dead"));
  expect(cluster.api(`/v1/job/lifesign-${id}`).Stop).toBe(true);
  expect((await user.json("ls", "--state", "queued")).sessions).toEqual([]);
});

test("Nomad reads a schedule as lifesign does, and restart runs it now and keeps it", async () => {
  const [user, runs] = [cluster.user(), cluster.ledger()];
  const flags = ["--cron", "30 12 29 FEB *", "--timezone", "Asia/Kolkata"];
  const id = await user.submit(counting(runs), "--name", "leap", ...flags);
  const { nextRunAt } = await user.sees(id, { state: "queued", reason: /Nomad's schedule/ });
  expect(nextRunAt).toMatch(/-02-29T07:00:00/);
  expect(cluster.nomad("job", "status", `lifesign-${id}`)).toContain(`${nextRunAt.slice(0, 10)}T12:30:00+05:30`);

  const [now, next] = await user.attempts((await user.json("restart", "leap")).id, 2);
  expect([now, next]).toMatchObject([{ outcome: "succeeded" }, { state: "queued", nextRunAt }]);
  await user.sees(id, { outcome: "stopped", startedAt: null });
  await user.ok("stop", "leap");
  expect(runs.lines()).toHaveLength(1);
});

test("the daemon submits a job after another, from a queue and on a schedule of its own", async () => {
  const [user, gate, runs] = [cluster.user(), cluster.gate(), cluster.ledger()];
  const first = await user.submit(`(${gate.script}); true`);
  const second = await user.submit("echo second; exit 5", "--after", first);
  const never = await user.submit("true", "--after", second);
  const followed = user.cli(["logs", second, "--follow"]);
  const tick = await user.submit(counting(runs), "--name", "tick", "--cron", "* * * * * *", "--queue", "q");
  await gate.began();
  await user.sees(second, { state: "queued", node: null, reason: /waits for .* submits it to Nomad/ });
  await gate.open();
  await user.sees(second, { exitCode: 5, node: "one" });
  expect((await followed).stdout).toBe("second\n");
  await user.sees(never, { outcome: "not-started" });
  expect(cluster.api(`/v1/jobs?prefix=lifesign-${never}`)).toEqual([]);

  await eventually("two runs", () => runs.lines().length >= 2);
  await stop(user, tick);
  await user.sees("tick", { state: "ended", restartedAs: null });
  await eventually("the credentials to go", () => readdirSync(join(user.home, "nomad/access")).length === 0);
});

test("the API submits to the cluster that the settings name", async () => {
  const user = cluster.user({});
  const { url } = await user.json("daemon", "start");
  writeFileSync(join(user.home, "config.toml"), `[nomad]\naddress = "${cluster.env.NOMAD_ADDR}"\n`);
  const { token } = JSON.parse(readFileSync(join(user.home, "daemon/discovery.json"), "utf8"));
  const answer = await fetch(new URL("/v1/sessions", url), {
    method: "POST",
    headers: { Authorization: `Bearer ${token}`, "Content-Type": "application/json" },
    body: JSON.stringify({ on: "nomad", command: ["printenv", "WORD"], env: { WORD: "sent" }, node: "one" }),
  });
  const { id } = await answer.json();
  await user.sees(id, { outcome: "succeeded", node: "one" });
  expect(await user.ok("logs", id, "--follow")).toBe("sent\n");
});
