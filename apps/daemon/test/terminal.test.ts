import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createClient, signIn } from "@lifesign/client";
import { ensureDaemon, stopDaemon } from "@lifesign/control";
import { until } from "@lifesign/testkit";
import { expect, test } from "vitest";
import { GATE, serving, setUp } from "./fixtures.js";

const TTY = { tty: true, size: { columns: 40, rows: 10 } };
const TWO_QUESTIONS = "printf 'Deploy? '; read a; printf 'Drop the database? '; read b; echo got-$a-$b; exec sleep 600";

const asks = (client, id, question) =>
  until(`${id} to ask ${question}`, async () => {
    const session = await client.show(id);
    return session.asking === question && session;
  });

test("a job that waits comes first with its question, and an answer is tied to the question that was shown", async () => {
  const { client, job } = await serving();
  const { id } = await client.run(job(TWO_QUESTIONS, TTY));
  await client.run(job("exec sleep 600"));
  const first = await asks(client, id, "Deploy?");
  expect((await client.list()).sessions[0]).toMatchObject({ id, activity: "waiting", input: "terminal" });

  await client.send(id, { text: "yes", ifAsking: first.askingToken });
  await asks(client, id, "Drop the database?");
  const late = client.send(id, { text: "yes", ifAsking: first.askingToken });
  await expect(late).rejects.toMatchObject({ status: 409, code: "QUESTION_GONE" });
  await client.send(id, { raw: "no\r" });
  await until("the answers", async () => (await client.screen(id)).text.includes("got-yes-no"));
  expect(await client.show(id)).toMatchObject({ activity: "unknown", asking: null, askingToken: null });
});

test("an acknowledged prompt is idle until the job next writes", async () => {
  const { client, job } = await serving();
  const { id } = await client.run(job(TWO_QUESTIONS, TTY));
  await asks(client, id, "Deploy?");
  expect(await client.acknowledge(id)).toMatchObject({ activity: "idle", asking: null });
  await client.send(id, { text: "yes" });
  expect((await asks(client, id, "Drop the database?")).activity).toBe("waiting");
});

test("a question is notified with nobody looking, but not one that follows an answer", async () => {
  const { world, options, client, job } = setUp();
  const told = join(world.folder, "told");
  mkdirSync(world.home, { recursive: true });
  const settings = `[notify.command]\ncommand = ["sh", "-c", "cat >> ${told}; echo >> ${told}"]\non = ["waiting", "ended"]\n`;
  writeFileSync(join(world.home, "config.toml"), settings);
  await ensureDaemon(options);
  const { id } = await client.run(job(TWO_QUESTIONS, TTY));
  await until("the notification", () => readEvents(told, id).length > 0);
  await client.send(id, { text: "yes" });
  await asks(client, id, "Drop the database?");
  const other = await client.run(job("true"));
  await until("a later notification", () => readEvents(told, other.id).length > 0);
  expect(readEvents(told, id)).toEqual(["waiting"]);
});

function readEvents(path, id) {
  const lines = existsSync(path) ? readFileSync(path, "utf8").split("\n").slice(0, -1).filter(Boolean) : [];
  return lines.map((line) => JSON.parse(line)).flatMap(({ event, session }) => (session.id === id ? event : []));
}

test("the screen's stream paints, follows, paints again at a resize, and ends with the job", async () => {
  const { client, job, collect, world } = await serving();
  const { id } = await client.run(job(`echo before; read line; echo got-$line; ${GATE}; echo last`, TTY));
  await asks(client, id, "before");
  const seen = await collect((options) => client.followScreen(id, options));
  const text = (events) => events.map(({ bytes }) => Buffer.from(bytes)).join("");
  await until("a paint", () => seen.items.length > 0);
  expect([seen.items[0].size, text(seen.items)]).toEqual([TTY.size, expect.stringContaining("before")]);

  await client.send(id, { text: "é" });
  await until("the output", () => text(seen.items.filter(({ type }) => type === "output")).includes("got-é"));
  await client.resize(id, { columns: 60, rows: 20 });
  await until("another paint", () => seen.items.some(({ size }) => size?.columns === 60));
  writeFileSync(join(world.folder, "go"), "");
  await until("the end", () => seen.done);
  expect(text(seen.items)).toContain("last");
});

test("a job without a terminal or an input says so", async () => {
  const { client, job, ask } = await serving();
  const { id } = await client.run(job("exec sleep 600"));
  await expect(client.screen(id)).rejects.toMatchObject({ status: 409, code: "NO_TERMINAL" });
  await expect(client.send(id, { text: "x" })).rejects.toMatchObject({ status: 409, code: "NO_INPUT" });
  await expect(client.send(id, { raw: "x", eof: true })).rejects.toMatchObject({ status: 400 });
  expect((await ask(`/v1/sessions/${id}/screen/stream`)).status).toBe(409);
});

test("the dashboard may watch, and may type only if that was allowed since the daemon started", async () => {
  const { client, job, options, discovery, world } = await serving();
  const url = () => `http://127.0.0.1:${discovery().port}`;
  const browser = async (...flags) => {
    const token = await signIn(url(), (await world.json("web", "--no-open", ...flags)).url.split("#code=")[1]);
    return createClient(() => ({ url: url(), token }));
  };
  const [watcher, typist] = [await browser(), await browser("--allow-input")];
  const { id } = await client.run(job(TWO_QUESTIONS, TTY));
  await asks(watcher, id, "Deploy?");
  expect((await watcher.screen(id)).text).toBe("Deploy?\n");
  for (const call of [
    () => watcher.send(id, { text: "yes" }),
    () => watcher.resize(id, TTY.size),
    () => typist.run(job("true")),
  ])
    await expect(call()).rejects.toMatchObject({ status: 403 });
  expect(await typist.access()).toEqual({ mayType: true, mayRun: false });
  await typist.send(id, { text: "yes" });

  await stopDaemon(options);
  await ensureDaemon(options);
  await asks(typist, id, "Drop the database?");
  expect(await typist.access()).toEqual({ mayType: false, mayRun: false, inputExpired: true });
  await expect(typist.send(id, { text: "yes" })).rejects.toMatchObject({ status: 403 });
});
