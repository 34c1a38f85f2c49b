import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { setUp } from "./fixtures.js";

function reopenWithoutDatabase({ world, monitor, open }) {
  monitor.close();
  for (const suffix of ["", "-wal", "-shm"]) rmSync(join(world.home, `lifesign.db${suffix}`), { force: true });
  return open();
}

test.for([[[1]], [[1, 2]], [[0, 2]]])(
  "an unnamed job stays one chain through a rebuild, with attempts %j removed",
  async ([removed]) => {
    const scene = setUp();
    const { world, monitor, start } = scene;
    const ids = [(await start("[ -e stay ] && exec sleep 600; exit 1")).id];
    for (const attempt of [1, 2, 3]) {
      await monitor.wait(ids.at(-1));
      if (attempt === 3) writeFileSync(join(world.folder, "stay"), "");
      ids.push((await monitor.restart(ids.at(-1))).id);
    }
    for (const at of removed) await monitor.remove(ids[at]);
    const [oldest, ...later] = ids.filter((_, at) => !removed.includes(at));

    const rebuilt = reopenWithoutDatabase(scene);
    expect(await rebuilt.get(oldest)).toMatchObject({ restartedAs: later[0], openFailure: false });
    await expect(rebuilt.restart(oldest)).rejects.toMatchObject({ code: "ALREADY_RESTARTED" });
    expect((await rebuilt.list({ states: ["running"] })).sessions).toMatchObject([{ id: ids[3] }]);
  },
);

test("a failed attempt and the queued one after it are rebuilt as one job", async () => {
  const scene = setUp();
  const { id } = await scene.start("exit 1", { restart: { policy: "on-failure", delayMs: 60_000 } });
  await scene.reaches(id, "ended");
  const { restartedAs } = await scene.monitor.get(id);

  const rebuilt = reopenWithoutDatabase(scene);
  expect(await rebuilt.get(id)).toMatchObject({ restartedAs });
  const { restarted } = await rebuilt.restartFailures({});
  expect(restarted).toMatchObject([{ restartOf: restartedAs }]);
});
