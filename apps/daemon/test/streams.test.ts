import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { createClient } from "@lifesign/client";
import { ensureDaemon } from "@lifesign/control";
import { killProcess, until } from "@lifesign/testkit";
import { expect, test } from "vitest";
import { GATE, serving, setUp } from "./fixtures.js";

const texts = (items) => items.map((item) => item.text);

async function allPages(client, id, query) {
  const items = [];
  for (let page = { more: true, cursor: query.cursor }; page.more; ) {
    page = await client.log(id, { ...query, cursor: page.cursor });
    items.push(...page.items);
  }
  return items;
}

test("events and logs resume across a killed daemon, with nothing lost or repeated", async () => {
  const { world, options, daemon, client, job, monitor, collect } = await serving();
  const { id } = await client.run(job(`echo one; ${GATE}; echo two; printf three`, { name: "web" }));
  const after = monitor.latestCursor();
  const events = await collect((how) => client.events({ after }, how));
  const lines = await collect((how) => client.followLog("web", { tail: 1 }, how));
  await until("the first line", () => lines.items.length > 0);

  await killProcess(daemon.pid);
  writeFileSync(join(world.folder, "go"), "");
  await monitor.wait(id);
  await monitor.wait((await monitor.run(job("echo another job of that name", { name: "web" }))).id);
  await ensureDaemon(options);

  await until("both to catch up", () => lines.done && events.items.at(-1)?.cursor === monitor.latestCursor());
  expect(texts(lines.items)).toEqual(["one", "two", "three"]);
  expect(events.items).toEqual(monitor.events({ after }));
  expect(events.connections.map(({ state }) => state).join()).toMatch(/^connecting,open,(dropped,)+open$/);
  const stranger = createClient({ url: daemon.url, token: "wrong" }).events();
  await expect(stranger[Symbol.asyncIterator]().next()).rejects.toMatchObject({ status: 401 });
});

test("a log is read in bounded pages, by tail, pattern, stream and colour, and as exact bytes", async () => {
  const { client, finish } = await serving();
  const { id } = await finish(String.raw`seq 2500; printf '%060d!\n\033[31mred\033[0m\377\n' 0 >&2`);
  expect(await client.log(id)).toMatchObject({ items: { length: 1000 }, more: true });
  expect(texts(await allPages(client, id, { stream: "stdout", limit: 700 }))).toEqual(
    Array.from({ length: 2500 }, (_, i) => `${i + 1}`),
  );
  expect(texts((await client.log(id, { grep: "^1.*99$", tail: 2 })).items)).toEqual(["1899", "1999"]);
  expect((await client.log(id, { stream: "stderr", tail: 1, colour: true })).items[0].text).toContain("\x1b[31mred");
  const raw = Buffer.from(await (await client.downloadLog(id, { stream: "stderr" })).arrayBuffer());
  expect(raw.subarray(62).toString("latin1")).toBe("\x1b[31mred\x1b[0m\xff\n");

  // Backtracking alone would need 2^60 steps for the line of zeros.
  expect((await client.log(id, { grep: "^(0+)+$" })).items).toEqual([]);
  for (const query of [{ grep: "(" }, { grep: "(0+)+\\1$" }, { cursor: 10 ** 9 }]) {
    await expect(client.log(id, query)).rejects.toMatchObject({ status: 400 });
    await expect(client.followLog(id, query)[Symbol.asyncIterator]().next()).rejects.toMatchObject({ status: 400 });
  }

  const capped = await finish("seq 60000", { maxLogBytes: 65_536 });
  const gaps = (await allPages(client, capped.id, { limit: 10_000 })).filter(({ type }) => type === "gap");
  expect(gaps).toMatchObject([{ bytes: capped.droppedBytes }]);
  expect((await client.downloadLog(capped.id)).headers.get("Lifesign-Dropped-Bytes")).toBe(`${capped.droppedBytes}`);
});

test("a client that stops reading is not buffered for: it is told what was skipped, and can fetch exactly that", async () => {
  const { world, client, job, monitor, open } = await serving();
  const { id } = await client.run(job(`echo ready; ${GATE}; seq -f '%01000g' 20000`));
  const response = await open(`/v1/sessions/${id}/log/stream`);
  await until("the stream to begin", () => response.readableLength > 100);
  writeFileSync(join(world.folder, "go"), "");
  await monitor.wait(id);

  const received = await text(response);
  const items = [...received.matchAll(/^event: lines\ndata: (.*)$/gm)].flatMap(([, data]) => JSON.parse(data).items);
  expect(items.some(({ type }) => type === "skipped")).toBe(true);
  const whole = [];
  for (const item of items) {
    whole.push(
      ...(item.type === "skipped" ? await allPages(client, id, { cursor: item.from, until: item.cursor }) : [item]),
    );
  }
  const numbers = whole.filter(({ partial, text }) => !partial && text !== "ready").map(({ text }) => Number(text));
  expect(numbers).toEqual(Array.from({ length: 20_000 }, (_, i) => i + 1));
});

test("streams whose clients have gone are closed", async () => {
  const { client, job, open, ask } = await serving();
  const { id } = await client.run(job("exec sleep 300"));
  const paths = ["/v1/events", `/v1/sessions/${id}/log/stream`];
  for (const path of paths) expect((await ask(path, { method: "HEAD" })).status).toBe(200);
  const responses = await Promise.all(paths.map((path) => open(path)));
  const counted = (count) => async () => (await ask("/v1/metrics")).body.includes(`\nlifesign_streams ${count}\n`);
  await until("two streams", counted(2));
  for (const response of responses) response.destroy();
  await until("no streams", counted(0));
});

test("`events --follow` prints the same stream with no daemon", async () => {
  const { world, monitor, job } = setUp();
  const { pid } = await monitor.run(job("exec sleep 300", { name: "web" }));
  const child = world.spawn(["events", "--follow", "--after", "0"]);
  const printed = [];
  createInterface(child.stdout).on("line", (line) => printed.push(JSON.parse(line)));
  await until("the history", () => printed.length > 0);
  await killProcess(pid);
  await until("the end", () => printed.at(-1).type === "ended");
  expect(printed).toEqual(monitor.events());
  child.kill("SIGINT");
  expect(await once(child, "exit")).toEqual([130, null]);
  expect(
    (await world.ok("events"))
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line)),
  ).toEqual(printed);
});
