// The native keeper is run directly here, so that a test can choose the conditions that it inherits.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { openLog } from "@lifesign/logs";
import { isAlive, needs, until } from "@lifesign/testkit";
import { describe, expect, test } from "vitest";
import { writeLaunch } from "../src/files/launch.js";
import { BUILT_KEEPERS, buildNative } from "./builds.js";
import { pause, Rig } from "./rig.js";

describe.each(["native", "sanitized"])("the %s keeper", (kind) => {
  /** Runs a script under a keeper that a shell starts after `before`, through `launcher`. */
  async function run(context, script, { options = [], before = ":", launcher = "" } = {}) {
    const rig = new Rig(context, kind);
    const folder = rig.path("0123456789ab");
    mkdirSync(folder);
    writeLaunch(folder, { cwd: rig.folder, command: ["bash", "-c", script], env: rig.world.env });
    writeFileSync(`${folder}/job.json`, "");
    const program = kind === "native" ? `${BUILT_KEEPERS}/lifesign-keeper` : buildNative("--sanitize");
    const args = [program, "2", folder, "0", "0", "1000000", "0", "", ...options];
    const keeper = spawn("bash", ["-c", `${before}; exec ${launcher} "$@"`, "-", ...args], {
      env: rig.world.env,
      stdio: ["ignore", "pipe", "pipe"],
    });
    let answer = "";
    for (const stream of [keeper.stdout, keeper.stderr]) stream.on("data", (text) => (answer += text));
    const [code] = await once(keeper, "close");
    if (code !== 0) return { answer, code };
    let output = "";
    for await (const { bytes } of openLog(`${folder}/log`).read()) output += Buffer.from(bytes ?? []);
    return { answer, output, folder, report: JSON.parse(readFileSync(`${folder}/exit.json`, "utf8")) };
  }

  test("gives the command, and not itself, the umask, niceness and limits of its options", async (context) => {
    const options = ["umask=0277", "nice=19", "limit.nofile=50:60", "limit.fsize=1024:1024"];
    const script = "umask; nice; ulimit -Sn; ulimit -Hn; ulimit -f; head -c 5000 /dev/zero";
    const { answer, output, report, folder } = await run(context, script, { options });
    expect(answer).toMatch(/^ready umask nice limits leftover-signal[ a-z]*\n$/);
    expect(output).toBe(`0277\n19\n50\n60\n1\n${"\0".repeat(5000)}`);
    expect(report).not.toHaveProperty("unrestored");
    expect(statSync(`${folder}/state.json`).mode & 0o777).toBe(0o600);
  });

  test("passes its starter's conditions on to the command, and is not harmed by them", async (context) => {
    const before = "umask 0777; ulimit -Sf 0; ulimit -Sn 9; trap '' TERM INT QUIT CHLD RTMIN";
    const script = "umask; ulimit -f; ulimit -n; nice; trap -p; exit 3";
    const { output, report, folder } = await run(context, script, { before, launcher: "nice -n 39" });
    expect(output).toBe("0777\n0\n9\n19\n");
    expect(report.exit.code).toBe(3);
    expect(statSync(`${folder}/exit.json`).mode & 0o777).toBe(0o600);
  });

  test("lists what it could not restore, and comes as near as it may", async (context) => {
    needs(context, "namespaces");
    const options = ["nice=0", "limit.nofile=200:300", "limit.core=0:0", "limit.novel=1:unlimited"];
    // A user namespace takes away root's right to raise a limit.
    const starter = { before: "ulimit -n 100; ulimit -e 0", launcher: "nice -n 39 unshare -U" };
    const { output, report, folder } = await run(context, "nice; ulimit -n", { options, ...starter });
    expect(output).toBe("19\n100\n");
    expect(report.unrestored).toEqual(["nice", "limit.nofile", "limit.novel"]);
    expect(JSON.parse(readFileSync(`${folder}/state.json`, "utf8")).unrestored).toEqual(report.unrestored);
  });

  test.for(["colour=blue", "umask=8", "umask=1000", "nice=-21", "limit.cpu=2:1", "limit.cpu=1", 'limit."=1:1'])(
    "refuses the option %s",
    async (option, context) => {
      const answer = `error it does not know the argument ${option}\n`;
      expect(await run(context, "true", { options: [option] })).toEqual({ answer, code: 1 });
    },
  );

  test("records that it was told to end, though the command ended first", async (context) => {
    const rig = new Rig(context, kind);
    const job = await rig.start("trap 'exit 0' TERM; echo $$ > ready; while :; do sleep 0.01; done");
    await rig.pidIn("ready");
    await pause(job.keeper.pid);
    for (const { pid } of [job.process, job.keeper]) process.kill(pid, "SIGTERM");
    await until("the command to end", () => !isAlive(job.process.pid));
    process.kill(job.keeper.pid, "SIGCONT");
    expect(await rig.end(job)).toMatchObject({ stop: { cause: "keeper-signal" }, exit: { code: 0 } });
  });

  const AFTER_EXIT = "until [ -e go ]; do sleep 0.01; done";
  test.for([
    ["a server that is killed", `sh -c '${AFTER_EXIT}; kill -9 $$' &`, 9],
    ["a server that is terminated", `sh -c '${AFTER_EXIT}; kill $$' &`, 15],
    ["a killed server whose worker follows it", `sh -c '${AFTER_EXIT}; sleep 0.02 & kill -9 $$' &`, 9],
    ["a server that exits", `sh -c '${AFTER_EXIT}; exit 3' &`, undefined],
    ["a pipeline that ends by SIGPIPE", `yes | sh -c '${AFTER_EXIT}' &`, undefined],
    ["a server that ends its helper", `sh -c 'sleep 600 & ${AFTER_EXIT}; kill $!' &`, undefined],
    ["a helper that was killed earlier", `sleep 600 & sh -c "${AFTER_EXIT}; kill -9 $!; sleep 0.8" &`, undefined],
    ["a helper that the command killed", "sleep 600 & kill -9 $!", undefined],
  ])("tells how kept children ended: %s", async ([, script, signal], context) => {
    const rig = new Rig(context, kind);
    const job = await rig.start(script, { keepChildren: true });
    await rig.reports(job, "exit");
    writeFileSync(rig.path("go"), "");
    await rig.end(job);
    const report = JSON.parse(readFileSync(rig.path("jobs", job.id, "exit.json"), "utf8"));
    expect(report.leftoverKilled).toEqual(signal && { signal, at: expect.any(Number) });
  });

  test("does not report its own stop of kept children as a kill", async (context) => {
    const rig = new Rig(context, kind);
    const job = await rig.start("sleep 600 &", { keepChildren: true });
    await rig.reports(job, "exit");
    await rig.supervisor.stop(job);
    await rig.end(job);
    expect(readFileSync(rig.path("jobs", job.id, "exit.json"), "utf8")).not.toContain("leftoverKilled");
  });
});
