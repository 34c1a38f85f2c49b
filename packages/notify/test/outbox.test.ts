import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Database from "@lifesign/sqlite";
import { Receiver, scratchFolder, until } from "@lifesign/testkit";
import { expect, onTestFinished, test } from "vitest";
import { openNotifier, readStatus } from "../src/index.js";

const to = (channel, ...ids) => ids.map((id) => ({ channel, notification: { id, title: id, text: "" } }));
const idsAt = ({ requests }) => requests.map(({ json }) => json.id);

async function setUp(options = {}) {
  const path = join(scratchFolder(), "new", "outbox.db");
  const receiver = await Receiver.start();
  const hook = { type: "webhook", url: `${receiver.url}/s3cr3t` };
  const clock = { now: 1_000_000 };
  const problems = [];
  const open = (more = {}) => {
    const notifier = openNotifier(path, {
      now: () => clock.now,
      onProblem: (line) => problems.push(line),
      ...options,
      ...more,
    });
    onTestFinished(notifier.close);
    notifier.setChannels({ hook });
    return notifier;
  };
  /** Opens the outbox anew after some time, and lets it try what is due. */
  const reopenAfter = async (ms, deliveries = []) => {
    clock.now += ms;
    const notifier = open();
    notifier.enqueue(deliveries);
    await notifier.idle();
    await notifier.close();
  };
  return { path, receiver, hook, problems, open, reopenAfter };
}

test("notifications arrive in order, and an id only once, even after reopening", async () => {
  const { receiver, reopenAfter, path } = await setUp();
  await reopenAfter(0, to("hook", "a", "b", "a"));
  await reopenAfter(0, to("hook", "b", "c"));
  expect(idsAt(receiver)).toEqual(["a", "b", "c"]);
  expect(readStatus(path)).toMatchObject([{ name: "hook", queued: 0, delivered: 3, givenUp: 0, failure: null }]);
});

test("the position moves with its notifications, or neither does", async () => {
  const notifier = (await setUp()).open();
  notifier.enqueue(to("later", "a"), "1");
  const huge = { channel: "later", notification: { id: "huge", title: "", text: "x".repeat(300_000) } };
  expect(() => notifier.enqueue([...to("later", "b"), huge], "2")).toThrow("over 256 kB");
  expect([notifier.position(), notifier.status()[0].queued]).toEqual(["1", 1]);
});

test("a failure is retried by itself, and order is kept", async () => {
  const { receiver, open } = await setUp({ now: Date.now, backoffMs: 1 });
  receiver.answer = (response) => response.writeHead(receiver.requests.length <= 6 ? 503 : 200).end();
  open().enqueue(to("hook", "a", "b"));
  await receiver.received(8);
  expect(idsAt(receiver).join("")).toBe("aaaaaaab");
});

test("the pause doubles up to five minutes", async () => {
  const { receiver, reopenAfter, problems } = await setUp();
  receiver.answer = (response) => response.writeHead(503).end();
  for (let attempt = 0; attempt < 10; attempt++) await reopenAfter(300_000, to("hook", "a"));
  expect(problems.map((line) => /in (\d\w+)/.exec(line)[1]).join(" ")).toBe(
    "1s 2s 4s 8s 16s 32s 1m04s 2m08s 4m16s 5m00s",
  );
});

test("Retry-After holds the whole channel, across a restart", async () => {
  const { receiver, reopenAfter } = await setUp();
  receiver.answer = (response) => response.writeHead(429, { "retry-after": "3600" }).end();
  await reopenAfter(0, to("hook", "a"));
  receiver.answer = (response) => response.end();
  await reopenAfter(3_599_000, to("hook", "b"));
  expect(idsAt(receiver)).toEqual(["a"]);
  await reopenAfter(1000);
  expect(idsAt(receiver)).toEqual(["a", "a", "b"]);
});

test("a clock that is put back does not stretch a pause", async () => {
  const { receiver, reopenAfter } = await setUp();
  receiver.answer = (response) => response.writeHead(503).end();
  await reopenAfter(0, to("hook", "a"));
  await reopenAfter(-500_000);
  expect(idsAt(receiver)).toEqual(["a", "a"]);
});

test("a refusal is given up at once and counted, and no secret is kept", async () => {
  const { receiver, reopenAfter, path, problems } = await setUp();
  receiver.answer = (response, { json }) => response.writeHead(json.id === "a" ? 400 : 200).end();
  await reopenAfter(0, to("hook", "a", "b"));
  expect(readStatus(path)).toMatchObject([{ delivered: 1, givenUp: 1, givenUpReason: "HTTP 400 Bad Request" }]);
  expect(problems).toEqual(["Channel hook did not take notification a: HTTP 400 Bad Request. It was given up."]);
  expect(readFileSync(path, "latin1")).not.toMatch(/s3cr3t|127\.0/);
  expect(statSync(path).mode & 0o777).toBe(0o600);
});

