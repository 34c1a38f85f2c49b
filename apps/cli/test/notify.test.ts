import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Receiver, World } from "@lifesign/testkit";
import { expect, test } from "vitest";

async function setUp() {
  const world = new World();
  const receiver = await Receiver.start();
  const configure = (more = "") =>
    writeFileSync(join(world.home, "config.toml"), `[notify.webhook]\nurl = "${receiver.url}/s3cr3t"\n${more}`);
  mkdirSync(world.home, 0o700);
  configure();
  return { world, receiver, configure };
}

test("notify test tries each channel, or those named, and fails if one does", async () => {
  const { world, receiver, configure } = await setUp();
  configure('[notify.command]\ncommand = ["false"]');
  expect(await world.cli(["notify", "test"])).toMatchObject({
    code: 1,
    stdout: "delivered  webhook\nfailed     command: false exited with code 1\n",
  });
  expect(await world.json("notify", "test", "webhook")).toEqual({
    channels: [{ name: "webhook", type: "webhook", delivered: true, reason: null }],
  });
  expect(await receiver.received(2)).toMatchObject([{ event: "test" }, { event: "test" }]);
});

test("notify test says what to do about a missing channel or wrong usage", async () => {
  const { world } = await setUp();
  const said = (code, text) => ({ code, stderr: expect.stringContaining(text) });
  expect(await new World().cli(["notify", "test"])).toMatchObject(said(1, "[notify.desktop]"));
  expect(await world.cli(["notify", "test", "phone"])).toMatchObject(said(2, "Choose from webhook."));
  expect(await world.cli(["notify", "test", "--all"])).toMatchObject(said(2, "lifesign notify test --help"));
});
