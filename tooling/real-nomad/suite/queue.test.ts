import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { killProcess } from "@lifesign/testkit";
import { expect, test } from "vitest";
import { Cluster } from "../src/cluster.js";
import { eventually } from "../src/eventually.js";

const TASKS = Number(process.env.QUEUE_TASKS ?? 24);
const LIMIT = 8;
const HALF = Math.floor(TASKS / 2);

const cluster = new Cluster();
const items = Array.from({ length: TASKS }, (_, index) => index + 1);

test(`${TASKS} tasks in a queue each get one honest result though a client is killed, and restart --failed finishes them`, {
  timeout: 600_000 + TASKS * 6_000,
}, async () => {
  const user = cluster.user();
  const [begun, ended, go, mended] = Array.from({ length: 4 }, () => cluster.ledger());
  // The second half waits for `go`, so that the client dies with the queue full. Every third task fails until `mended`.
  const script = [
    `echo $1 $$ $PPID $NOMAD_ALLOC_ID >> ${begun.path}; echo task $1`,
    `until [ $1 -le ${HALF} ] || [ -e ${go.path} ]; do sleep 0.2; done`,
    `code=0; [ -e ${mended.path} ] || [ $(($1 % 3)) != 0 ] || code=3`,
    `echo $1 $code >> ${ended.path}; exit $code`,
  ].join("; ");
  const rows = ({ lines }) => lines().map((line) => line.split(" "));
  const codesOf = (item) => rows(ended).flatMap(([n, code]) => (Number(n) === item ? Number(code) : []));
  const sessionsOf = async (...flags) => (await user.json("ls", "--queue", "batch", ...flags)).sessions;

  const list = join(user.folder, "list");
  writeFileSync(list, items.join("\n"));
  await user.ok("queue", "batch", "--limit", String(LIMIT));
  // A client has room for five, so both take part.
  const flags = ["--on", "nomad", "--cpu", "600", "--queue", "batch", "--name", "task", "--each", list];
  const ids = (await user.ok("run", ...flags, "--", "sh", "-c", script, "sh")).trim().split("\n");
  for (let count = LIMIT; count < HALF; count += LIMIT) await eventually("progress", () => rows(begun).length >= count);
  await eventually("the queue to fill", () => rows(begun).length === HALF + LIMIT);
  await eventually("all to be seen", async () => (await sessionsOf("--state", "running")).length === LIMIT);
  expect(cluster.api("/v1/jobs")).toHaveLength(HALF + LIMIT);

  // One task dies with the client and its executor. The others end while it is away, some of them badly.
  const doomed = (await sessionsOf("--state", "running")).filter(({ node }) => node === "one");
  const [wrecked] = doomed;
  const [, pid, executor] = rows(begun).find((row) => row[3] === wrecked.nomad.allocationId);
  await cluster.clients[0].kill();
  for (const each of [executor, pid]) await killProcess(Number(each));
  writeFileSync(go.path, "");
  for (const { id } of doomed) await user.sees(id, { state: "unknown" });
  cluster.clients[0].start();

  expect((await user.cli(["wait", "--queue", "batch"])).code).not.toBe(0);
  const results = new Map((await sessionsOf("--all")).map((session) => [session.id, session]));
  expect([...results.keys()].sort()).toEqual(ids.toSorted());
  expect(
    rows(begun)
      .map(([n]) => Number(n))
      .sort((a, b) => a - b),
  ).toEqual(items);
  expect(ids.map((id) => [results.get(id).outcome, results.get(id).exitCode])).toEqual(
    items.map((item, index) => {
      const [code] = codesOf(item);
      return ids[index] === wrecked.id ? ["lost", null] : [code === 0 ? "succeeded" : "failed", code];
    }),
  );

  writeFileSync(mended.path, "");
  const unfinished = items.filter((item) => !codesOf(item).includes(0));
  expect((await user.json("restart", "--failed", "--queue", "batch")).restarted).toHaveLength(unfinished.length);
  await user.ok("wait", "--queue", "batch");
  expect(items.map((item) => codesOf(item).filter((code) => code === 0).length)).toEqual(items.map(() => 1));
  expect(rows(begun)).toHaveLength(TASKS + unfinished.length);
  expect((await user.json("queue")).queues).toMatchObject([{ succeeded: TASKS, failed: 0, running: 0, queued: 0 }]);
  expect(await user.ok("logs", `task-${TASKS}`, "--follow")).toBe(`task ${TASKS}\n`);
});
