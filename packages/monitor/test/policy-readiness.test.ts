import { once } from "node:events";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { needs, until } from "@lifesign/testkit";
import { describe, expect, onTestFinished, test } from "vitest";
import { attend, openPolicyWorld } from "./policy-world.js";

async function listen() {
  const server = createServer((_, response) => response.end()).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  return { server, port: server.address().port };
}

/** A job whose grandchild serves on a free port, and answers 503 while the file "sick" exists. */
async function serve({ monitor, world }, readyFor) {
  const { server, port } = await listen();
  await once(server.close(), "close");
  const program = `require("http").createServer((_, r) => r.writeHead(require("fs").existsSync("sick") ? 503 : 200).end()).listen(${port}, "127.0.0.1")`;
  const command = ["sh", "-c", '"$0" -e "$1" & wait', process.execPath, program];
  return { port, ...(await monitor.run({ command, cwd: world.folder, env: world.env, ready: readyFor(port) })) };
}

describe("readiness", () => {
  test("a port counts once the job's own tree listens on it, and shows among its resources", async (context) => {
    needs(context, "linux");
    const setting = openPolicyWorld();
    const { id, port, health } = await serve(setting, (port) => ({ port }));
    expect(health).toBe("starting");
    expect(await setting.monitor.awaitReady(id)).toMatchObject({
      state: "running",
      health: "healthy",
      readyAt: expect.any(String),
    });
    const { [id]: resources } = await setting.monitor.resources();
    expect(resources).toMatchObject({ processes: 2, ports: [port] });
    expect(resources.memoryBytes).toBeGreaterThan(2 ** 20);
    expect(resources.cpuMs).toBeGreaterThan(0);
  });

  test("a port that another process holds is not readiness", async (context) => {
    needs(context, "linux");
    const { monitor, run } = openPolicyWorld();
    const { port } = await listen();
    for (const check of [{ port }, { http: `http://127.0.0.1:${port}/` }]) {
      const { id } = await run("exec sleep 60", { ready: { ...check, timeoutMs: 300 } });
      await expect(monitor.awaitReady(id)).rejects.toMatchObject({
        code: "NOT_READY",
        message: expect.stringContaining(`no process of the job listens on port ${port}`),
        session: { state: "running" },
      });
    }
  });

  test("a job that dies first fails at once, with its last lines", async () => {
    const { monitor, run } = openPolicyWorld();
    const { id } = await run("echo one; echo two; exit 4", { ready: { log: "never", timeoutMs: 600_000 } });
    await expect(monitor.awaitReady(id)).rejects.toMatchObject({ lastLines: ["one", "two"], session: { exitCode: 4 } });
  });

  test("a log line counts though it comes in pieces and is unfinished, and a command runs as the job does", async () => {
    const { monitor, run, world } = openPolicyWorld();
    const ready = { log: "^listening$", cmd: 'test -e "$FLAG"' };
    const script = "printf liste; until [ -e go ]; do sleep 0.02; done; printf ning; touch flag; exec sleep 60";
    const { id } = await run(script, { ready, env: { ...world.env, FLAG: "flag" } });
    expect(await monitor.waitFor([id], { until: { log: /liste/ } })).toMatchObject({ verdict: "met" });
    const waiting = monitor.awaitReady(id);
    expect(await monitor.waitFor([id], { until: "ready", timeoutMs: 150 })).toMatchObject({ verdict: "timed-out" });
    writeFileSync(join(world.folder, "go"), "");
    expect(await waiting).toMatchObject({ health: "healthy" });
  });

  test("a job that stops answering is running and unhealthy, and can recover", async (context) => {
    needs(context, "linux");
    const setting = openPolicyWorld();
    const { monitor, world } = setting;
    const { id } = await serve(setting, (port) => ({ http: `http://127.0.0.1:${port}/health?key=secret` }));
    await monitor.awaitReady(id);
    writeFileSync(join(world.folder, "sick"), "");
    attend(monitor);
    await until("it to be unhealthy", async () => (await monitor.show(id)).health === "unhealthy");
    expect(await monitor.show(id)).toMatchObject({
      state: "running",
      healthReason: expect.stringMatching(/health answered with status 503/),
    });
    rmSync(join(world.folder, "sick"));
    expect(await monitor.awaitReady(id)).toMatchObject({ health: "healthy" });
  });
});

test("waiting for several ends with all of them, or with any", async () => {
  const { monitor, run } = openPolicyWorld();
  const [slow, quick] = [await run("exec sleep 60"), await run("exit 2")];
  const refs = [slow.id, quick.id];
  expect(await monitor.waitFor(refs, { any: true })).toMatchObject({ verdict: "met", decidedBy: quick.id });
  expect(await monitor.waitFor(refs, { timeoutMs: 0 })).toMatchObject({ verdict: "timed-out" });
  expect(await monitor.waitFor([quick.id], { timeoutMs: 0 })).toMatchObject({ verdict: "met" });
  expect(await monitor.waitFor(refs, { until: { log: /never/ } })).toMatchObject({
    verdict: "failed",
    decidedBy: quick.id,
  });
});

test("pause and continue reach the whole tree", async (context) => {
  needs(context, "linux", "setsid");
  const { monitor, run, world } = openPolicyWorld();
  const { id } = await run("setsid sh -c 'echo $$ > child; exec sleep 60' & wait");
  const child = await world.pidIn("child");
  const stateOfChild = () => readFileSync(`/proc/${child}/stat`, "utf8").split(") ")[1][0];
  expect(await monitor.pause(id)).toMatchObject({ state: "paused" });
  expect(stateOfChild()).toBe("T");
  expect(await monitor.continue(id)).toMatchObject({ state: "running" });
  expect(stateOfChild()).not.toBe("T");
});
