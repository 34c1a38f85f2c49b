import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { needs, scratchFolder, World } from "@lifesign/testkit";
import { expect, test } from "vitest";
import { serviceUnit } from "../src/index.js";

const ODD = `a b"c%h$HOME<&>\\`;

function unitFor(platform, rest = {}) {
  const folder = scratchFolder();
  mkdirSync(join(folder, ODD));
  const daemonPackage = join(folder, ODD, "package.json");
  writeFileSync(daemonPackage, JSON.stringify({ version: "1.0.0", main: "daemon.js" }));
  const env = { HOME: folder, PATH: "/bin", SECRET: "hunter2" };
  return { folder, ...serviceUnit({ platform, daemonPackage, env, home: join(folder, ODD), ...rest }) };
}

test("a systemd unit spares jobs, keeps odd paths as text, and holds nothing else of the environment", () => {
  const { folder, path, text } = unitFor("linux", { port: 4100 });
  expect(path).toMatch(/\/\.config\/systemd\/user\/lifesign-[0-9a-f]{8}\.service$/);
  expect(text).toContain("\nKillMode=process\n");
  expect(text).toContain(String.raw` lifesign-daemon "${folder}/a b\"c%%h$$HOME<&>\\/daemon.js" "--port" "4100"`);
  expect(text).toContain(String.raw`Environment="LIFESIGN_HOME=${folder}/a b\"c%%h$HOME<&>\\"`);
  expect(text).not.toContain("hunter2");
});

test("`daemon install` writes a unit that systemd accepts", async (context) => {
  needs(context, "linux", "systemd-analyze");
  const world = new World();
  const { stdout } = await world.cli(["daemon", "install", "--json"], {
    env: { LIFESIGN_HOME: join(world.folder, ODD) },
  });
  const { path, text } = JSON.parse(stdout);
  expect(readFileSync(path, "utf8")).toBe(text);
  const env = { ...world.env, XDG_RUNTIME_DIR: world.folder };
  const { status, stderr } = spawnSync("systemd-analyze", ["verify", "--user", "--man=no", path], {
    env,
    encoding: "utf8",
  });
  expect([status, stderr.split("\n").filter((line) => line.includes("lifesign"))]).toEqual([0, []]);
});

test("a launchd agent is a property list that spares jobs and keeps odd paths as text", (context) => {
  needs(context, "python3");
  const { folder, text } = unitFor("darwin");
  const toJson = "import json, plistlib, sys; print(json.dumps(plistlib.loads(sys.stdin.buffer.read())))";
  expect(JSON.parse(execFileSync("python3", ["-c", toJson], { input: text, encoding: "utf8" }))).toMatchObject({
    ProgramArguments: ["lifesign-daemon", join(folder, ODD, "daemon.js")],
    EnvironmentVariables: { LIFESIGN_HOME: join(folder, ODD) },
    AbandonProcessGroup: true,
    KeepAlive: { SuccessfulExit: false },
  });
});

test("other platforms are told what to do instead", () => {
  expect(() => unitFor("freebsd")).toThrow(/lifesign daemon start/);
});
