import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { needs, scratchFolder } from "@lifesign/testkit";
import fc from "fast-check";
import { expect, test } from "vitest";
import { connectionFrom } from "../src/index.js";
import { checkOptions } from "../src/job/job.js";
import { launcherFor } from "../src/job/launcher.js";
import { allocationOf, jobOf, standIn, stubOf } from "./stand-in.js";

const submits = ({ requests }) => requests.filter(({ json }) => json.Job).map(({ json }) => json);

test("the intent comes first, and a try that got no answer is made again with the same id", async () => {
  const { nomad, server, state } = await standIn({ NOMAD_NAMESPACE: "team", NOMAD_REGION: "west" });
  state.intercept = (response, { json }) =>
    json.Job && (submits(server).length === 1 ? response.destroy() : response.end('{"JobModifyIndex":12}'));
  const intents = [];
  const job = await nomad.submit({ command: ["make"], onIntent: (job) => intents.push([job, submits(server).length]) });
  expect(intents).toEqual([[{ ...job, index: null }, 0]]);
  expect(job).toMatchObject({ index: 12, clusterKeys: ["key"] });
  const sent = { EnforceIndex: true, JobModifyIndex: 0, Job: { ID: `lifesign-${job.id}`, Namespace: "team" } };
  expect(submits(server)).toMatchObject([sent, sent]);
  expect(server.requests.filter(({ path }) => !path.includes("namespace=team&region=west"))).toEqual([]);
});

test("a job that arrived although its answer did not is not sent again", async () => {
  const { nomad, server, state } = await standIn();
  state.intercept = (response, { json }) =>
    json.Job && state.jobs.push(stubOf({ id: json.Job.ID.slice(-12) })) && response.destroy();
  expect(await nomad.submit({ command: ["make"] })).toMatchObject({ index: 5 });
  expect(submits(server)).toHaveLength(1);
});

test("a refusal is final only if no earlier try may have arrived, and it repeats no variable", async () => {
  const { nomad, server, state } = await standIn();
  const refuse = (response, body) => response.writeHead(500).end(`1 error occurred: hunter2-hunter2 in ${body}`);
  const submit = () => nomad.submit({ command: ["make"], env: { KEY: "hunter2-hunter2" } }).catch((error) => error);
  state.intercept = (response, { json, body }) => json.Job && refuse(response, body);
  expect(await submit()).toMatchObject({ code: "NOMAD_REJECTED", message: expect.not.stringContaining("hunter2") });
  state.intercept = (response, { json, body }) =>
    json.Job && (submits(server).length === 2 ? response.destroy() : refuse(response, body));
  expect(await submit()).toMatchObject({ code: "START_UNCONFIRMED", message: expect.not.stringContaining("hunter2") });
});

test.for([
  [{ command: [] }, "must be a program"],
  [{ command: ["a\0"] }, "NUL"],
  [{ command: ["-l"] }, "cannot begin"],
  [{ command: ["a", "b".repeat(262_144)] }, "256 kB"],
  [{ cwd: "here" }, "absolute path"],
  [{ env: { "A;B": "" } }, "name of a variable"],
  [{ env: { UID: "1" } }, "keeps the variable UID"],
  [{ cpuMhz: 0.5 }, "cpuMhz must be"],
  [{ memoryBytes: 1 }, "memoryBytes must be"],
])("bad option %# is refused before anything is sent", async ([options, said]) => {
  const { nomad, server } = await standIn();
  const error = await nomad.submit({ command: ["make"], ...options }).catch((error) => error);
  expect([error.code, error.message, server.requests]).toEqual(["INVALID_OPTION", expect.stringContaining(said), []]);
});

