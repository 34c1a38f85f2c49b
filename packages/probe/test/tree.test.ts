import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { needs, startProcess, until } from "@lifesign/testkit";
import { beforeEach, expect, onTestFinished, test } from "vitest";
import { createProbe } from "../src/index.js";
import { fakeProc } from "./fake-proc.js";

const probe = createProbe();
const pids = (entries) => new Set(entries.map((entry) => entry.identity.pid));

beforeEach((context) => needs(context, "linux", "setsid"));

/**
 * Starts a session whose leader runs `script` and then waits. `sh -c "$NODE" NAME [SCRIPT]` is a process that
 * reports its PID under that name. All of them end when the test closes descriptor 3.
 */
async function startFamily(script, count) {
  const id = randomUUID();
  const env = { PATH: process.env.PATH, JOB: id, NODE: 'eval "$1"\necho "$0 $$"; read line <&3' };
  const stdio = ["ignore", "pipe", "ignore", "pipe"];
  const child = startProcess("sh", ["-c", env.NODE, "leader", script], { detached: true, env, stdio });
  onTestFinished(() => void child.stdio[3].destroy());
  const family = {};
  createInterface(child.stdout).on("line", (line) => {
    const [name, pid] = line.split(" ");
    family[name] = Number(pid);
  });
  await until("the family", () => Object.keys(family).length === count);
  const reap = () => child.kill("SIGKILL") && once(child, "exit");
  return { ...family, identity: probe.identify(child.pid).identity, mark: `JOB=${id}`, reap };
}

test("ancestry, session and mark each find their own", async () => {
  const script = `(sh -c "$NODE" orphan &); (setsid sh -c "$NODE" daemon &); JOB=$JOB-2 setsid sh -c "$NODE" child &`;
  const { leader, orphan, daemon, child, identity, mark, reap } = await startFamily(script, 4);
  expect(pids(probe.tree({ roots: [identity] }).members)).toEqual(new Set([leader, child]));
  expect(pids(probe.tree({ roots: [], session: identity }).members)).toEqual(new Set([leader, child, orphan]));
  expect(pids(probe.tree({ roots: [], mark }).members)).toEqual(new Set([leader, child, orphan, daemon]));
  await reap();
  // The child's entry only begins like the mark.
  expect(pids(probe.tree({ roots: [identity], mark }).members)).toEqual(new Set([orphan, daemon]));
});

test("a session without its leader is doubtful until something vouches for it", async () => {
  const script = `sh -c "$NODE" marked & JOB= sh -c "$NODE" plain &`;
  const { marked, plain, identity, mark, reap } = await startFamily(script, 3);
  await reap();
  const both = new Set([marked, plain]);
  const query = { roots: [identity], session: identity };
  expect(probe.tree(query).members).toEqual([]);
  expect(pids(probe.tree(query).doubtful)).toEqual(both);
  for (const voucher of [{ trustSession: true }, { mark }, { roots: [probe.identify(plain).identity] }]) {
    const tree = probe.tree({ ...query, ...voucher });
    expect([pids(tree.members), tree.doubtful]).toEqual([both, []]);
  }
  const later = { ...identity, start: String(Number(identity.start) + 1e9) };
  expect(probe.tree({ roots: [], session: later }).doubtful).toEqual([]);
});

test("an excluded process takes its descendants with it, and only would-be members are asked about", async () => {
  const script = `sh -c "$NODE" keeper 'sh -c "$NODE" job &' & sh -c "$NODE" worker &`;
  const { leader, keeper, job, worker, identity, mark } = await startFamily(script, 4);
  const asked = [];
  const exclude = (entry) => asked.push(entry.identity.pid) && entry.identity.pid === keeper;
  expect(pids(probe.tree({ roots: [identity], session: identity, mark, exclude }).members)).toEqual(
    new Set([leader, worker]),
  );
  expect(asked.toSorted()).toEqual([leader, keeper, job, worker].toSorted());
});

test("a zombie leader vouches for its session", () => {
  const pid = 5_000_000;
  const fake = fakeProc({ pid, state: "Z" }, { pid: pid + 1, session: pid }).open();
  const session = { ...fake.scope, pid, start: "5000" };
  expect(pids(fake.tree({ roots: [], session }).members)).toEqual(new Set([pid + 1]));
});
