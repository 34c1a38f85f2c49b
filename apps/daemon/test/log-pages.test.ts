import { appendFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { StandInAgent, startProcess } from "@lifesign/testkit";
import { expect, test } from "vitest";
import { serving } from "./fixtures.js";

const END = Number.MAX_SAFE_INTEGER;

test("pages read backwards hold what a read forwards does, across streams, long lines and a gap", async () => {
  const { client, finish } = await serving();
  const script = "seq 30000; printf open; seq 50 >&2; echo ' line'; printf '%09000d\\n' 7; seq 20; printf last";
  const { id } = await finish(script, { maxLogBytes: 64 * 1024 });
  for (const [limit, find] of [[300], [7, "99"], [1, "2999"]]) {
    const forwards = [];
    for (let page = { more: true }; page.more; forwards.push(...page.items))
      page = await client.log(id, { find, cursor: page.cursor });
    const backwards = [];
    for (let page = { start: END }; page.start > 0; backwards.unshift(...page.items))
      page = await client.log(id, { find, limit, before: page.start });
    expect(forwards.map(({ type }) => type)).toContain("gap");
    expect(backwards).toEqual(forwards);
  }
  await expect(client.log(id, { before: 10, tail: 1 })).rejects.toMatchObject({ status: 400 });
});

test("a pattern that is too slow is refused for a conversation too", async () => {
  const { client, world } = await serving();
  const agent = new StandInAgent(world).start();
  agent.addToTranscript({ type: "user", message: { content: `${"a".repeat(60)}!` } });
  await agent.fire("SessionStart");
  // The back reference keeps V8 from switching to its linear engine, which would simply answer.
  await expect(client.log(agent.conversationId, { grep: "(a+)+\\1b" })).rejects.toMatchObject({ status: 400 });
  expect((await client.log(agent.conversationId, { grep: "a!$" })).items).toMatchObject([{ from: "user" }]);
});

test("a search goes on from its cursor, and a fingerprint outlasts an append but not a rewrite", async () => {
  const { client, monitor, world } = await serving();
  const log = join(world.folder, "app.log");
  writeFileSync(log, "error one\nfine\nerror tw");
  const { id } = await monitor.track({ pid: startProcess("sleep", ["600"]).pid, log });
  const first = await client.searchLog(id, { find: "ERROR" });
  expect(first).toMatchObject({ count: 1, partialCount: 1, last: { text: "error tw" } });
  const { cursor, fingerprint } = await client.log(id);

  appendFileSync(log, "o\nfine\n");
  const second = await client.searchLog(id, { find: "ERROR", cursor: first.cursor });
  expect(second).toMatchObject({ count: 1, partialCount: 0, last: { text: "error two" } });
  expect((await client.log(id, { cursor, fingerprint })).items).toHaveLength(2);

  writeFileSync(log, "another run, with a good deal more to say\n");
  await expect(client.log(id, { cursor, fingerprint })).rejects.toMatchObject({ status: 409, code: "LOG_REPLACED" });
});
