import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "@lifesign/testkit";
import fc from "fast-check";
import { expect, test } from "vitest";
import { readLaunch, writeLaunch } from "../src/files/launch.js";
import { readReport } from "../src/files/report.js";
import { createRequestFile, readStopRequest, writeStopRequest } from "../src/files/request.js";
import { openSupervisor } from "../src/index.js";
import { Rig } from "./rig.js";

const SEEDED = { seed: 20_260_101, numRuns: 150 };

/** The real files of a job that exited with code 3. */
async function endedJob(context) {
  const rig = new Rig(context, "portable");
  const { job } = await rig.run("exit 3");
  const folder = rig.path("jobs", job.id);
  const original = Object.fromEntries(
    ["job.json", "state.json", "exit.json"].map((name) => [name, readFileSync(join(folder, name), "utf8")]),
  );
  const write = (changes) => {
    for (const [name, text] of Object.entries({ ...original, ...changes })) writeFileSync(join(folder, name), text);
  };
  return { supervisor: rig.supervisor, job, folder, original, write };
}

test("a torn or zero-filled report is never read as a result", async (context) => {
  const { folder, original, write } = await endedJob(context);
  const tear = (name) =>
    fc
      .tuple(fc.nat(original[name].length - 2), fc.constantFrom("", "\0", " "))
      .map(([at, filler]) => original[name].slice(0, at).padEnd(original[name].length, filler));
  const property = fc.property(tear("exit.json"), fc.option(tear("state.json")), (exit, state) => {
    write({ "exit.json": exit, "state.json": state ?? original["state.json"] });
    const progress = { verdict: "read", value: { exit: null, endedAt: null } };
    expect(readReport(folder)).toMatchObject(state === null ? progress : { verdict: "damaged" });
  });
  fc.assert(property, SEEDED);
});

test("whatever a field is changed to, readers throw nothing and give only usable values", async (context) => {
  const { supervisor, job, original, write } = await endedJob(context);
  const pathsIn = (value) =>
    Object.entries(value ?? {}).flatMap(([key, inner]) => [
      [key],
      ...(typeof inner === "object" ? pathsIn(inner).map((path) => [key, ...path]) : []),
    ]);
  const check = (name, path, value) => {
    const data = JSON.parse(original[name]);
    path.slice(0, -1).reduce((parent, key) => parent[key], data)[path.at(-1)] = value;
    write({ [name]: JSON.stringify(data) });
    const { jobs, unreadable } = supervisor.list();
    expect([...jobs, ...unreadable].map(({ id }) => id)).toEqual([job.id]);
    const { report } = supervisor.observe(jobs[0] ?? job);
    const times = [jobs[0]?.createdAt, report?.startedAt, report?.endedAt, report?.exit?.at];
    expect(times.filter((time) => Number.isNaN(new Date(time ?? 0).getTime()))).toEqual([]);
    if (report?.exit) expect(report.exit.code).toSatisfy((code) => Number.isInteger(code) && code >= 0 && code < 256);
  };
  const fields = ["job.json", "exit.json"].flatMap((name) =>
    pathsIn(JSON.parse(original[name])).map((path) => [name, path]),
  );
  const values = fc.oneof(
    fc.constantFrom(undefined, null, -1, 0, 0.5, 2 ** 31, "", "../x"),
    fc.jsonValue({ maxDepth: 1 }),
  );
  const examples = fields.map((field) => [field, Number.MAX_SAFE_INTEGER]);
  const property = fc.property(fc.constantFrom(...fields), values, ([name, path], value) => check(name, path, value));
  fc.assert(property, { ...SEEDED, numRuns: 250, examples });
});

test("files of a newer format are unreadable, and prove no end", async (context) => {
  const { supervisor, job, write } = await endedJob(context);
  write({ "exit.json": '{"version":9}', "job.json": '{"version":9}' });
  await expect.poll(() => supervisor.observe(job).keeper.verdict, { timeout: 30_000 }).toBe("gone");
  expect(supervisor.observe(job)).toMatchObject({ presence: "unknown", noReport: { cause: "unreadable" } });
  expect(await supervisor.stop(job)).toMatchObject({ verdict: "unknown", detail: expect.stringContaining("newer") });
  expect(() => supervisor.get(job.id)).toThrow(/format 9, which needs a newer lifesign/);
  expect(() => supervisor.remove(job)).toThrow(/not proved to have ended/);
});

test("a FIFO in a report's place does not block its reader", () => {
  const folder = scratchFolder();
  execFileSync("mkfifo", [join(folder, "exit.json")]);
  expect(readReport(folder).verdict).toBe("damaged");
});

test("a launch file gives back what was written, and is refused when cut anywhere", () => {
  const folder = join(scratchFolder(), "0123456789ab");
  mkdirSync(folder);
  const word = fc.string({ unit: "grapheme" });
  const key = word.filter((text) => text !== "" && !text.includes("="));
  const launches = fc.record({
    cwd: word.map((text) => `/${text}`),
    command: fc.array(word, { minLength: 1 }),
    env: fc.dictionary(key, word),
  });
  const property = fc.property(launches, fc.nat(), fc.boolean(), (launch, cut, betweenFields) => {
    const path = join(folder, "launch");
    rmSync(path, { force: true });
    writeLaunch(folder, launch);
    expect(readLaunch(folder)).toEqual({ ...launch, env: { ...launch.env, LIFESIGN_JOB: "0123456789ab" } });
    const bytes = readFileSync(path);
    const at = cut % (bytes.length - 1);
    writeFileSync(path, bytes.subarray(0, betweenFields ? bytes.lastIndexOf(0, at) + 1 : at));
    expect(() => readLaunch(folder)).toThrow(/damaged/);
  });
  fc.assert(property, { ...SEEDED, numRuns: 60 });
});

test("a stop request keeps the file's size, and half of one asks for nothing", () => {
  const folder = scratchFolder();
  const path = join(folder, "request");
  createRequestFile(folder);
  const blank = readFileSync(path, "latin1");
  const property = fc.property(fc.nat(86_400_000), fc.nat(14), (graceMs, cut) => {
    writeStopRequest(folder, graceMs);
    const request = readFileSync(path, "latin1");
    expect([readStopRequest(folder), request.length]).toEqual([graceMs, blank.length]);
    writeFileSync(path, request.slice(0, cut) + blank.slice(cut));
    expect(readStopRequest(folder)).toBeUndefined();
  });
  fc.assert(property, { ...SEEDED, numRuns: 60 });
});

test("a sweep takes interrupted removals and old uncommitted starts, and nothing else", () => {
  const directory = scratchFolder();
  const [abandoned, fresh, recorded] = ["a", "b", "c"].map((digit) => digit.repeat(12));
  for (const name of [abandoned, fresh, recorded, `${fresh}.removed`, "notes"]) mkdirSync(join(directory, name));
  writeFileSync(join(directory, recorded, "job.json"), "damaged");
  for (const name of [abandoned, recorded, "notes"]) utimesSync(join(directory, name), 0, 0);
  openSupervisor({ directory }).sweep();
  expect(readdirSync(directory)).toEqual([fresh, recorded, "notes"]);
});