test.for([
  [{ InPlaceUpdate: 1, Place: 0 }, {}, true],
  [{ InPlaceUpdate: 0, DestructiveUpdate: 1 }, {}, false],
  [{ Ignore: 1, Place: 1 }, {}, false],
  [{ InPlaceUpdate: 1 }, { events: [] }, false],
  [{ InPlaceUpdate: 1 }, { silent: true }, false],
  [{ InPlaceUpdate: 1 }, { silent: true, ClientStatus: "unknown" }, true],
])("a job is sealed only if that is harmless: %j %j", async ([effects, { events, silent, ...fields }, sealed]) => {
  const { nomad, server, state } = await standIn();
  const answer = { Name: "x", Stop: false, JobModifyIndex: 7, Annotations: { DesiredTGUpdates: { job: effects } } };
  state.intercept = (response, { pathname }) => {
    if (silent && pathname.startsWith("/v1/client")) return response.writeHead(500).end("No path to node");
    const allocations = [allocationOf(jobOf(1), events, fields)];
    return response.end(JSON.stringify(pathname.endsWith("/allocations") ? allocations : answer));
  };
  expect(await nomad.seal(jobOf(1)).catch(() => false)).toBe(sealed);
  const update = { JobModifyIndex: 7, Job: { Name: "lifesign-000000000001-alloc-000000000001-begun" } };
  expect(submits(server).filter(({ EnforceIndex }) => EnforceIndex)).toMatchObject(sealed ? [update] : []);
});

test("a password in the address is a credential, and no part of the cluster or of an error", () => {
  expect(connectionFrom({ NOMAD_ADDR: "https://me:p%40ss@nomad.test/x/", NOMAD_TOKEN: "" })).toEqual({
    cluster: { address: "https://nomad.test/x", region: null, namespace: "default" },
    credentials: { httpAuth: "me:p@ss" },
  });
  expect(() => connectionFrom({ NOMAD_ADDR: "me:pass@nomad.test" })).toThrow(/^NOMAD_ADDR must be a URL such as \S+$/);
  expect(() => connectionFrom({ NOMAD_NAMESPACE: "*" })).toThrow("one namespace");
});

function allocation(shell) {
  const folder = join(scratchFolder(), "alloc");
  mkdirSync(join(folder, "data"), { recursive: true });
  return {
    note: () => readFileSync(join(folder, "lifesign-note"), "utf8"),
    launch(options) {
      const { args, env } = launcherFor(checkOptions(options));
      for (const text of [...args, ...Object.values(env)]) expect(text).not.toContain("${");
      const all = { ...env, PATH: process.env.PATH, NOMAD_ALLOC_DIR: folder };
      return spawnSync(shell, args, { argv0: "sh", env: all, encoding: "utf8" });
    },
  };
}

test.for(["sh", "bash"])(
  "under %s, the launcher passes any text exactly, runs once, and says why not",
  (shell, context) => {
    needs(context, shell);
    const piece = fc.oneof(fc.constantFrom(..."${}'\"\\\n `%", "${"), fc.string({ unit: "binary", maxLength: 3 }));
    const text = fc.array(piece).map((pieces) => pieces.join("").replaceAll("\0", ""));
    const arrives = (words, value) => {
      const command = ["sh", "-c", 'printf "%s\\0" "$V" "$@"', "sh", ...words];
      expect(
        allocation(shell)
          .launch({ command, env: { V: value } })
          .stdout.split("\0"),
      ).toEqual([value, ...words, ""]);
    };
    fc.assert(fc.property(fc.array(text), text, arrives), { numRuns: 30 });

    const twice = allocation(shell);
    const runs = [1, 2].map(() => twice.launch({ command: ["echo", "ran"] }));
    expect([runs, twice.note()]).toMatchObject([[{ stdout: "ran\n" }, { stdout: "", status: 127 }], "again\n"]);
    for (const [options, note] of [
      [{ command: ["no-such-program"] }, "exec\n"],
      [{ command: ["/"] }, "exec\n"],
      [{ command: ["true"], cwd: "/nowhere" }, "cwd\n"],
    ]) {
      const failing = allocation(shell);
      expect([failing.launch(options).status, failing.note()]).toEqual([127, note]);
    }
  },
);
