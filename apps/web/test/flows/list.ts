import { StandInAgent } from "@lifesign/testkit";
import { expect } from "vitest";
import { soon, test, textOf, textsOf } from "../visit.js";

test("an empty dashboard teaches a first command that works", async ({ world, visit }) => {
  const { page, row } = await visit();
  await textOf(page.getByRole("heading")).toBe("Nothing is running yet");
  const taught = await page.locator("code").first().textContent();
  const [, name, script] = /^lifesign run --name (\w+) -- sh -c '(.+)'$/.exec(taught);

  await world.run(script, "--name", name);
  await textOf(row(name).locator(".status")).toBe("running");
});

test("what needs a person comes first and is counted in the title, then projects with jobs beneath their agent", async ({
  world,
  visit,
}) => {
  const agent = new StandInAgent(world).start();
  await agent.fire("UserPromptSubmit", { prompt: "Fix the build" });
  await agent.cli(["run", "--name", "watcher", "--", "sleep", "600"]);
  await world.run("sleep 600", "--name", "server", "--project", "alpha");
  await world.run("exit 3", "--name", "tests", "--project", "alpha");
  await world.run("true", "--name", "lint", "--project", "aardvark");
  const { page, row } = await visit();
  const [groups, names] = [page.getByRole("heading", { level: 2 }), page.locator(".row-link")];

  await textsOf(groups).toEqual(["alpha", "No project", "aardvark"]);
  await textsOf(names).toEqual(["tests", "server", "claude", "watcher", "lint"]);
  await textsOf(page.locator(".row .status")).toEqual(["failed (3)", "running", "working", "running", "succeeded"]);
  expect(await page.title()).toBe("lifesign");

  await agent.fire("PermissionRequest", { tool_name: "Bash" });
  await textsOf(groups).toEqual(["Needs you", "alpha", "aardvark"]);
  await textsOf(names).toEqual(["claude", "watcher", "tests", "server", "lint"]);
  await textsOf(page.locator("li li .row-link")).toEqual(["watcher"]);
  await textOf(row("claude")).toMatch(/Fix the build.*waiting/);
  await soon(() => page.title()).toBe("(1) lifesign");

  await page.getByRole("searchbox").fill("lint");
  await textsOf(names).toEqual(["lint"]);
  expect(await page.title()).toBe("(1) lifesign");
});

test("search and filters live in the address", async ({ world, visit }) => {
  await world.run("sleep 600", "--name", "api-server", "--project", "api");
  await world.run("exit 1", "--name", "api-tests", "--project", "api");
  await world.run("true", "--name", "docs-build", "--project", "docs");
  const { page } = await visit();
  const names = page.locator(".row-link");
  const query = () => new URL(page.url()).search;

  await page.getByRole("searchbox").fill("API");
  await textsOf(names).toEqual(["api-tests", "api-server"]);
  await page.getByRole("button", { name: "Trouble" }).click();
  await textsOf(names).toEqual(["api-tests"]);
  expect(query()).toBe("?q=API&show=trouble");

  await page.reload();
  await textsOf(names).toEqual(["api-tests"]);
  expect(await page.getByRole("searchbox").inputValue()).toBe("API");
  await page.goBack();
  await textsOf(names).toEqual(["api-tests", "api-server"]);

  await page.getByLabel("Kind").selectOption("agent");
  await page.getByRole("link", { name: "Clear the filters" }).click();
  await page.getByRole("combobox", { name: "Project" }).selectOption("docs");
  await page.getByRole("link", { name: "Show older sessions too" }).click();
  await textsOf(names).toEqual(["docs-build"]);
  expect(query()).toBe("?project=docs&all=1");
});

test("one project's ended jobs do not push the next one's live job out of sight", async ({ world, visit }) => {
  for (let n = 0; n < 7; n++) await world.ok("wait", await world.run("true", "--project", "alpha"));
  for (const project of ["alpha", "beta"]) await world.run("sleep 600", "--name", project, "--project", project);
  const { page, button } = await visit();
  const rows = () => page.locator(".row").count();
  await soon(rows).toBe(7);
  await button("Show more (2 left)").click();
  await soon(rows).toBe(9);
});
