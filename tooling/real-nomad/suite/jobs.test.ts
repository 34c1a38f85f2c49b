import { createHash } from "node:crypto";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { isAlive, Receiver, runReadmeExample } from "@lifesign/testkit";
import { expect, onTestFinished, test } from "vitest";
import { connectionFrom, openNomad } from "../../../packages/nomad/src/index.js";
import { Cluster, LOST } from "../src/cluster.js";
import { eventually } from "../src/eventually.js";

const cluster = new Cluster();
const digest = (bytes) => createHash("sha256").update(bytes).digest("hex");

test("50 jobs spread over both clients, each with its own code and output", async () => {
  const user = cluster.user();
  const go = join(cluster.folder, "go");
  const ids = [];
  // A client has room for 30, and none ends until all have been placed.
  for (let n = 0; n < 50; n++)
    ids.push(await user.submit(`until [ -e ${go} ]; do sleep 1; done; echo out ${n}; echo err ${n} >&2; exit ${n}`));
  const running = async () => (await user.json("ls", "--state", "running")).sessions.length === 50;
  await eventually("all to run", running);
  writeFileSync(go, "");

  const { sessions } = JSON.parse((await user.cli(["wait", ...ids, "--json"])).stdout);
  expect(sessions.map(({ outcome, exitCode, signal }) => [outcome, exitCode, signal])).toEqual(
    ids.map((_, n) => [n ? "failed" : "succeeded", n, null]),
  );
  // A job that ends just as it is sealed gets a second allocation, which refuses to run. The first is the one that ran.
  const latestFirst = cluster.api("/v1/allocations").sort((a, b) => b.CreateIndex - a.CreateIndex);
  const placed = new Map(latestFirst.map(({ JobID, NodeName }) => [JobID, NodeName]));
  expect(sessions.map(({ node }) => node)).toEqual(ids.map((id) => placed.get(`lifesign-${id}`)));
  expect(new Set(placed.values())).toEqual(new Set(["one", "two"]));
  for (const [n, id] of ids.entries()) {
    const lines = (await user.ok("logs", id, "--json"))
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    expect(lines.map(({ stream, text }) => `${stream} ${text}`).sort()).toEqual([`stderr err ${n}`, `stdout out ${n}`]);
  }
});

test("arguments, variables and the folder arrive exactly, and no other variable is sent", async () => {
  const user = cluster.user({ ...cluster.env, UNNAMED: "unnamed-value" });
  const words = [
    ...["$" + "{NOMAD_ALLOC_ID}", "$$" + "{node.unique.name}", "$" + "{", "%{ if true }x%{ endif }", "$$", "$HOME"],
    ...["", " ", "it's", '"', "\\", "a\nb\n", "`id`", "$(id)", "*", "e\u0301 é 日本 🙂", "\u0001\r\t", "{{ env }}"],
  ];
  const long = "🙂'$".repeat(15_000);
  const env = words.flatMap((word, n) => ["--env", `V${n}=${word}`]);
  const script = `printf '%s\\0' "$PWD" "$@" ${words.map((_, n) => `"$V${n}"`).join(" ")}; env >&2`;
  const flags = ["--on", "nomad", "--cwd", "/usr", "--env", "SECRET=named-value", ...env];
  const id = (await user.ok("run", ...flags, "--", "sh", "-c", script, "sh", ...words, long)).trim();

  expect((await user.cli(["wait", id])).code).toBe(0);
  const printed = await user.ok("logs", id, "--raw", "--stream", "stdout");
  expect(printed.split("\0")).toEqual(["/usr", ...words, long, ...words, ""]);
  const variables = await user.ok("logs", id, "--raw", "--stream", "stderr");
  expect(variables).toContain("SECRET=named-value");
  expect(variables).not.toMatch(/UNNAMED|LIFESIGN_/);
  expect(cluster.nomad("job", "inspect", `lifesign-${id}`)).not.toContain("unnamed-value");
  expect(await user.ok("show", id, "--json")).not.toContain("named-value");
  for (const name of readdirSync(user.home).filter((name) => name.startsWith("lifesign.db")))
    expect(readFileSync(join(user.home, name)).includes("named-value")).toBe(false);
});

test("a signal is not a code, and a command that never ran has neither", async () => {
  const user = cluster.user();
  const run = async (...args) => (await user.ok("run", "--on", "nomad", ...args)).trim();
  const cases = [
    [await user.submit("kill -KILL $$"), 137, { outcome: "killed", exitCode: null, signal: "SIGKILL" }],
    [await user.submit("exit 137"), 137, { outcome: "failed", exitCode: 137, signal: null }],
    [await user.submit("exit 127"), 127, { outcome: "failed", exitCode: 127, signal: null }],
    [await run("--shell", "--", "false; exit 4"), 4, { outcome: "failed", exitCode: 4 }],
    [await run("--", "no-such-program"), 125, { outcome: "not-started", exitCode: null, startedAt: null }],
    [await run("--", "/etc/passwd"), 125, { outcome: "not-started", exitCode: null }],
    [await run("--cwd", "/nowhere", "--", "true"), 125, { reason: expect.stringContaining("working folder") }],
  ];
  for (const [id, code, session] of cases) {
    const waited = await user.cli(["wait", id, "--json"]);
    expect([waited.code, JSON.parse(waited.stdout)]).toMatchObject([code, session]);
  }
});

