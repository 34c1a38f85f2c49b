import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { soon, test, textOf } from "../visit.js";

test("health, a queued job's reason and a tree's resources are shown, with a plot that grows", async ({
  world,
  visit,
}) => {
  writeFileSync(join(world.folder, "well"), "");
  const server = `require("net").createServer().listen(0, "127.0.0.1", function () { console.log(this.address().port) })`;
  await world.ok(
    "run",
    "--name",
    "web",
    "--ready-log",
    "^\\d+$",
    "--ready-cmd",
    "test -e well",
    "--",
    process.execPath,
    "-e",
    server,
  );
  await world.run("true", "--name", "deploy", "--after", "web");
  const { page, row } = await visit();
  await textOf(row("deploy")).toMatch(/queued.*It waits for \w+ to succeed/);
  rmSync(join(world.folder, "well"));
  await textOf(row("web")).toContain("unhealthy");

  await page.getByRole("link", { name: "web", exact: true }).click();
  const resources = page.getByRole("region", { name: "Resources" });
  const port = (await world.ok("logs", "web")).trim();
  await textOf(resources).toMatch(new RegExp(`CPU\\d+%.*memory[\\d.]+ MB.*ports${port}processes1`));
  const plot = resources.getByRole("img", { name: /^memory over/ }).locator("polyline");
  await soon(async () => (await plot.getAttribute("points")).split(" ").length).toBeGreaterThan(1);
  expect(await plot.getAttribute("points")).not.toContain("NaN");
});
