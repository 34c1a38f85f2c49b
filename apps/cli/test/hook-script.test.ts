import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CLI, World } from "@lifesign/testkit";
import { expect, test } from "vitest";

async function withHooks() {
  const world = new World();
  world.env.XDG_DATA_HOME = join(world.folder, "it's $data");
  await world.ok("setup", "claude");
  const path = join(world.env.XDG_DATA_HOME, "lifesign", "hook.sh");
  const settings = JSON.parse(readFileSync(join(world.folder, ".claude", "settings.json"), "utf8"));
  const bin = join(world.folder, "bin");
  mkdirSync(bin);
  return {
    world,
    bin,
    read: () => readFileSync(path, "utf8"),
    edit: (from, to) => writeFileSync(path, readFileSync(path, "utf8").replaceAll(from, to)),
    fire: (fields = {}) =>
      spawnSync("/bin/sh", ["-c", settings.hooks.Stop[0].hooks[0].command], {
        input: JSON.stringify({ session_id: "conversation-1", hook_event_name: "Stop", ...fields }),
        env: { ...world.env, PATH: bin },
        encoding: "utf8",
      }),
  };
}

const SILENT = { status: 0, stdout: "", stderr: "" };

test.for([
  ["Node", process.execPath],
  ["lifesign", CLI],
])("when %s has moved, a hook finds it on the PATH, and the next command mends the script", async ([, path]) => {
  const { world, bin, read, edit, fire } = await withHooks();
  const original = read();
  symlinkSync(process.execPath, join(bin, "node"));
  if (path === CLI) symlinkSync(CLI, join(bin, "lifesign"));
  edit(path, "/moved/away");
  expect(fire()).toMatchObject(SILENT);
  await world.reaches("conversation-1", { activity: "done" });
  expect(read()).toBe(original);
});

test("when lifesign is gone, a hook reads its whole payload and says nothing", async () => {
  const { edit, fire } = await withHooks();
  edit(CLI, "/moved/away");
  const result = fire({ output: "x".repeat(2_000_000) });
  expect(result).toMatchObject(SILENT);
  expect(result.error).toBeUndefined();
});

test("hooks outlive the state folder", async () => {
  const { world, fire } = await withHooks();
  rmSync(world.home, { recursive: true, force: true });
  expect(fire()).toMatchObject(SILENT);
  await world.reaches("conversation-1", { activity: "done" });
});

test("a command takes the hooks over from an older version or a damaged script, and only setup from a newer one", async () => {
  const { world, read, edit } = await withHooks();
  const original = read();
  for (const stale of ['"version":"0.0.0-0"', '"version":"none"', "{{"]) {
    edit(/"version":"[^"]*"/g, stale);
    await world.ok("status");
    expect(read()).toBe(original);
  }
  edit(/"version":"[^"]*"/g, '"version":"999.0.0"');
  await world.ok("status");
  expect(read()).toContain("999.0.0");
  await world.ok("setup", "claude");
  expect(read()).toBe(original);
});
