import { Receiver } from "@lifesign/testkit";
import fc from "fast-check";
import { expect, test } from "vitest";
import { send } from "../src/index.js";

const NOTE = { id: "n1", title: "build failed", text: "Exit code 3.", lines: ["one", "two"] };
const SECRET = "s3cr3t-value";
const services = (url) => ({
  webhook: { type: "webhook", url: `${url}/${SECRET}` },
  slack: { type: "slack", url: `${url}/${SECRET}` },
  telegram: { type: "telegram", url, token: `1:${SECRET}`, chatId: -100 },
  ntfy: { type: "ntfy", url, topic: SECRET, token: `tk_${SECRET}` },
});

async function posted(type, notification, more = {}) {
  const receiver = await Receiver.start();
  expect(await send({ ...services(receiver.url)[type], ...more }, notification)).toBeUndefined();
  return receiver.requests[0];
}

async function failureWith(type, answer, more = {}) {
  const receiver = await Receiver.start();
  receiver.answer = answer;
  return send({ ...services(receiver.url)[type], ...more }, NOTE);
}

test("a webhook gets the notification as JSON, with its id and the user's headers", async () => {
  const note = { ...NOTE, id: "a\r\nX-Forged: é", data: { event: "failed", id: "other" } };
  const { json, headers } = await posted("webhook", note, { headers: { Authorization: "Bearer t" } });
  expect(json).toEqual({ ...NOTE, id: note.id, event: "failed", urgent: false });
  expect(headers).toMatchObject({ authorization: "Bearer t", "idempotency-key": "a%20X-Forged%3A%20%C3%A9" });
});

test("a user and password in the URL become basic authentication", async () => {
  const receiver = await Receiver.start();
  await send({ type: "webhook", url: receiver.url.replace("//", "//me:p%40ss@") }, NOTE);
  expect(receiver.requests[0].headers.authorization).toBe(`Basic ${btoa("me:p@ss")}`);
});

test("Slack gets no mention, link or formatting", async () => {
  const { json, body } = await posted("slack", { ...NOTE, title: "<!channel> *x*", lines: ["<http://a|b> & <@U1>"] });
  expect(body).not.toMatch(/[<>]/);
  expect(json).toMatchObject({ text: "&lt;!channel&gt; *x*", mrkdwn: false, parse: "none" });
  expect(json.blocks.map(({ text }) => text)).toEqual([
    { type: "plain_text", emoji: false, text: "&lt;!channel&gt; *x*" },
    { type: "plain_text", emoji: false, text: "Exit code 3.\n\n&lt;http://a|b&gt; &amp; &lt;@U1&gt;" },
  ]);
});

test("Telegram gets the text as it is, preformatted from end to end", async () => {
  const { json, path } = await posted("telegram", { ...NOTE, title: "😀 @admin <b>*", lines: ["/start\x1b\u202e"] });
  expect(path).toBe(`/bot1:${SECRET}/sendMessage`);
  expect(json).toEqual({
    chat_id: -100,
    text: "😀 @admin <b>*\nExit code 3.\n\n/start\ufffd\ufffd",
    entities: [{ type: "pre", offset: 0, length: 37 }],
    link_preview_options: { is_disabled: true },
  });
});

test("ntfy gets its text in the body, never in a header", async () => {
  const { json, headers, path } = await posted("ntfy", { ...NOTE, title: "é\r\nActions: view", urgent: true });
  expect(json).toEqual({ topic: SECRET, title: "é Actions: view", message: "Exit code 3.\n\none\ntwo", priority: 4 });
  expect([path, headers.authorization, headers.actions]).toEqual(["/", `Bearer tk_${SECRET}`, undefined]);
});

test("the oldest lines give way to a limit, and the text stays", async () => {
  const lines = Array.from({ length: 100 }, (_, n) => `${n} ${"界".repeat(100)}`);
  const { message } = (await posted("ntfy", { ...NOTE, lines })).json;
  expect(message).toBe(["Exit code 3.", "", "…", ...lines.slice(-13)].join("\n"));
});

