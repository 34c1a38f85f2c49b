import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { World } from "@lifesign/testkit";
import { expect, test } from "vitest";

function withSettings(text) {
  const world = new World();
  const file = join(world.folder, ".claude", "settings.json");
  mkdirSync(join(file, ".."));
  writeFileSync(file, text);
  return { world, read: () => readFileSync(file, "utf8") };
}

test("setup installs a hook that works without a PATH, doctor sees it fire, and --remove undoes it", async () => {
  const original = '{\n  "env": { "KEY": "secret-value" }\n}\n';
  const { world, read } = withSettings(original);
  const diff = await world.ok("setup", "claude", "--dry-run");
  expect(diff).toMatch(/^\+.*hook claude/m);
  expect(read()).toBe(original);

  await world.ok("setup", "claude");
  expect((await world.json("setup", "claude")).agents).toMatchObject([{ changed: false }]);
  expect(await world.ok("doctor")).toMatch(/ok +claude +hooks installed.*none has fired yet/);
  const input = JSON.stringify({ session_id: "conversation-1", hook_event_name: "Stop" });
  execFileSync("/bin/sh", ["-c", JSON.parse(read()).hooks.Stop[0].hooks[0].command], {
    input,
    env: { ...world.env, PATH: "" },
  });
  await world.reaches("conversation-1", { activity: "done" });
  expect(await world.ok("doctor")).toMatch(/ok +claude +hooks installed.*last fired at/);

  await world.ok("setup", "claude", "--remove");
  expect(read()).toBe(original);
});

test("setup refuses a file that it cannot parse, and leaves it as it is", async () => {
  const { world, read } = withSettings('{ "hooks": ');
  expect(await world.cli(["setup", "claude"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("settings.json"),
  });
  expect(read()).toBe('{ "hooks": ');
});
