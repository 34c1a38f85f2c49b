import { randomBytes } from "node:crypto";
import { closeSync, constants, openSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createLogWriter } from "@lifesign/logs";
import { needs, until } from "@lifesign/testkit";
import { describe, expect, test } from "vitest";
import { KEEPERS, Rig, WITH_POSIX } from "../rig.js";

const filesIn = (folder: string) =>
  Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(`${folder}/${name}`)]));

describe.each(WITH_POSIX)("the %s keeper", (kind) => {
  test("keeps the exact bytes of each stream, up to the last", async (context) => {
    const rig = new Rig(context, kind);
    const data = { stdout: randomBytes(1_500_000), stderr: randomBytes(700_001) };
    for (const [name, bytes] of Object.entries(data)) writeFileSync(rig.path(name), bytes);
    const { job } = await rig.run("cat stderr >&2 & cat stdout; wait");
    for (const [name, bytes] of Object.entries(data)) expect((await rig.bytes(job, name)).equals(bytes)).toBe(true);
    expect(rig.supervisor.log(job.id).stats()).toMatchObject({
      writtenBytes: 2_200_001,
      droppedBytes: 0,
      closed: true,
    });
  });
});

describe.each(KEEPERS)("the %s keeper", (kind) => {
  test("takes output that is sent to /dev/stdout and /dev/stderr by name", async (context) => {
    const rig = new Rig(context, kind);
    const { job, stdout } = await rig.run("echo one > /dev/stdout; echo two > /dev/stderr; echo three > /dev/stdout");
    expect([stdout, (await rig.bytes(job, "stderr")).toString()]).toEqual(["one\nthree\n", "two\n"]);
  });

  test("shows output at once, and does not take closed streams for the end", async (context) => {
    const rig = new Rig(context, kind);
    const job = await rig.start("printf partial; exec >&- 2>&-; echo $$ > ready; exec sleep 600");
    await rig.pidIn("ready");
    await until("the output", async () => (await rig.bytes(job)).toString() === "partial");
    expect(rig.supervisor.observe(job)).toMatchObject({ presence: "present", report: { exit: null } });
  });

  test.for([65_536, 300_001])("keeps head and tail under a cap of %i, and counts the rest", async (cap, context) => {
    const rig = new Rig(context, kind);
    const data = randomBytes(2_000_000);
    writeFileSync(rig.path("data"), data);
    const { job } = await rig.run(["dd", "if=data", "bs=3001", "status=none"], { maxLogBytes: cap });
    const log = rig.supervisor.log(job.id);
    const items = [];
    for await (const item of log.read()) {
      const size = item.type === "gap" ? item.bytes : item.bytes.length;
      if (item.type === "chunk") expect(data.subarray(item.cursor - size, item.cursor).equals(item.bytes)).toBe(true);
      items.push({ type: item.type, size });
    }
    const total = (type) => items.reduce((sum, item) => sum + (item.type === type ? item.size : 0), 0);
    expect(items.map(({ type }) => type).join(" ")).toMatch(/^(chunk )+gap( chunk)+$/);
    expect(total("chunk") + total("gap")).toBe(data.length);
    expect(total("chunk")).toBeGreaterThan(cap * 0.85);
    expect(log.stats()).toMatchObject({ writtenBytes: data.length, droppedByCap: total("gap"), droppedByFailure: 0 });
    expect(log.stats().diskBytes).toBeLessThanOrEqual(cap);
  });

  test("writes the very files that the log library would", async (context) => {
    const rig = new Rig(context, kind);
    const { job } = await rig.run("seq 9000; seq 9000 >&2; printf end", { maxLogBytes: 200_000 });
    const files = filesIn(rig.path("jobs", job.id, "log"));
    const segments = Object.entries(files).filter(([name]) => name !== "counters");
    const frames = Buffer.concat(segments.map(([, bytes]) => bytes));
    const writer = createLogWriter(rig.path("replay"), { maxBytes: 200_000 });
    for (let at = 0; at < frames.length; ) {
      const end = at + 12 + frames.readUIntLE(at + 1, 3);
      const time = Number(frames.readBigUInt64LE(at + 4));
      writer.write(frames[at] === 0xf1 ? "stdout" : "stderr", frames.subarray(at + 12, end), time);
      at = end;
    }
    writer.close();
    const replayed = filesIn(rig.path("replay"));
    expect(segments.length).toBeGreaterThan(5);
    expect(Object.keys(files)).toEqual(Object.keys(replayed));
    for (const name of Object.keys(files)) expect(files[name].equals(replayed[name]), name).toBe(true);
  });

  test("lets the job go on, and counts the loss, when the disk refuses writes", async (context) => {
    const rig = new Rig(context, kind);
    const recipe = rig.recipe("head -c 500000 /dev/zero; exit 4");
    const job = await rig.outside(["sh", "-c", 'ulimit -f 32; exec "$@"', "-", ...rig.caller("start", recipe)]);
    expect((await rig.end(job)).exit.code).toBe(4);
    const { droppedByFailure } = rig.supervisor.log(job.id).stats();
    expect(droppedByFailure).toBeGreaterThan(0);
    expect((await rig.bytes(job)).length + droppedByFailure).toBe(500_000);
  });

  test("ends a job whose output a stranger holds open, and says so", async (context) => {
    needs(context, "linux");
    const rig = new Rig(context, kind);
    const job = await rig.start(["sleep", "600"]);
    const held = openSync(`/proc/${job.process.pid}/fd/1`, constants.O_WRONLY | constants.O_NONBLOCK);
    context.onTestFinished(() => closeSync(held));
    await rig.supervisor.stop(job);
    expect((await rig.end(job)).outputHeldOpen).toBe(true);
  });
});
