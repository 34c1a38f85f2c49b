import { mkdirSync, rmSync } from "node:fs";
import { isAlive, killProcess, needs, until } from "@lifesign/testkit";
import { beforeEach, describe, expect, test } from "vitest";
import { openNamespaces } from "./fixtures/namespaces.js";
import { HOLD, KEEPERS, Scene } from "./fixtures/scene.js";

beforeEach((context) => needs(context, "linux"));

describe.for(KEEPERS)("with the %s keeper", (keeper) => {
  test("a code and a signal stay apart, with no reader there to see the end", async () => {
    const scene = new Scene(keeper);
    const endings = [
      ["exit 137", { outcome: "failed", exitCode: 137, signal: null }],
      ["kill -KILL $$", { outcome: "killed", exitCode: null, signal: "SIGKILL" }],
      ["kill -40 $$", { outcome: "killed", exitCode: null, signal: "SIG40" }],
    ];
    for (const [script, expected] of endings) {
      const job = await scene.start(`${HOLD}; ${script}`);
      scene.close();
      await scene.release();
      await until("its keeper to finish", () => !isAlive(job.keeperPid));
      const goneBy = Date.now();
      const session = await scene.monitor.show(job.id);
      expect(session).toMatchObject(expected);
      expect(Date.parse(session.endedAt)).toBeLessThanOrEqual(goneBy);
    }
  });

  test("a program that cannot start is never shown as running", async () => {
    const scene = new Scene(keeper);
    const failure = { code: "START_FAILED", message: expect.stringContaining("ENOENT") };
    await expect(scene.start("", { command: ["no-such-program"], name: "job" })).rejects.toMatchObject(failure);
    expect(await scene.monitor.show("job")).toMatchObject({ outcome: "not-started", exitCode: null, pid: null });
    expect(JSON.stringify(scene.monitor.events())).not.toContain("running");
  });

  test("a job whose folders are deleted runs on, can be stopped, and leaves no ghost", async () => {
    const scene = new Scene(keeper);
    mkdirSync(scene.path("worktree"));
    const job = await scene.start("exec sleep 900", { cwd: scene.path("worktree") });
    for (const folder of ["worktree", `state/jobs/${job.id}`]) rmSync(scene.path(folder), { recursive: true });
    const { state, reason, evidence } = await scene.monitor.show(job.id);
    expect([state, reason]).toEqual(["running", expect.stringContaining("are missing")]);
    expect(evidence).toContainEqual(expect.objectContaining({ source: "folder" }));
    expect(await scene.monitor.stop(job.id)).toMatchObject({ verdict: "stopped", session: { outcome: "lost" } });
    expect(isAlive(job.pid)).toBe(false);
  });

  test("only the cgroup's counter suggests an OOM kill, and only for a job that died of SIGKILL", async (context) => {
    needs(context, "namespaces", "nsenter");
    const scene = new Scene(keeper);
    const count = (kills) =>
      `cd /sys/fs/cgroup; printf 'oom 0\\noom_kill ${kills}\\n' | tee memory.events > memory/memory.oom_control`;
    const setup = `mount -t tmpfs none /sys/fs/cgroup; mkdir /sys/fs/cgroup/memory; (${count(5)})`;
    const { prefix, sh } = await openNamespaces(scene, setup, "--cgroup");
    const start = (script) => scene.jsonUnder(prefix, "run", "sh", "-c", script);

    const [before, victim, bystander] = [await start(HOLD), await start(HOLD), await start(`${HOLD}; exit 137`)];
    await killProcess(before.pid);
    expect((await scene.monitor.wait(before.id)).reason).not.toMatch(/memory|OOM/);
    sh(count(6));
    expect(await scene.monitor.show(victim.id)).toMatchObject({ state: "running" });
    await killProcess(victim.pid);
    const suspected = { outcome: "killed", reason: expect.stringContaining("possibly for lack of memory") };
    expect(await scene.monitor.wait(victim.id)).toMatchObject(suspected);
    await scene.release();
    expect(await scene.monitor.wait(bystander.id)).toMatchObject({ signal: null, reason: "It exited with code 137." });
  });

  test("arguments arrive exactly, and a restart has the environment and folder of the first start", async () => {
    const scene = new Scene(keeper);
    const cwd = scene.path("a folder");
    mkdirSync(cwd);
    const words = ["", "two words", "$HOME", "'\"\\", "*", "line\nbreak"];
    const command = ["sh", "-c", 'printf "[%s]" "$(pwd)" "${FLAVOUR-unset}" "$@"', "sh", ...words];
    const printed = async ({ id }) => (await scene.monitor.wait(id)) && scene.output(id);
    const expected = (flavour) => [cwd, flavour, ...words].map((word) => `[${word}]`).join("");

    const first = await scene.start("", { command, cwd, env: { ...scene.env, FLAVOUR: "first" } });
    expect(await printed(first)).toBe(expected("first"));
    const second = { id: (await scene.cli(["restart", first.id], { env: { FLAVOUR: "second" } })).stdout.trim() };
    expect(await printed(second)).toBe(expected("first"));
    expect(await printed(await scene.monitor.restart(second.id, { env: scene.env }))).toBe(expected("unset"));
  });
});

test("every view agrees on a job that was ended from outside, and its end is announced once", async () => {
  const scene = new Scene();
  const job = await scene.start(HOLD);
  await killProcess(job.pid);
  await until("its keeper to finish", () => !isAlive(job.keeperPid));
  const views = [["ls"], ["show", job.id], ["wait", job.id]].map((args) => scene.jsonUnder([], ...args));
  const [{ sessions }, shown, waited] = await Promise.all(views);
  expect(waited).toMatchObject({ state: "ended", outcome: "killed", signal: "SIGKILL" });
  for (const view of [sessions[0], shown, await scene.monitor.show(job.id)]) expect(view).toMatchObject(waited);
  expect(scene.monitor.events().filter(({ type }) => type === "ended")).toHaveLength(1);
});

test("a shell line says whose status it has, and pipefail shows the hidden failure", async (context) => {
  needs(context, "bash");
  const scene = new Scene();
  const ending = async (line, shell) => scene.monitor.wait((await scene.start("", { command: [line], shell })).id);
  for (const line of ["false; echo done", "(exit 7) | tail"]) {
    expect(await ending(line, true)).toMatchObject({ exitCode: 0, reason: expect.stringContaining("last command") });
  }
  expect(await ending("(exit 7) | tail", "pipefail")).toMatchObject({ outcome: "failed", exitCode: 7 });
});
