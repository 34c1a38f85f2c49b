import { isAlive, needs, until } from "@lifesign/testkit";
import { beforeEach, describe, expect, test } from "vitest";
import { openNamespaces } from "./fixtures/namespaces.js";
import { HOLD, KEEPERS, Scene } from "./fixtures/scene.js";
import { FULL, SWEEP_TIMEOUT } from "./fixtures/sweep.js";

const FILL = {
  space: "cat /dev/zero > state/filler 2> /dev/null || true",
  inodes: "n=0; while true > state/filler$n; do n=$((n + 1)); done 2> /dev/null",
};

const smallDisk = (scene) => openNamespaces(scene, "mkdir state; mount -t tmpfs -o size=2m,nr_inodes=200 none state");

beforeEach((context) => needs(context, "namespaces", "nsenter"));

describe.for(KEEPERS)("with the %s keeper", (keeper) => {
  test("on a full disk a job goes on, its loss is counted, and its result is recorded", async () => {
    const scene = new Scene(keeper);
    const { prefix, sh } = await smallDisk(scene);
    const job = await scene.jsonUnder(prefix, "run", "sh", "-c", `${HOLD}; head -c 3000000 /dev/zero && exit 7`);
    sh(FILL.space);
    sh(FILL.inodes);
    await scene.release();
    await until("its keeper to finish", () => !isAlive(job.keeperPid));

    const { sessions, warnings } = await scene.jsonUnder(prefix, "ls");
    expect(sessions).toMatchObject([{ outcome: "failed", exitCode: 7 }]);
    expect(warnings).toEqual([expect.stringContaining("disk is full")]);
    sh("rm state/filler*");
    const { bytes } = await scene.cli(["logs", job.id, "--raw"], { prefix });
    expect(sessions[0].droppedBytes).toBeGreaterThan(2_000_000);
    expect(bytes.length + sessions[0].droppedBytes).toBe(3_000_000);
  });

  test("on a full disk nothing starts, and what runs can be stopped", async () => {
    const scene = new Scene(keeper);
    const { prefix, sh } = await smallDisk(scene);
    const job = await scene.jsonUnder(prefix, "run", "sleep", "900");
    sh(FILL.space);
    const refusal = { code: 1, stdout: "", stderr: expect.stringMatching(/no space|disk is full/) };
    expect(await scene.cli(["run", "sh", "-c", "echo ran > proof"], { prefix })).toMatchObject(refusal);
    expect(await scene.jsonUnder(prefix, "stop", job.id)).toMatchObject({ session: { outcome: "stopped" } });
    expect([isAlive(job.pid), scene.read("proof"), sh("ls state/jobs")]).toEqual([false, "", job.id]);
  });

  test("wherever the space runs out during a start, the job runs on record or never ran", SWEEP_TIMEOUT, async () => {
    const scene = new Scene(keeper);
    const { prefix, sh } = await smallDisk(scene);
    await scene.jsonUnder(prefix, "ls");
    let pages = 1;
    for (; ; pages += FULL ? 1 : 20) {
      sh(`${FILL.space}; truncate -s -${pages * 4096} state/filler`);
      const { code, stderr } = await scene.cli(["run", "sh", "-c", `echo ran >> proof; ${HOLD}`], { prefix });
      if (code === 0) break;
      expect(code, stderr).toBe(1);
    }
    expect(pages, "the first start is refused").toBeGreaterThan(1);
    sh("rm state/filler");
    const { sessions } = await scene.jsonUnder(prefix, "ls");
    expect(sessions.filter(({ outcome }) => outcome !== "not-started")).toMatchObject([{ state: "running" }]);
    expect(await until("the proof", () => scene.read("proof"))).toBe("ran\n");
  });
});
