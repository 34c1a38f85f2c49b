import { join } from "node:path";
import { isAlive, killProcess, needs, until } from "@lifesign/testkit";
import { beforeEach, describe, expect, test } from "vitest";
import { AS_NOBODY, giveToNobody, inside, OWN_PIDS, openNamespaces } from "./fixtures/namespaces.js";
import { HOLD, KEEPERS, Scene } from "./fixtures/scene.js";

/** Some builds of Node find their libraries through $ORIGIN, which the loader learns from /proc. */
const WITH_NODES_LIBRARIES = ["env", `LD_LIBRARY_PATH=${join(process.execPath, "../../lib")}`];

beforeEach((context) => needs(context, "namespaces", "setpriv", "nsenter"));

describe.for(KEEPERS)("with the %s keeper", (keeper) => {
  test("a read-only sandbox in another PID namespace lists, shows and reads a job, but cannot stop it", async () => {
    const scene = new Scene(keeper);
    const job = await scene.start(`echo hello; ${HOLD}; exit 7`);
    await until("its output", () => scene.output(job.id));
    scene.close();
    const prefix = inside("mount --bind -o ro state state", ...OWN_PIDS);
    expect(await scene.jsonUnder(prefix, "ls")).toMatchObject({ sessions: [{ id: job.id, state: "running" }] });
    expect(await scene.cli(["logs", job.id], { prefix })).toMatchObject({ code: 0, stdout: "hello\n" });
    const refusal = { code: 1, stderr: expect.stringContaining("read-only") };
    expect(await scene.cli(["stop", job.id], { prefix })).toMatchObject(refusal);
    await scene.release();
    await until("its keeper to finish", () => !isAlive(job.keeperPid));
    expect(await scene.jsonUnder(prefix, "show", job.id)).toMatchObject({ outcome: "failed", exitCode: 7 });
  });

  test("a job in a container is running, and can be stopped, from outside", async () => {
    const scene = new Scene(keeper);
    const { prefix } = await openNamespaces(scene, "", ...OWN_PIDS);
    const job = await scene.jsonUnder(prefix, "run", "sleep", "900");
    expect(await scene.monitor.show(job.id)).toMatchObject({ state: "running" });
    expect(await scene.monitor.stop(job.id)).toMatchObject({ session: { outcome: "stopped", signal: "SIGTERM" } });
  });
});

test.for([
  ["another PID namespace", inside("", ...OWN_PIDS), "namespace"],
  ["hidepid", [...inside("mount -t proc -o hidepid=2 proc /proc"), ...AS_NOBODY], "hides it"],
  ["no /proc", [...inside("mount -t tmpfs none /proc"), ...WITH_NODES_LIBRARIES], "cannot be read"],
])("a reader that cannot see says unknown, writes nothing and takes a real exit: %s", async ([, prefix, limit]) => {
  const scene = new Scene();
  const [kept, orphan] = [await scene.start(`${HOLD}; exit 7`), await scene.start("exec sleep 900")];
  await killProcess(orphan.keeperPid);
  const history = scene.monitor.events();
  scene.close();
  if (prefix.includes("setpriv")) giveToNobody(scene);

  expect((await scene.jsonUnder(prefix, "ls")).sessions).toMatchObject([
    { id: orphan.id, state: "unknown", outcome: null, reason: expect.stringContaining(limit) },
    { id: kept.id, state: "running" },
  ]);
  expect(scene.monitor.events()).toEqual(history);
  scene.close();
  await scene.release();
  await until("its keeper to finish", () => !isAlive(kept.keeperPid));
  expect((await scene.jsonUnder(prefix, "prune")).removed).toMatchObject([{ id: kept.id, exitCode: 7 }]);
  expect(await scene.monitor.show(orphan.id)).toMatchObject({ state: "running" });
});