test("a notification that keeps crashing its receiver lets the others pass", async () => {
  const { receiver, open } = await setUp({ now: Date.now, backoffMs: 1 });
  receiver.answer = (response, { json }) => response.writeHead(json.id === "a" ? 500 : 200).end();
  open().enqueue(to("hook", "a", "b"));
  await receiver.received(7);
  expect(idsAt(receiver).join("")).toMatch(/^aaaaaba/);
});

test("a failing command is run three times", async () => {
  const cwd = scratchFolder();
  const notifier = (await setUp({ now: Date.now, backoffMs: 1, cwd })).open();
  notifier.setChannels({ run: { type: "command", command: ["sh", "-c", "echo >> runs; exit 1"] } });
  notifier.enqueue(to("run", "a"));
  await until("it to be given up", () => notifier.status()[0].givenUp);
  expect(readFileSync(join(cwd, "runs"), "utf8")).toBe("\n\n\n");
});

test("a channel that hangs holds up neither another nor closing, and loses nothing", async () => {
  const { receiver, open, hook, path } = await setUp();
  const dead = await Receiver.start();
  dead.answer = () => undefined;
  const notifier = open();
  notifier.setChannels({ dead: { type: "webhook", url: dead.url, timeoutMs: 600_000 }, hook });
  notifier.enqueue([...to("dead", "a"), ...to("hook", "a", "b")]);
  await Promise.all([dead.received(1), receiver.received(2)]);
  await notifier.close();
  expect(readStatus(path)[0]).toMatchObject({ name: "dead", queued: 1, givenUp: 0 });
});

test("new settings end a pause, and take over what is queued", async () => {
  const { receiver, open } = await setUp();
  receiver.answer = (response) => response.writeHead(503).end();
  const notifier = open();
  notifier.enqueue(to("hook", "a"));
  await notifier.idle();
  const mended = await Receiver.start();
  notifier.setChannels({ hook: { type: "webhook", url: mended.url } });
  expect(await mended.received(1)).toMatchObject([{ id: "a" }]);
});

test("Slack gets one message a second", async () => {
  const { receiver, open } = await setUp();
  const notifier = open();
  notifier.setChannels({ slack: { type: "slack", url: receiver.url } });
  notifier.enqueue(to("slack", "a", "b"));
  await notifier.idle();
  expect(notifier.status()).toMatchObject([{ delivered: 1, queued: 1 }]);
});

test("the outbox is bounded in number and in age, and counts what it gives up", async () => {
  const { reopenAfter, path } = await setUp();
  await reopenAfter(0, to("unset", ...Array.from({ length: 1005 }, (_, n) => `${n}`)));
  expect(readStatus(path)).toMatchObject([{ queued: 1000, givenUp: 5, givenUpReason: "more than 1000 were queued" }]);
  await reopenAfter(86_400_001);
  expect(readStatus(path)).toMatchObject([{ queued: 0, givenUp: 1005, givenUpReason: "not delivered within a day" }]);
});

test("what is no longer current is dropped, and is no loss", async () => {
  const { receiver, reopenAfter, path } = await setUp({ isCurrent: ({ id }) => id !== "a" });
  await reopenAfter(0, to("hook", "a", "b"));
  expect(idsAt(receiver)).toEqual(["b"]);
  expect(readStatus(path)).toMatchObject([{ queued: 0, givenUp: 0 }]);
});

test("a delivery that could not be recorded is not repeated", async () => {
  const { receiver, open, path, problems } = await setUp();
  const notifier = open();
  const other = new Database(path);
  onTestFinished(() => void other.close());
  other.exec("CREATE TRIGGER refuse BEFORE DELETE ON queue BEGIN SELECT raise(ABORT, 'no'); END");
  notifier.enqueue(to("hook", "a"));
  await notifier.idle();
  expect(problems).toEqual([expect.stringContaining("Channel hook is held up")]);
  other.exec("DROP TRIGGER refuse");
  notifier.enqueue(to("hook", "b"));
  await notifier.idle();
  expect(idsAt(receiver)).toEqual(["a", "b"]);
});

test("a damaged outbox is set aside and reported, and a newer one is left alone", async () => {
  const { receiver, reopenAfter, path, problems, open } = await setUp();
  await reopenAfter(0);
  writeFileSync(path, "rubbish".repeat(1000));
  expect(() => readStatus(path)).toThrow("is damaged");
  await reopenAfter(0, to("hook", "a"));
  expect([idsAt(receiver), existsSync(`${path}.damaged`), problems.length]).toEqual([["a"], true, 1]);
  new Database(path).exec("PRAGMA user_version = 2").close();
  expect(open).toThrow("newer version");
});