test("Nomad's placeholder for an exit that it did not see is no result", async () => {
  const [user, gate] = [cluster.user(), cluster.gate()];
  const id = await user.submit(gate.script);
  await user.sees(id, { state: "running" });
  await gate.began();
  process.kill(gate.runs()[0][1], "SIGKILL");
  await user.sees(id, { outcome: "lost", exitCode: null, signal: null, endedAt: null });
  expect((await user.cli(["wait", id])).code).toBe(125);
});

test("a job that cannot be placed is queued with Nomad's reason, runs when there is room, and can be called off", async () => {
  const [user, gate] = [cluster.user(), cluster.gate()];
  const nowhere = await user.submit("true", "--node", "three");
  const huge = await user.submit("true", "--memory", "1000GB");
  await user.sees(nowhere, { state: "queued", node: null, reason: /constraint ".* = three" excludes 2 nodes/ });
  await user.sees(huge, { state: "queued", reason: /memory is exhausted on 2 nodes/ });
  expect(await user.ok("logs", huge)).toBe("");
  await user.ok("stop", "--all");
  for (const id of [nowhere, huge]) await user.sees(id, { outcome: "stopped", exitCode: null, startedAt: null });

  await user.sees(await user.submit(gate.script, "--node", "two", "--cpu", "2000"), { state: "running", node: "two" });
  const next = await user.submit("true", "--node", "two", "--cpu", "2000");
  await user.sees(next, { state: "queued", reason: /cpu is exhausted on 1 node/ });
  await gate.open();
  await user.sees(next, { outcome: "succeeded", node: "two" });
});

test("stop sends TERM, then KILL after the grace, and succeeds once the process is gone", async () => {
  const user = cluster.user();
  for (const [prefix, runFlags, stopFlags, signal] of [
    ["", [], [], "SIGTERM"],
    ["trap '' TERM; ", ["--grace", "1s"], [], "SIGKILL"],
    ["trap '' TERM; ", ["--grace", "30s"], ["--grace", "0s"], "SIGKILL"],
  ]) {
    const gate = cluster.gate();
    const id = await user.submit(prefix + gate.script, ...runFlags);
    await gate.began();
    expect((await user.cli(["stop", id, "--grace", "1m"])).code).toBe(2);
    const { code, stdout } = await user.cli(["stop", id, "--json", ...stopFlags]);
    const alive = isAlive(gate.runs()[0][0]);
    const wanted = (await cluster.sawExitOf(id)) ? [0, { outcome: "stopped", signal }] : [3, LOST];
    expect([code, JSON.parse(stdout).session]).toMatchObject(wanted);
    expect(alive).toBe(false);
    expect(await user.ok("logs", id, "--stream", "stdout")).toBe("before\n");
  }
});

test("a stop is not confirmed if Nomad's executor dies during the grace, which leaves the command running", async () => {
  const [user, gate] = [cluster.user(), cluster.gate()];
  const id = await user.submit(`trap 'kill -KILL $PPID' TERM; exec >/dev/null 2>&1; ${gate.script}`, "--grace", "30s");
  await gate.began();
  for (const _ of ["first", "again"])
    expect(await user.cli(["stop", id])).toMatchObject({ code: 3, stderr: expect.stringContaining("Cannot tell") });
  await user.sees(id, LOST);
  expect(isAlive(gate.runs()[0][0])).toBe(true);
  await gate.open();
});

test("logs --follow prints output as it comes, and run --follow exits as the job did", async () => {
  const [user, gate] = [cluster.user(), cluster.gate()];
  const follower = user.spawn(["logs", await user.submit(gate.script), "--follow"]);
  let printed = "";
  follower.stdout.on("data", (chunk) => (printed += chunk));
  const closed = once(follower, "close");
  await eventually("the first line", () => printed === "before\n");
  await gate.open();
  expect([(await closed)[0], printed]).toEqual([0, "before\nafter\n"]);
  const followed = await user.cli(["run", "--on", "nomad", "--follow", "--", "sh", "-c", "echo hi; exit 3"]);
  expect(followed).toMatchObject({ code: 3, stdout: "hi\n" });
});

