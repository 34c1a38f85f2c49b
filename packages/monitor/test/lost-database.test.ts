import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { startProcess } from "@lifesign/testkit";
import { expect, test } from "vitest";
import { FOREVER, setUp } from "./fixtures.js";

const LOST = [expect.stringContaining("agents and tracked sessions")];

function loseDatabase({ home }) {
  for (const name of readdirSync(home)) if (name.startsWith("lifesign.db")) rmSync(join(home, name));
}

test.for([
  ["a tracked session", (monitor, pid) => monitor.track({ pid })],
  ["an agent", (monitor, pid) => monitor.report({ status: "working", pid })],
])("when %s goes with the database, listings and doctor say so until a repair", async ([, add]) => {
  const { world, monitor, open } = setUp();
  await add(monitor, startProcess("sleep", ["600"]).pid);
  expect((await monitor.list()).warnings).toEqual([]);
  monitor.close();
  loseDatabase(world);

  expect(await open({ readOnly: true }).list()).toEqual({ sessions: [], warnings: LOST });
  for (const reader of [open(), open()]) expect(await reader.list()).toEqual({ sessions: [], warnings: LOST });
  expect(await open().diagnose()).toContainEqual({ name: "database", status: "warning", detail: LOST[0] });
  await open().repair();
  expect((await open().list()).warnings).toEqual([]);
});

test("a monitor that was open all along says so too", async () => {
  const { world, monitor } = setUp();
  await monitor.track({ pid: startProcess("sleep", ["600"]).pid });
  loseDatabase(world);
  expect((await monitor.list()).warnings).toEqual(LOST);
});

test("a database that held only jobs loses nothing, and gives no warning", async () => {
  const { world, monitor, open, start } = setUp();
  await start(FOREVER);
  monitor.close();
  loseDatabase(world);
  expect(await open().list()).toMatchObject({ sessions: { length: 1 }, warnings: [] });
});
