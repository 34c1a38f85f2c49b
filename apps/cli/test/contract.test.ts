import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { isAlive, killProcess, needs, startProcess, World } from "@lifesign/testkit";
import { expect, test } from "vitest";

const FIELDS = `id name command cwd project owner startedAt endedAt kind state outcome exitCode signal activity reason
  pid keeperPid droppedBytes resume`.split(/\s+/);

test("a job is started, listed, restarted, stopped and pruned, with data alone on standard output", async () => {
  const world = new World();
  mkdirSync(join(world.folder, ".git"));
  const started = await world.cli(["run", "--name", "web", "--env", "TOKEN=s3cr3t", "--", "sleep", "600"]);
  expect(started).toMatchObject({ code: 0, stdout: expect.stringMatching(/^\w+\n$/), stderr: "" });
  const id = started.stdout.trim();

  const listing = await world.json("ls", "--project", ".", "--state", "running");
  expect(listing).toMatchObject({ sessions: [{ id, command: ["sleep", "600"], project: world.folder }], warnings: [] });
  expect(Object.keys(listing.sessions[0])).toEqual(expect.arrayContaining(FIELDS));
  expect(JSON.stringify(listing)).not.toContain("s3cr3t");
  expect(await world.cli(["wait", "web", "--timeout", "10ms"])).toMatchObject({ code: 124, stdout: "" });
  expect(await world.cli(["rm", "web"])).toMatchObject({ code: 1, stdout: "" });

  const second = await world.json("restart", "web");
  expect(second.restartOf).toBe(id);
  expect(await world.cli(["stop", "web"])).toMatchObject({ code: 0, stdout: "" });
  expect(isAlive(second.pid)).toBe(false);
  expect((await world.json("prune", "--dry-run")).removed).toHaveLength(2);
  expect((await world.json("prune", "--project", `${world.folder}/`)).removed).toHaveLength(2);
});

test.for([
  ["echo out; exit 3", 3],
  ["echo out; kill -9 $$", 137],
])("run --follow streams `%s` and exits with %i", async ([script, code]) => {
  expect(await new World().cli(["run", "--follow", "--", "sh", "-c", script])).toMatchObject({ code, stdout: "out\n" });
});

test("run --follow --json prints the session, its lines, and the session again", async () => {
  const stdout = await new World().ok("run", "--follow", "--json", "--", "echo", "hi");
  const items = stdout
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(items).toMatchObject([{ type: "session" }, { type: "line", text: "hi" }, { type: "session", exitCode: 0 }]);
});

test("wait exits with 125 when nobody saw a result", async () => {
  const world = new World();
  const { pid } = startProcess("sleep", ["600"]);
  const id = (await world.ok("track", "--pid", String(pid))).trim();
  await killProcess(pid);
  expect(await world.cli(["wait", id])).toMatchObject({ code: 125, stderr: expect.stringContaining("lost") });
});

test("stop exits with 3 where it cannot tell, and signals nothing", async (context) => {
  needs(context, "namespaces");
  const world = new World();
  const { pid } = startProcess("sleep", ["600"]);
  const id = (await world.ok("track", "--pid", String(pid))).trim();
  expect((await world.cli(["stop", id], { prefix: ["unshare", "-pf", "--mount-proc"] })).code).toBe(3);
  expect(isAlive(pid)).toBe(true);
});

test("logs gives readable text, or with --raw the exact bytes", async () => {
  const world = new World();
  const script = String.raw`printf '\033[31mred\033[0m\n1%%\r99%%\n\377\n'; echo oops >&2`;
  await world.ok("run", "--follow", "--name", "j", "--", "sh", "-c", script);
  expect(await world.ok("logs", "j", "--grep", "red|%|oops", "--since", "1h")).toBe("red\n99%\noops\n");
  const raw = await world.cli(["logs", "j", "--raw", "--stream", "stdout"]);
  expect(raw.bytes.toString("latin1")).toBe("\x1b[31mred\x1b[0m\n1%\r99%\n\xff\n");
});

test("dropped output is marked in the text, and reported beside the raw bytes", async () => {
  const world = new World();
  const id = await world.run("seq 100000", "--max-log", "64kB");
  const { droppedBytes } = await world.json("wait", id);
  expect(await world.ok("logs", id)).toMatch(
    /^1\n.*\n\[lifesign: \d+ bytes of output were dropped here]\n.*\n100000\n$/s,
  );
  const raw = await world.cli(["logs", id, "--raw"]);
  expect(raw.stderr).toContain(`${droppedBytes} bytes`);
  expect(raw.bytes.length + droppedBytes).toBe(588_895);
});

test("a reader that leaves ends logs quietly and run --follow with 125, and the job runs on", async () => {
  const world = new World();
  const intoHead = { prefix: ["bash", "-o", "pipefail", "-c", '"$@" | head -1', "bash"] };
  const followed = await world.cli(["run", "-f", "--name", "j", "--", "sh", "-c", "seq 200000; sleep 600"], intoHead);
  expect(followed).toMatchObject({ code: 125, stdout: "1\n", stderr: expect.stringContaining("was not stopped") });
  expect(await world.cli(["logs", "j", "-f"], intoHead)).toMatchObject({ code: 0, stdout: "1\n", stderr: "" });
  expect((await world.json("show", "j")).state).toBe("running");
});

test("output that cannot be written is a failure, and a long answer reaches a slow, non-blocking reader whole", async () => {
  const world = new World();
  const id = await world.run("seq 200000");
  await world.ok("wait", id);
  const full = await world.cli(["ls", "--json"], { prefix: ["sh", "-c", '"$@" 1</dev/null', "sh"] });
  expect(full).toMatchObject({ code: 1, stderr: expect.stringContaining("Cannot write to standard output") });
  const nonBlocking = "import os, sys; os.set_blocking(1, False); os.execv(sys.argv[1], sys.argv[1:])";
  const slow = ["sh", "-c", `python3 -c '${nonBlocking}' "$@" | (sleep 0.5; cat)`, "sh"];
  const lines = (await world.cli(["logs", id], { prefix: slow })).stdout.split("\n");
  expect(lines).toEqual([...Array.from({ length: 200_000 }, (_, index) => `${index + 1}`), ""]);
});

test("a database that cannot be read is an error, never an empty list", async () => {
  const world = new World();
  mkdirSync(world.home);
  writeFileSync(join(world.home, "lifesign.db"), "not a database ".repeat(500));
  const stderr = expect.stringContaining("doctor --repair");
  const stdout = expect.stringMatching(/^{"error":{"code":"STORE_DAMAGED"/);
  expect(await world.cli(["ls", "--json"])).toMatchObject({ code: 1, stdout, stderr });
  expect((await world.cli(["doctor"])).code).toBe(1);
  expect((await world.cli(["doctor", "--repair"])).code).toBe(0);
});
