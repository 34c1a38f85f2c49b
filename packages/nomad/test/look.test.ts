import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { scratchFolder, until } from "@lifesign/testkit";
import { expect, onTestFinished, test } from "vitest";
import { connectionFrom, openNomad } from "../src/index.js";
import { checkOptions } from "../src/job/job.js";
import { encodeLabel } from "../src/job/label.js";
import { allocationOf, event, jobOf, standIn, stubOf } from "./stand-in.js";

const job = jobOf(1);
const started = event("Started");
const terminated = (exit_code, signal = "0", more = {}) => event("Terminated", { exit_code, signal, ...more });
const dead = (events, fields = {}) => allocationOf(job, events, { State: "dead", ClientStatus: "failed", ...fields });
const exit = (code, signal = null) => ({ verdict: "ended", exit: { code, signal } });
const noExit = { verdict: "ended", ran: true, exit: null, endedAt: null };
const stopped = { Stop: true, Status: "dead" };

test.for([
  ["a code", [dead([started, terminated("3")])], { ...exit(3), stop: null, endedAt: 2e9 }],
  [
    "a signal, without the code that Nomad makes of it",
    [dead([started, terminated("137", "9")])],
    exit(null, "SIGKILL"),
  ],
  ["a signal that has no name", [dead([started, terminated("168", "40")])], exit(null, "SIG40")],
  ["no result from the placeholder -1", [dead([started, terminated("-1")])], noExit],
  ["no result from a 0 with a message", [dead([started, terminated("0", "0", { exit_message: "rpc" })])], noExit],
  ["no result from a kill without an exit", [dead([started, event("Killing"), event("Killed")])], noExit],
  ["no result from a second start", [dead([started, started, terminated("0")])], noExit],
  ["no start from a driver's failure", [dead([event("Driver Failure")])], { ran: false, exit: null, stop: null }],
  ["nothing from a lost allocation", [allocationOf(job, [started], { ClientStatus: "lost" })], { verdict: "unknown" }],
  ["a stop that came first", [dead([started, event("Killing"), terminated("0")])], { stop: "request" }, stopped],
  ["no stop in one that came after", [dead([started, terminated("0"), event("Killing")])], { stop: null }, stopped],
  [
    "the first run, and not its replacement",
    [dead([started, terminated("0")], { CreateIndex: 9 }), dead([started, event("Killing"), terminated("143", "15")])],
    { ...exit(null, "SIGTERM"), stop: "nomad" },
  ],
  ["a wait for a place, if it was moved before it began", [dead([], { DesiredStatus: "stop" })], { state: "queued" }],
  ["an absence from a job whose allocation is gone", [], { verdict: "absent" }, stopped],
])("a look takes %s", async ([, allocations, sighting, fields]) => {
  const { nomad, change } = await standIn();
  change({ jobs: [stubOf(job, fields)], allocations });
  expect(await nomad.look([job])).toMatchObject([sighting]);
});

test("a stop that lands between two of a look's reads is still a stop on request", async () => {
  const { nomad, state, change } = await standIn();
  const killed = dead([started, event("Killing"), terminated("143", "15")], { DesiredStatus: "stop" });
  change({ jobs: [stubOf(job)] });
  state.intercept = (_, { pathname }) =>
    pathname === "/v1/allocations" && change({ jobs: [stubOf(job, stopped)], allocations: [killed] });
  expect(await nomad.look([job])).toMatchObject([{ verdict: "ended", stop: "request" }]);
});

test("code 127 is no result until the node says whether it was the launcher's", async () => {
  const { nomad, state, change } = await standIn();
  let note = "No path to node";
  state.intercept = (response, { pathname }) => pathname.includes("/fs/cat/") && response.end(note);
  change({ jobs: [stubOf(job)], allocations: [dead([started, terminated("127")])] });
  expect(await nomad.look([job])).toMatchObject([{ verdict: "unknown", node: "one" }]);
  note = "cwd\n";
  expect(await nomad.wait(job)).toMatchObject({ verdict: "ended", ran: false, exit: null });
});

test("absence is proved only by the same cluster, no earlier in its history", async () => {
  const { nomad } = await standIn();
  const jobs = [job, jobOf(2, { clusterKeys: ["other"] }), jobOf(3, { clusterKeys: [] }), jobOf(4, { index: 11 })];
  expect((await nomad.look(jobs)).map(({ verdict }) => verdict)).toEqual(["absent", "unknown", "unknown", "unknown"]);
});

