// How the keeper for macOS finds a process that has left its parent and its session. Each here is a system program,
// whose environment macOS hides, unless the test says otherwise.
import { writeFileSync } from "node:fs";
import { isAlive, killProcess, until } from "@lifesign/testkit";
import { expect, test } from "vitest";
import { readMembers } from "../src/files/members.js";
import { pause, Rig } from "./rig.js";

const AWAIT_GO = "until [ -e go ]; do sleep 0.02; done";
const DAEMON = "sh -c 'echo $$ > daemon; exec sleep 600'";
const QUIET = "> /dev/null 2>&1";

/** Runs `script` while the keeper is paused, so that it sees no step of it. Gives whether a stop then ends the daemon. */
async function stopsUnseen(context, script: string) {
  const rig = new Rig(context, "macos");
  const job = await rig.start(`${AWAIT_GO}; ${script}; echo $$ > escaped; exec sleep 600`);
  await pause(job.keeper.pid);
  writeFileSync(rig.path("go"), "");
  const [daemon] = [await rig.pidIn("daemon"), await rig.pidIn("escaped")];
  expect(await rig.supervisor.stop(job)).toEqual({ verdict: "stopped" });
  return !isAlive(daemon);
}

test.for([
  ["its first parent", `(STAND_IN_FORKED_BY=$$ setsid ${DAEMON} ${QUIET} &)`],
  ["the job's output", `(setsid ${DAEMON} &)`],
  [
    "its mark, if it is not a system program",
    `(setsid "${process.execPath}" -e 'fs.writeFileSync("daemon", String(process.pid)); setInterval(() => {}, 1000)' ${QUIET} &)`,
  ],
])("a daemon that the keeper never saw leave is found by %s", async ([, script], context) => {
  expect(await stopsUnseen(context, script)).toBe(true);
});

test("with none of those, it escapes, as the docs say", async (context) => {
  expect(await stopsUnseen(context, `(setsid ${DAEMON} ${QUIET} &)`)).toBe(false);
});

test("a daemon that the keeper has seen keeps the job alive, and is found after the keeper is killed", async (context) => {
  const rig = new Rig(context, "macos");
  const job = await rig.start(`setsid ${DAEMON} ${QUIET} & ${AWAIT_GO}`, { keepChildren: true });
  const daemon = await rig.pidIn("daemon");
  await until("the keeper to list it", () =>
    readMembers(rig.path("jobs", job.id), job.keeper).some(({ pid }) => pid === daemon),
  );
  writeFileSync(rig.path("go"), "");
  expect(await rig.reports(job, "exit")).toMatchObject({ endedAt: null });
  await killProcess(job.keeper.pid);
  expect(rig.supervisor.observe(job)).toMatchObject({
    presence: "present",
    tree: { members: [{ identity: { pid: daemon } }] },
  });
  expect(await rig.supervisor.stop(job)).toEqual({ verdict: "stopped" });
  expect(isAlive(daemon)).toBe(false);
});
