import { execFileSync } from "node:child_process";
import { chmodSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createProbe } from "@lifesign/probe";
import { isAlive, killProcess, needs, until, World } from "@lifesign/testkit";
import { beforeEach, describe, expect, test } from "vitest";
import { focusPane, locatePane, openSources } from "../src/index.js";
import { writeToPane } from "../src/panes.js";
import { privateTmux } from "./tmux-server.js";
import { watch } from "./watch.js";

const timeoutMs = 20_000;

describe("tmux", () => {
  beforeEach((context) => needs(context, "tmux"));

  test("a name matches exactly, and a session is followed through a rename but not to its successor", async () => {
    const { env, start, tmux } = privateTmux();
    const job = await watch(openSources({ env, timeoutMs }), "tmux", "job-1");
    expect((await job.look()).verdict).toBe("absent");
    start("job-12");
    expect((await job.look()).verdict).toBe("absent");
    const { pid } = start("job-1");
    expect(await job.look()).toMatchObject({ verdict: "present", process: { pid } });
    tmux("rename-session", "-t", "=job-1", "renamed");
    start("job-1");
    expect(await job.look()).toMatchObject({ verdict: "present", process: { pid } });
    tmux("kill-session", "-t", "=renamed");
    expect((await job.look()).verdict).toBe("absent");
  });

  test("a restarted server's session of the same name and id is other work", async () => {
    const { env, start } = privateTmux();
    const { server } = start("a.b é");
    const job = await watch(openSources({ env, timeoutMs }), "tmux", "a.b é");
    expect((await job.look()).verdict).toBe("present");
    await killProcess(server);
    start("a.b é");
    expect((await job.look()).verdict).toBe("absent");
  });

  test.for([
    ["read x; exit 7", { exitCode: 7, signal: null }],
    ["read x; kill -KILL $$", { exitCode: null, signal: "SIGKILL" }],
  ])("a dead pane gives the result of %s", async ([script, result]) => {
    const { env, start, tmux } = privateTmux();
    start("job", script);
    tmux("set-option", "-g", "remain-on-exit", "on");
    tmux("send-keys", "Enter");
    const job = await watch(openSources({ env, timeoutMs }), "tmux", "job");
    expect(await job.becomes("exited")).toMatchObject(result);
  });

  test("a live server that lost its socket, hangs, or has no client gives unknown", async () => {
    const { env, start, folder } = privateTmux();
    const { socket, server } = start("job");
    const job = await watch(openSources({ env, timeoutMs }), "tmux", "job");
    await job.look();
    renameSync(socket, `${socket}.moved`);
    expect(await job.look()).toMatchObject({ verdict: "unknown", detail: expect.stringContaining("is alive") });
    renameSync(`${socket}.moved`, socket);
    const [blind] = await openSources({ env: { PATH: folder } }).look([job.target]);
    expect(blind).toEqual({ verdict: "unknown", detail: "tmux is not on the PATH" });
    process.kill(server, "SIGSTOP");
    const [late] = await openSources({ env, timeoutMs: 200 }).look([job.target]);
    expect(late).toMatchObject({ verdict: "unknown", detail: expect.stringContaining("did not answer") });
  });

  test("a listing asks the server once", async () => {
    const { env, start, folder } = privateTmux();
    for (const name of ["a", "b"]) start(name);
    const script = `#!/bin/sh\necho >> ${folder}/calls\nPATH='${env.PATH}' exec tmux "$@"`;
    writeFileSync(join(folder, "tmux"), script, { mode: 0o755 });
    const sources = openSources({ env: { ...env, PATH: folder }, timeoutMs });
    const targets = await Promise.all(["a", "c", "b"].map((name) => sources.target("tmux", name)));
    expect((await sources.look(targets)).map(({ verdict }) => verdict)).toEqual(["present", "absent", "present"]);
    expect(readFileSync(join(folder, "calls"), "utf8")).toBe("\n");
  });

  test("stop closes that session and no other", async () => {
    const { env, start, tmux } = privateTmux();
    for (const name of ["job", "job-2"]) start(name);
    const sources = openSources({ env, timeoutMs });
    const job = await watch(sources, "tmux", "job");
    await job.look();
    expect(await sources.stop(job.target, { graceMs: 0 })).toBeUndefined();
    expect(tmux("list-sessions", "-F", "#{session_name}")).toBe("job-2");
  });
});

