import { readdirSync, statSync } from "node:fs";
import { isAlive, needs, until } from "@lifesign/testkit";
import { beforeEach, describe, expect, test } from "vitest";
import { HOLD, KEEPERS, Scene } from "./fixtures/scene.js";

beforeEach((context) => needs(context, "linux"));

describe.for(KEEPERS)("with the %s keeper", (keeper) => {
  test("a flood stays under its cap with no reader running, keeps head and tail, and counts the gap", async () => {
    const scene = new Scene(keeper);
    const [cap, flood] = [1_000_000, 20_000_000];
    const job = await scene.start(`echo first; yes | head -c ${flood}; echo last`, { maxLogBytes: cap });
    scene.close();
    await until("its keeper to finish", () => !isAlive(job.keeperPid));
    const log = scene.path(`state/jobs/${job.id}/log`);
    const sizes = readdirSync(log).map((name) => statSync(`${log}/${name}`).size);
    // The cap is on the segments. The counters take a few bytes more.
    expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(cap + 1024);

    const { stdout, stderr } = await scene.cli(["logs", job.id, "--raw"]);
    const { droppedBytes } = await scene.monitor.show(job.id);
    expect([stdout.slice(0, 6), stdout.slice(-5)]).toEqual(["first\n", "last\n"]);
    expect(stdout.length + droppedBytes).toBe(flood + 11);
    expect(stderr).toContain(`${droppedBytes} bytes of output were dropped`);
  });

  test("a character that is written byte by byte is never shown in halves", async () => {
    const scene = new Scene(keeper);
    const bytes = ["360", "237", "231", "202"];
    const job = await scene.start(`for byte in ${bytes.join(" ")}; do printf "\\\\$byte"; ${HOLD}; done; echo`);
    const log = await scene.monitor.log(job.id);
    const tail = async () => {
      const lines = [];
      for await (const batch of log.lines({ tail: 1 })) lines.push(...batch.map(({ text }) => text));
      return lines.join("");
    };
    for (const written of [1, 2, 3, 4]) {
      await until(`byte ${written}`, () => log.stats().writtenBytes === written);
      expect(await tail()).toBe(written < 4 ? "" : "🙂");
      await scene.release();
    }
  });
});

test("a progress bar collapses and a huge line is clipped, while the raw bytes stay whole", async () => {
  const scene = new Scene();
  const job = await scene.start("seq 100000 | tr '\\n' '\\r'; echo; head -c 10000000 /dev/zero | tr '\\0' x");
  await scene.monitor.wait(job.id);
  const [progress, huge] = (await scene.ok("logs", job.id, "--json")).trim().split("\n").map(JSON.parse);
  expect(progress.text).toBe("100000");
  expect(huge.clipped).toBe(true);
  expect(huge.text.length).toBeLessThan(5_000);
  expect(await scene.output(job.id)).toHaveLength(588_895 + 1 + 10_000_000);
});
