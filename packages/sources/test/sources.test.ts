import { execFileSync } from "node:child_process";
import { utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { killProcess, needs, runReadmeExample, scratchFolder, startProcess } from "@lifesign/testkit";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { openSources } from "../src/index.js";
import { privateTmux } from "./tmux-server.js";
import { watch } from "./watch.js";

describe("a PID file", () => {
  async function pidfile(content) {
    const path = join(scratchFolder(), "app.pid");
    if (content !== undefined) writeFileSync(path, content);
    return { path, ...(await watch(openSources(), "pidfile", path)) };
  }

  test("names a process once, and a restart is other work", async () => {
    const { path, look } = await pidfile();
    expect((await look()).verdict).toBe("absent");
    const { pid } = startProcess("sleep", ["600"]);
    writeFileSync(path, `\uFEFF ${pid}\r\n/var/lib/data\r\n`);
    expect(await look()).toMatchObject({ verdict: "present", process: { pid }, command: ["sleep", "600"] });
    writeFileSync(path, String(process.pid));
    await killProcess(pid);
    expect((await look()).verdict).toBe("absent");
  });

  test("that is older than the process with its PID is not believed", async () => {
    const { path, look } = await pidfile(String(startProcess("sleep", ["600"]).pid));
    utimesSync(path, 1e9, 1e9);
    expect(await look()).toEqual({ verdict: "unknown", detail: expect.stringContaining("before the process") });
  });

  test.for(["0", "-1", "12 34", "1e3", "99999999999"])("that holds %s gives unknown", async (content) => {
    expect((await (await pidfile(content)).look()).verdict).toBe("unknown");
  });

  test("that is a pipe does not block", async () => {
    const { path, look } = await pidfile();
    execFileSync("mkfifo", [path]);
    expect((await look()).detail).toContain("not a regular file");
  });

  test("that was first watched on another host proves nothing here", async () => {
    const { target, look } = await pidfile();
    target.origin = { ...target.origin, host: "elsewhere", boot: "another" };
    expect(await look()).toMatchObject({ verdict: "unknown", detail: "it was first watched on another host" });
  });
});

describe("start-command", () => {
  function standIn(folder, env) {
    writeFileSync(
      join(folder, "$"),
      `#!/bin/sh\n[ "$*" = "--list --output-format json" ] && cat "$START_APP_FOLDER/list"`,
      { mode: 0o755 },
    );
    const publish = (...executions) =>
      writeFileSync(join(folder, "list"), JSON.stringify({ count: executions.length, executions }));
    const own = { ...env, PATH: `${folder}:${process.env.PATH}`, START_APP_FOLDER: folder };
    return { publish, sources: openSources({ env: own, timeoutMs: 20_000 }) };
  }
  const record = (fields) => ({
    uuid: "u-1",
    status: "executing",
    exitCode: null,
    startTime: new Date().toISOString(),
    ...fields,
  });

  test("a record that says executing is checked against its session", async (context) => {
    needs(context, "tmux");
    const { folder, env, start } = privateTmux();
    const { publish, sources } = standIn(folder, env);
    const { server } = start("task");
    const options = { isolated: "tmux", isolationMode: "detached", sessionName: "task" };
    publish(record({ uuid: "old", options, startTime: "2020-01-01T00:00:00Z" }), record({ options, logPath: "/log" }));
    const task = await watch(sources, "start", "task");
    expect(await task.look()).toMatchObject({ verdict: "present", log: "/log", bound: { uuid: "u-1" } });
    publish();
    expect((await task.look()).verdict).toBe("present");
    publish(record({ options, status: "executed", exitCode: -1 }));
    await killProcess(server);
    expect(await task.look()).toMatchObject({ verdict: "absent", status: { word: "executed", exitCode: null } });
  });

  test("a direct execution is its process, and an end is not declared while the record cannot be read", async () => {
    const folder = scratchFolder();
    const { publish, sources } = standIn(folder, {});
    const { pid } = startProcess("sleep", ["600"]);
    publish(record({ pid }), record({ uuid: "remote", options: { isolated: "ssh" } }));
    const task = await watch(sources, "start", "u-1");
    expect(await task.look()).toMatchObject({ verdict: "present", process: { pid } });
    expect((await (await watch(sources, "start", "u-")).look()).verdict).toBe("absent");
    expect((await (await watch(sources, "start", "remote")).look()).verdict).toBe("unknown");
    await killProcess(pid);
    writeFileSync(join(folder, "list"), "(not json)");
    expect((await task.look()).verdict).toBe("unknown");
    publish(record({ pid, status: "executed", exitCode: 3 }));
    expect(await task.look()).toMatchObject({ verdict: "absent", status: { exitCode: 3 } });
  });
});

describe("a source of an app's own", () => {
  const never = () => Promise.race([]);
  const open = (look, timeoutMs) => openSources({ sources: [{ name: "queue", look }], timeoutMs });

  test.for([
    ["throws", () => Promise.reject(new Error("refused")), "asking queue failed: refused"],
    ["hangs", never, "queue did not answer within 0.06 s"],
    ["skips a target", async () => [], "malformed"],
    ["makes up a verdict", async () => [{ verdict: "gone", detail: "" }], "malformed"],
  ])("that %s gives unknown", async ([, look, detail]) => {
    const sighting = await (await watch(open(look, 20), "queue", "a")).look();
    expect(sighting).toEqual({ verdict: "unknown", detail: expect.stringContaining(detail) });
  });

  test("that keeps failing is asked ever less often, until it answers", async () => {
    vi.useFakeTimers({ toFake: ["performance"] });
    onTestFinished(() => vi.useRealTimers());
    const askedAt = [];
    const look = async () =>
      askedAt.push(performance.now()) < 5
        ? { verdict: "unknown", detail: "down" }
        : [{ verdict: "present", detail: "up" }];
    const job = await watch(open(look), "queue", "a");
    for (let step = 0; step <= 16; step++) {
      await job.look();
      vi.advanceTimersByTime(500);
    }
    expect(askedAt).toEqual([0, 500, 1500, 3500, 7500, 8000]);
  });

  test("a look can be cancelled, and wrong targets are refused", async () => {
    const sources = open(never);
    const target = await sources.target("queue", "a");
    await expect(sources.look([target], { signal: AbortSignal.timeout(1) })).rejects.toMatchObject({
      name: "TimeoutError",
    });
    await expect(sources.stop(target, { graceMs: 0 })).rejects.toMatchObject({ code: "NOT_STOPPABLE" });
    await expect(sources.target("pidfile", " ")).rejects.toMatchObject({ code: "INVALID_TARGET" });
    await expect(sources.target("nope", "a")).rejects.toMatchObject({ code: "NO_SUCH_SOURCE" });
  });
});

test("the README's example prints what it promises", async () => {
  const { printed, promised } = await runReadmeExample(new URL("../README.md", import.meta.url));
  expect(printed).toBe(promised);
});