test("a log comes home exactly across Nomad's rotation, however many copy it at once", async () => {
  const user = cluster.user();
  const original = join(cluster.folder, "random");
  const id = await user.submit(`head -c 20000000 /dev/urandom | tee ${original}`);
  const copies = await Promise.all([1, 2, 3].map(() => user.cli(["logs", id, "--raw", "--follow"])));
  expect(copies.map(({ bytes }) => digest(bytes))).toEqual(Array(3).fill(digest(readFileSync(original))));
  await user.sees(id, { outcome: "succeeded", droppedBytes: 0 });
});

test("what the cap drops is counted exactly, and what Nomad rotated away is counted too", async () => {
  const user = cluster.user();
  const measure = async (id) => {
    // A follower can see bytes that the cap drops later, so the log is measured once it is complete.
    await user.cli(["logs", id, "--raw", "--follow"]);
    const { bytes, stderr } = await user.cli(["logs", id, "--raw"]);
    expect(stderr).toContain("were dropped here");
    expect(bytes.length).toBeLessThanOrEqual(65_536);
    return { text: bytes.toString(), total: bytes.length + (await user.json("show", id)).droppedBytes };
  };
  const capped = await measure(await user.submit("seq 100000", "--max-log", "64kB"));
  expect(capped).toEqual({ text: expect.stringMatching(/^1\n2\n.*\n100000\n$/s), total: 588_895 });

  const gate = cluster.gate();
  const id = await user.submit(`(${gate.script}) >/dev/null; seq 3000000`, "--max-log", "64kB");
  await user.ok("daemon", "stop");
  await gate.open();
  await eventually("its end", () => cluster.allocationsOf(id)[0].ClientStatus === "complete");
  const rotated = await measure(id);
  expect(rotated.text).toMatch(/\n3000000\n$/);
  expect(rotated.total).toBeGreaterThanOrEqual(22_888_896);
  expect(rotated.total).toBeLessThan(22_888_896 * 1.1);
});

test("ls --on nomad shows another's job, which show, logs, wait and stop then take by its id", async () => {
  const [owner, other, gate] = [cluster.user(), cluster.user(), cluster.gate()];
  const id = await owner.submit(gate.script, "--name", "build", "--node", "one");
  await owner.sees(id, { state: "running" });
  const { sessions } = await other.json("ls", "--on", "nomad", "--state", "running");
  expect(sessions.find((session) => session.id === id)).toMatchObject({
    ...{ name: "build", kind: "tracked", node: "one", command: ["sh", "-c", gate.script] },
    nomad: { jobId: `lifesign-${id}`, namespace: "default", submitter: expect.stringContaining("@") },
  });
  expect((await other.json("ls")).sessions).toEqual([]);
  expect(await owner.ok("ls")).toMatch(/NODE.*\n.*build +running +one/);

  await eventually("its output", async () => (await other.ok("logs", id)) === "before\n");
  expect((await other.cli(["stop", "build"])).code).toBe(1);
  await other.ok("stop", "--all");
  await other.sees(id, { state: "running" });
  const codes = [(await other.cli(["stop", id])).code, (await other.cli(["wait", id])).code];
  const seen = await cluster.sawExitOf(id);
  expect(codes).toEqual(seen ? [0, 143] : [3, 125]);
  await owner.sees(id, seen ? { outcome: "stopped" } : LOST);
  await other.ok("rm", id);
  expect(existsSync(join(other.home, "nomad/jobs", id))).toBe(false);
  expect((await other.cli(["show", "0123456789ab"])).stderr).toContain("No session has");
});

test("the daemon notifies of a job's end, with its node and its last lines", async () => {
  const [user, receiver] = [cluster.user(), await Receiver.start()];
  await user.ok("run", "--", "true");
  writeFileSync(join(user.home, "config.toml"), `[notify.webhook]\nlines = 5\nurl = "${receiver.url}"\n`);
  const id = await user.submit("echo broken; exit 9", "--node", "two");
  const { json } = await eventually("it", () => receiver.requests.find(({ json }) => json.session.id === id));
  expect(json).toMatchObject({ event: "failed", lines: ["broken"], session: { node: "two", exitCode: 9 } });
});

test("the package's README prints what it promises", async () => {
  const { printed, promised } = await runReadmeExample(new URL("../../../packages/nomad/README.md", import.meta.url), [
    "@lifesign/logs",
  ]);
  expect(printed).toBe(promised);
});

test("ls --on nomad has every job of a list that is longer than a page", async () => {
  const nomad = openNomad({ connection: connectionFrom(cluster.env) });
  onTestFinished(() => nomad.close());
  const ids = [];
  for (let n = 0; n < 230; n++) ids.push((await nomad.submit({ command: ["true"], node: "three" })).id);
  const user = cluster.user();
  const explained = async () => {
    const { sessions } = await user.json("ls", "--on", "nomad", "--state", "queued");
    return sessions.every(({ reason }) => reason.includes("excludes 2 nodes")) && sessions;
  };
  expect((await eventually("a reason for each", explained)).map(({ id }) => id)).toEqual(ids.toReversed());
});