test("any text fits each service's limit, in that service's unit", async () => {
  const receiver = await Receiver.start();
  const { slack, telegram, ntfy } = services(receiver.url);
  const piece = fc.constantFrom("a", "&", "<", '"', "\\", "\n", "\0", "界", "😀", "\ud83d");
  const text = fc.tuple(piece, piece, fc.nat(2500)).map(([a, b, times]) => (a + b).repeat(times));
  const note = fc.record({ id: text, title: text, text, lines: fc.array(text, { maxLength: 4 }) });
  const fits = async (notification) => {
    for (const channel of [slack, telegram, ntfy]) await send(channel, notification);
    const [toSlack, toTelegram, toNtfy] = receiver.requests.splice(0);
    for (const { text } of toSlack.json.blocks) expect(text.text).toMatch(/^(?=.{1,3000}$)([^&]|&(amp|lt);)+$/s);
    expect(toTelegram.json.text.length).toBeLessThanOrEqual(4096);
    expect(toTelegram.json.text.isWellFormed()).toBe(true);
    expect(Buffer.byteLength(toNtfy.json.message)).toBeLessThan(4096);
    expect(Buffer.byteLength(toNtfy.body)).toBeLessThan(8192);
  };
  await fc.assert(fc.asyncProperty(note, fits), { seed: 1, numRuns: 30 });
});

test.for([
  [400, "refused"],
  [404, "refused"],
  [429, "unavailable"],
  [500, "failed"],
  [503, "unavailable"],
])("HTTP %i is %s", async ([status, kind]) => {
  expect(await failureWith("webhook", (response) => response.writeHead(status).end())).toMatchObject({ kind });
});

test("a wait is read from seconds, from a date, and from Telegram's answer", async () => {
  const header = (value) => (response) => response.writeHead(429, { "retry-after": value }).end();
  expect((await failureWith("slack", header("30"))).retryAfterMs).toBe(30_000);
  expect((await failureWith("webhook", header("soon"))).retryAfterMs).toBeUndefined();
  const dated = await failureWith("webhook", header(new Date(Date.now() + 7_200_000).toUTCString()));
  expect(Math.round(dated.retryAfterMs / 3_600_000)).toBe(2);
  const body = JSON.stringify({ ok: false, description: "Too Many Requests", parameters: { retry_after: 7 } });
  expect((await failureWith("telegram", (response) => response.writeHead(429).end(body))).retryAfterMs).toBe(7000);
});

test("a service's own explanation is passed on", async () => {
  const failure = await failureWith("slack", (response) => response.writeHead(410).end("channel_is_archived"));
  expect(failure).toEqual({ kind: "refused", reason: "HTTP 410 (channel_is_archived)" });
});

test.for(["webhook", "slack", "telegram", "ntfy"])("no failure of %s holds a secret", async (type) => {
  const echo = JSON.stringify({ code: 1, error: `no ${SECRET}`, description: `no ${SECRET}` });
  const failures = [
    await failureWith(type, (response) => response.writeHead(404, SECRET).end(echo)),
    await failureWith(type, (response) => response.destroy()),
    await failureWith(type, () => undefined, { timeoutMs: 20 }),
  ];
  expect(failures.map(({ kind }) => kind)).toEqual(["refused", "unavailable", "unavailable"]);
  expect(JSON.stringify(failures)).not.toMatch(/s3cr3t|127\.0/);
});

test("settings that are not valid are refused by key, without their value", async () => {
  await expect(send({ type: "slack", url: SECRET }, NOTE)).rejects.toMatchObject({
    code: "INVALID_CHANNEL",
    message: "A channel's settings are not valid: url must be an http or https URL in quotes.",
  });
});

test("a redirect is followed within the origin only, and not for ever", async () => {
  const other = await Receiver.start();
  const to = (location) => (response) => response.writeHead(307, { location }).end();
  expect(await failureWith("webhook", to(other.url))).toMatchObject({ kind: "refused" });
  expect(other.requests).toEqual([]);
  expect(await failureWith("webhook", to("/again"))).toMatchObject({ kind: "refused" });
  const moved = (response, { path, json }) => (path === "/new" && json.id ? response.end() : to("/new")(response));
  expect(await failureWith("webhook", moved)).toBeUndefined();
});

test("an answer that never ends is not read to its end", async () => {
  const endless = (status) => (response) => response.writeHead(status).write("x".repeat(100_000));
  expect(await failureWith("slack", endless(200))).toBeUndefined();
  expect(await failureWith("slack", endless(400))).toMatchObject({ kind: "refused" });
});
