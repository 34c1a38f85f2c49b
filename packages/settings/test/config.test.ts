import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "@lifesign/testkit";
import { expect, test } from "vitest";
import { loadConfig } from "../src/config/load.js";
import { configSchema } from "../src/config/schema.js";

const doc = (name) => readFileSync(new URL(`../../../docs/${name}`, import.meta.url), "utf8");

function load(contents) {
  const home = scratchFolder();
  writeFileSync(join(home, "config.toml"), contents);
  return loadConfig(home);
}

test("a channel's name is its type, unless it gives one", async () => {
  const { notify } = await load('[notify.desktop]\n[notify.phone]\ntype = "ntfy"\ntopic = "t"\ntimeout = "2s"');
  expect(notify).toMatchObject({ desktop: { type: "desktop", lines: 0 }, phone: { type: "ntfy", timeout: 2000 } });
});

test.for([
  ["[notify.phone]", "notify.phone.type must be one of desktop, webhook, slack, telegram, ntfy, command"],
  ["[notify.slack]", "notify.slack.url must be an http or https URL"],
  ['[notify.slack]\nurl = "example.com/s3cr3t"', "notify.slack.url must be an http or https URL"],
  ["[notify.slack]\nurl = https://example.com/s3cr3t", "line 2"],
  ['[notify.telegram]\ntoken = "s3cr3t"\nchat_id = 1', "notify.telegram.chat_id is not a setting"],
  ['[notify.webhook]\nurl = "http://example.com"\nheaders = { Key = "s3cr3t\\n" }', "notify.webhook.headers.Key must"],
  ['[notify.command]\ncommand = "hook s3cr3t"', "notify.command.command must be a list"],
  ['[notify.desktop]\non = ["failed", "crashed"]', "notify.desktop.on[2] must be one of ended, succeeded"],
  ["[notify.desktop]\nlines = 101", "notify.desktop.lines can be at most 100"],
  ["[notify.desktop]\ntimeout = 5", "notify.desktop.timeout must be a duration"],
  ["[notify]\ndesktop = true", "notify.desktop must be a table"],
  ['[[notify]]\ntype = "desktop"', "notify must hold a table for each channel"],
  ["[retention]\nmaxCount = -1", "retention.maxCount cannot be negative"],
])("an error names the key or the line, and no value: %j", async ([text, said]) => {
  const error = await load(text).catch((error) => error);
  expect(error).toMatchObject({ code: "INVALID_CONFIG", message: expect.stringContaining(said) });
  expect(error.message).not.toContain("s3cr3t");
});

test("no file means the defaults, but a broken link does not", async () => {
  const home = scratchFolder();
  expect((await loadConfig(home)).notify).toEqual({});
  symlinkSync("moved", join(home, "config.toml"));
  await expect(loadConfig(home)).rejects.toThrow("Cannot read");
});

test.for(["utf8", "utf16le"])("a file saved on Windows as %s reads the same", async (encoding) => {
  const { notify } = await load(Buffer.from("\ufeff[notify.desktop]\r\nlines = 3\r\n", encoding));
  expect(notify.desktop.lines).toBe(3);
});

test.for(["settings.md", "notifications.md"])("the examples in docs/%s are valid settings", async (name) => {
  const examples = [...doc(name).matchAll(/^```toml\n(.*?)^```/gms)];
  expect(examples).not.toEqual([]);
  for (const [, example] of examples) await load(example);
});

test("docs/settings.md has every key", () => {
  const keysOf = ({ def }) => [
    ...Object.entries(def.shape ?? {}).flatMap(([key, schema]) => [key, ...keysOf(schema)]),
    ...[def.innerType, def.out, def.valueType, ...(def.options ?? [])].filter(Boolean).flatMap(keysOf),
  ];
  const keys = keysOf(configSchema);
  expect(keys).toEqual(expect.arrayContaining(["maxAge", "chatId"]));
  expect(keys.filter((key) => !new RegExp(`\`\\[?${key}[\`.\\]]`).test(doc("settings.md")))).toEqual([]);
});