test("450 jobs are read in pages, and a page that fails leaves each unknown", async () => {
  const { nomad, server, state, change } = await standIn();
  const jobs = Array.from({ length: 450 }, (_, n) => jobOf(n));
  const Meta = { lifesign: encodeLabel(checkOptions({ command: ["make"] })) };
  const strangers = [stubOf(jobOf(999)), stubOf({ id: "../x" }, { Meta })];
  change({
    jobs: [...jobs.map((job) => stubOf(job, { Meta })), ...strangers],
    allocations: jobs.map((job) => allocationOf(job)),
  });
  expect((await nomad.look(jobs)).map(({ allocationId }) => allocationId)).toEqual(jobs.map(({ id }) => `alloc-${id}`));
  expect(server.requests.filter(({ path }) => !path.includes("wait=")).length).toBe(6);
  expect((await nomad.list()).map(({ id, command }) => [id, command])).toEqual(jobs.map(({ id }) => [id, ["make"]]));

  state.intercept = (response, { query }) =>
    query.get("next_token") === "400" && response.writeHead(500).end("No leader");
  expect(new Set((await nomad.look(jobs, { fresh: true })).map(({ verdict }) => verdict))).toEqual(
    new Set(["unknown"]),
  );
  await expect(nomad.list()).rejects.toMatchObject({ code: "NOMAD_UNANSWERED" });
});

test("asking again costs no request, and a change arrives through one blocking query", async () => {
  const { nomad, server, blocked, change } = await standIn();
  change({ jobs: [stubOf(job)], allocations: [allocationOf(job)] });
  const waited = nomad.wait(job);
  await until("a blocking query", () => blocked.length === 1);
  const before = server.requests.length;
  for (let n = 0; n < 100; n++) expect(await nomad.look([job])).toMatchObject([{ state: "running" }]);
  expect(server.requests.length).toBe(before);
  change({ allocations: [dead([started, terminated("4")])] });
  expect(await waited).toMatchObject(exit(4));
});

test.for([
  ["did not answer", () => true, 200],
  ["not one of Nomad's", (response) => response.end("<html>")],
  ["answered with 404", (response) => response.writeHead(404).end()],
  ["answered with 307", (response, { path }) => response.writeHead(307, { Location: path }).end()],
  ["refused the token", (response, { headers }) => response.writeHead(403).end(`bad ${headers["x-nomad-token"]}`)],
  ["cannot be reached", (response) => response.destroy()],
])("a server that %s gives unknown, without the token, until it works again", async ([said, intercept, ms]) => {
  const { nomad, state, change } = await standIn({ NOMAD_TOKEN: "s3cret" }, { lookTimeoutMs: ms ?? 30_000 });
  change({ intercept, jobs: [stubOf(job)], allocations: [dead([started, terminated("0")])] });
  const [seen] = await nomad.look([job]);
  expect(seen).toMatchObject({ verdict: "unknown", detail: expect.stringContaining(said) });
  expect(seen.detail).not.toContain("s3cret");
  state.intercept = undefined;
  expect(await nomad.wait(job)).toMatchObject(exit(0));
});

test("closing ends a wait", async () => {
  const { nomad, change, blocked } = await standIn();
  change({ jobs: [stubOf(job)], allocations: [allocationOf(job)] });
  const waited = nomad.wait(job);
  await until("a blocking query", () => blocked.length === 1);
  nomad.close();
  await expect(waited).rejects.toMatchObject({ name: "AbortError" });
});

test("a unix: address is a socket, and NOMAD_HTTP_AUTH is sent there as basic authentication", async () => {
  const path = join(scratchFolder(), "nomad.sock");
  const server = createServer(({ headers }, response) =>
    response.writeHead(500).end(atob(headers.authorization.slice(6)).length.toString()),
  );
  await once(server.listen(path), "listening");
  const nomad = openNomad({ connection: connectionFrom({ NOMAD_ADDR: `unix://${path}`, NOMAD_HTTP_AUTH: "me:pass" }) });
  onTestFinished(() => void [nomad.close(), server.close()]);
  await expect(nomad.list()).rejects.toThrow("answered with 500: 7.");
});