describe("screen", () => {
  beforeEach((context) => needs(context, "screen", "linux"));

  function privateScreen() {
    const { folder, env: base } = new World();
    const env = { ...base, SCREENDIR: join(folder, "screens") };
    mkdirSync(env.SCREENDIR, { mode: 0o700 });
    const start = (name) => execFileSync("screen", ["-dmS", name, "sleep", "600"], { env, stdio: "ignore" });
    return { env, start, sources: openSources({ env, timeoutMs }) };
  }

  test("a name matches exactly, and a dead session that is still listed is absent", async () => {
    const { start, sources } = privateScreen();
    start("my job.12");
    await (await watch(sources, "screen", "my job.12")).becomes("present");
    const job = await watch(sources, "screen", "my job.1");
    expect((await job.look()).verdict).toBe("absent");
    start("my job.1");
    await killProcess((await job.becomes("present")).process.pid);
    expect((await job.look()).verdict).toBe("absent");
    expect((await (await watch(sources, "screen", "my job.1")).look()).verdict).toBe("absent");
  });

  test("two sessions of one name are told apart by PID, and stop ends only one", async () => {
    const { start, sources } = privateScreen();
    start("twin");
    const first = await watch(sources, "screen", "twin");
    const { process } = await first.becomes("present");
    start("twin");
    const ambiguous = async () => (await (await watch(sources, "screen", "twin")).look()).detail.includes("several");
    await until("both sessions", ambiguous);
    expect((await (await watch(sources, "screen", `${process.pid}.twin`)).look()).process).toEqual(process);
    await sources.stop(first.target, { graceMs: 0 });
    await first.becomes("absent");
    expect((await (await watch(sources, "screen", "twin")).look()).verdict).toBe("present");
  });

  test("a socket folder that screen refuses gives unknown", async () => {
    const { env, sources } = privateScreen();
    chmodSync(env.SCREENDIR, 0o755);
    const sighting = await (await watch(sources, "screen", "job")).look();
    expect(sighting).toMatchObject({ verdict: "unknown", detail: expect.stringContaining("mode 700") });
  });
});

test("a Zellij session matches exactly, has panes, is followed through a rename, and stops", async (context) => {
  needs(context, "zellij", "linux");
  const world = new World();
  const env = { ...world.env, ZELLIJ_SOCKET_DIR: join(world.folder, "z"), TMPDIR: world.folder, SHELL: "/bin/sh" };
  // A layout without plugins spares the test their compilation.
  const layout = join(world.folder, "bare.kdl");
  writeFileSync(layout, 'layout { pane command="sh" { args "-c" "echo $$ > pane.pid; exec sleep 600"; }; }');
  writeFileSync(
    join(world.folder, "config.kdl"),
    `default_layout "${layout}"\nshow_startup_tips false\nshow_release_notes false`,
  );
  env.ZELLIJ_CONFIG_DIR = world.folder;
  const zellij = (...args) => execFileSync("zellij", args, { env, cwd: world.folder, stdio: "ignore" });
  const sources = openSources({ env, timeoutMs });
  const job = await watch(sources, "zellij", "job-12");
  expect((await job.look()).verdict).toBe("absent");
  zellij("attach", "--create-background", "job-12");
  const pid = await world.pidIn("pane.pid");
  const { process: server } = await job.look();
  expect((await (await watch(sources, "zellij", "job-1")).look()).verdict).toBe("absent");

  const probe = createProbe();
  const pane = locatePane(probe, probe.environment(probe.identify(pid).identity), pid);
  expect(pane).toMatchObject({ backend: "zellij", instance: "job-12", pane: "0", server, root: { pid } });
  const focus = await focusPane(probe, pane, { env: world.env });
  expect(focus.detail ?? focus.verdict).toMatch(/^focused$|too old|did not answer/);
  const written = await writeToPane(probe, pane, " ", { env });
  expect(written?.detail ?? "written").toMatch(/^written$|too old|did not answer/);

  zellij("--session", "job-12", "action", "rename-session", "other");
  const renamed = await watch(sources, "zellij", "other");
  await renamed.becomes("present");
  expect((await job.look()).verdict).toBe("present");
  await sources.stop(job.target, { graceMs: 0 });
  await job.becomes("absent");
  await renamed.becomes("absent");
  await until("its pane to end", () => !isAlive(pid));
});
