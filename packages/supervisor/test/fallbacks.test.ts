import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { needs, scratchFolder } from "@lifesign/testkit";
import { expect, onTestFinished, test, vi } from "vitest";
import { openSupervisor } from "../src/index.js";
import { BUILT_KEEPERS, fixture } from "./builds.js";
import { Rig } from "./rig.js";

function setEnvironment(values) {
  for (const [key, value] of Object.entries(values)) vi.stubEnv(key, value);
  onTestFinished(() => void vi.unstubAllEnvs());
}

const script = (body: string) => `#!/bin/sh\n${body}\n`;

test.for([
  ["is missing", undefined, 0, "ENOENT"],
  ["is not executable", script("echo ready"), 0o644, "EACCES"],
  ["is garbage", "\x7fELF\0\0\0 not a program", 0o755, /exited with code|ENOEXEC/],
  ["crashes", script("kill -KILL $$"), 0o755, "killed by SIGKILL"],
  ["prints an endless line", script("exec cat /dev/zero"), 0o755, "not that of a keeper"],
  ["closes its output and hangs", script("exec sleep 600 >&-"), 0o755, "did not answer"],
  ["gives up halfway", script('touch "$2/request"; echo error no subreaper here'), 0o755, "no subreaper here"],
])("a native keeper that %s is passed over, or fails clearly if forced", async ([, content, mode, cause], context) => {
  const rig = new Rig(context, "portable");
  setEnvironment({ LIFESIGN_KEEPER: undefined });
  const options = { directory: rig.path("jobs"), keeperDirectory: rig.path("broken") };
  mkdirSync(rig.path("broken"));
  symlinkSync(join(BUILT_KEEPERS, "portable.cjs"), rig.path("broken", "portable.cjs"));
  if (content) writeFileSync(rig.path("broken", "lifesign-keeper"), content, { mode });

  const error = await openSupervisor({ ...options, keeper: "native" })
    .start(rig.recipe("echo forced >> runs"))
    .catch((error) => error);
  expect(error.code).toBe("KEEPER_UNAVAILABLE");
  expect(error.message).toMatch(cause);
  expect(readdirSync(rig.path("jobs"))).toEqual([]);

  const job = await openSupervisor(options).start(rig.recipe("echo once >> runs"));
  expect([job.keeperKind, (await rig.end(job)).exit.code]).toEqual(["portable", 0]);
  expect(readFileSync(rig.path("runs"), "utf8")).toBe("once\n");
});

test("the environment chooses and finds a keeper, and options outrank it", async (context) => {
  const { directory } = new Rig(context).options;
  setEnvironment({ LIFESIGN_KEEPER: undefined, LIFESIGN_KEEPER_DIR: relative(".", BUILT_KEEPERS) });
  const check = (options = {}) => openSupervisor({ directory, ...options }).checkKeeper();
  expect(await check()).toEqual({ kind: "native", passedOver: [] });
  await expect(check({ keeperDirectory: directory })).rejects.toThrow(/native keeper .* portable keeper /);
  setEnvironment({ LIFESIGN_KEEPER: "portable" });
  expect(await check()).toEqual({ kind: "portable", passedOver: [] });
  setEnvironment({ LIFESIGN_KEEPER: "fast" });
  await expect(check()).rejects.toMatchObject({ code: "INVALID_OPTION" });
  expect((await check({ keeper: "native" })).kind).toBe("native");
  expect(existsSync(directory)).toBe(false);
});

test("where /proc shows another PID namespace, the portable keeper takes over and follows the group", async (context) => {
  needs(context, "namespaces");
  const rig = new Rig(context);
  const order = [{ directory: rig.path("jobs") }, rig.recipe("sleep 600 & exit 3")];
  // The shell stays as PID 1, to reap orphans.
  const init = ["unshare", "-pf", "sh", "-c", '"$@"; exit', "-"];
  expect(await rig.outside([...init, process.execPath, fixture("run.mjs"), JSON.stringify(order)])).toMatchObject({
    keeperKind: "portable",
    report: { exit: { code: 3 }, stop: { cause: "leftovers" }, outputHeldOpen: false },
  });
});

test.for([
  { command: [] },
  { command: "npm test" },
  { command: ["echo", "a\0b"] },
  { command: ["echo", "x".repeat(5_000_000)] },
  { cwd: 7 },
  { env: { "A=B": "c" } },
  { timeoutMs: 0 },
  { graceMs: 1.5 },
  { maxLogBytes: 1_000 },
  { name: "" },
  { labels: { note: "x".repeat(2_000_000) } },
])("bad options (%#) are refused before anything is written", async (options) => {
  const directory = join(scratchFolder(), "jobs");
  const start = openSupervisor({ directory }).start({ command: ["true"], ...options });
  await expect(start).rejects.toMatchObject({ code: "INVALID_OPTION" });
  expect(existsSync(directory)).toBe(false);
});

test("a start from a folder that has been deleted says so", async (context) => {
  const rig = new Rig(context);
  const fromNowhere = ["sh", "-c", 'mkdir gone; cd gone; rmdir ../gone; exec "$@"', "-"];
  const start = rig.outside([...fromNowhere, ...rig.caller("start", { command: ["true"] })]);
  await expect(start).rejects.toThrow(/current folder no longer exists/);
});

test.for(["portable", "native"])(
  "nothing starts if the %s keeper cannot reserve the exit record",
  async (kind, context) => {
    const rig = new Rig(context, kind);
    const start = rig.outside([
      "sh",
      "-c",
      'ulimit -f 4; exec "$@"',
      "-",
      ...rig.caller("start", rig.recipe("touch ran", { env: {} })),
    ]);
    await expect(start).rejects.toThrow(/Nothing was started: cannot record .*EFBIG/);
    expect(readdirSync(rig.path("jobs"))).toEqual([]);
    expect(existsSync(rig.path("ran"))).toBe(false);
  },
);
