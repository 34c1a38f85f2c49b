import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { isAlive, until } from "@lifesign/testkit";
import { expect, test } from "vitest";
import { Rig, UNMARKED } from "./rig.js";

/** Leaves one child in its group without the job's variable, and one in a session of its own. */
const LEAVES_CHILDREN = `${UNMARKED} sleep 600 & echo $! > plain; setsid sh -c 'echo $$ > away; exec sleep 600' &`;
const childrenOf = async (rig) => [await rig.pidIn("plain"), await rig.pidIn("away")];
const allEnd = (pids) => until("the check's processes to end", () => !pids.some(isAlive));

test("a check runs in the job's folder, environment and conditions, outside its tree", async (context) => {
  const rig = new Rig(context);
  const conditions = { umask: 0o77, nice: 19, limits: { nofile: "64:128" } };
  const job = await rig.start(["sleep", "600"], { conditions, env: { ...rig.world.env, WORD: "hello" } });
  const line = `echo $WORD $(umask) $(nice) $(ulimit -Sn) > shown; [ "$LIFESIGN_JOB" != ${job.id} ] && exit 3`;
  expect(await rig.supervisor.runCheck(job.id, line)).toEqual({ code: 3, signal: null, unrestored: [] });
  expect(readFileSync(rig.path("shown"), "utf8")).toBe("hello 0077 19 64\n");
  expect(await rig.supervisor.runCheck(job.id, "kill -9 $$")).toMatchObject({ code: null, signal: "SIGKILL" });
  expect(isAlive(job.process.pid)).toBe(true);
});

test("a check's children end when it exits", async (context) => {
  const rig = new Rig(context);
  const job = await rig.start(["sleep", "600"]);
  await rig.supervisor.runCheck(job.id, `${LEAVES_CHILDREN} until [ -s away ]; do sleep 0.01; done`);
  await allEnd(await childrenOf(rig));
});

test("a check and its children end when it is aborted", async (context) => {
  const rig = new Rig(context);
  const job = await rig.start(["sleep", "600"]);
  const limit = new AbortController();
  const check = rig.supervisor.runCheck(job.id, `echo $$ > shell; ${LEAVES_CHILDREN} wait`, { signal: limit.signal });
  const pids = [await rig.pidIn("shell"), ...(await childrenOf(rig))];
  limit.abort();
  await expect(check).rejects.toMatchObject({ name: "AbortError" });
  await allEnd(pids);
});

test("a check and its children end when its caller is killed", async (context) => {
  const rig = new Rig(context);
  const job = await rig.start(["sleep", "600"]);
  const [program, ...args] = rig.caller("runCheck", job.id, `echo $$ > shell; ${LEAVES_CHILDREN} wait`);
  const caller = spawn(program, args, { env: rig.world.env, stdio: "ignore" });
  const pids = [await rig.pidIn("shell"), ...(await childrenOf(rig))];
  caller.kill("SIGKILL");
  await allEnd(pids);
  expect(isAlive(job.process.pid)).toBe(true);
});
