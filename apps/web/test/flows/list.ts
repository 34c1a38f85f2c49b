import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { StandInAgent } from "@lifesign/testkit";
import { expect } from "vitest";
import { jobsIn } from "../jobs.js";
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

  await textsOf(groups).toEqual(["Needs you", "alpha", "No project", "aardvark"]);
  await textsOf(names).toEqual(["tests", "server", "claude", "watcher", "lint"]);
  await textsOf(page.locator(".row .status")).toEqual(["failed (3)", "running", "working", "running", "succeeded"]);
  expect(await page.title()).toBe("(1) lifesign");

  await agent.fire("PermissionRequest", { tool_name: "Bash" });
  await textsOf(groups).toEqual(["Needs you", "alpha", "aardvark"]);
  await textsOf(names).toEqual(["claude", "watcher", "tests", "server", "lint"]);
  await textsOf(page.locator("li li .row-link")).toEqual(["watcher"]);
  await textOf(row("claude")).toMatch(/Fix the build.*waiting/);
  await soon(() => page.title()).toBe("(2) lifesign");

  await page.getByRole("searchbox").fill("lint");
  await textsOf(names).toEqual(["lint"]);
  expect(await page.title()).toBe("(2) lifesign");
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

test("an open failure is on top, in the top bar and in the tab, and no fold or cap hides what a filter wants", async ({
  world,
  visit,
}) => {
  const { page, row, button } = await visit();
  const { start, finish } = jobsIn(world);
  for (const project of ["alpha", "beta", "gamma"]) await start("sleep 600", { name: `${project}-web`, project });
  await finish("exit 3", { name: "tests", project: "alpha" });
  for (let n = 0; n < 7; n++) await finish("true", { project: "alpha" });
  const names = page.locator(".row-link");

  await button("Show more (2 ended)").waitFor();
  await textsOf(page.getByRole("region", { name: "Needs you" }).locator(".row-link")).toEqual(["tests"]);
  expect(await names.first().textContent()).toBe("tests");
  await textsOf(page.locator(".summary li")).toEqual(["1 failed", "3 running"]);
  expect(await page.title()).toBe("(1) lifesign");

  await button("Acknowledge tests").click();
  await soon(() => page.title()).toBe("lifesign");
  await page.getByRole("combobox", { name: "Project" }).selectOption("alpha");
  await page.getByRole("button", { name: "Trouble" }).click();
  await textsOf(names).toEqual(["tests"]);
  for (let n = 0; n < 50; n += 5) await Promise.all([1, 2, 3, 4, 5].map(() => finish("true", { project: "beta" })));
  await page.reload();
  await textOf(row("tests")).toMatch(/acknowledged.*failed \(3\)/);
  await page.getByRole("combobox", { name: "Project" }).selectOption("");
  await page.getByRole("button", { name: "All" }).click();
  await textOf(page.locator(".footnote")).toContain("More sessions ended");
  await soon(() => row("tests").count()).toBe(0);
  await page.getByRole("button", { name: "Trouble" }).click();
  await textsOf(names).toEqual(["tests"]);
});

test("search matches what the rows show, and the top bar counts as `status` does", async ({ world, visit }) => {
  const { page, row } = await visit();
  const { start } = jobsIn(world);
  writeFileSync(join(world.folder, "well"), "");
  await world.run("sleep 600", "--name", "api", "--ready-cmd", "test -e well");
  rmSync(join(world.folder, "well"));
  await start("sleep 600", { name: "clip", queue: "renders" });
  await world.ok("run", "--shell", "--", "cd / && sleep 600");
  const agent = new StandInAgent(world).start();
  await agent.fire("UserPromptSubmit", { prompt: "Fix the build" });
  process.kill(await agent.pid(), "SIGSTOP");
  const names = page.locator(".row-link");

  await textOf(row("api").locator(".status")).toContain("unhealthy");
  await textOf(row("claude").locator(".status")).toContain("paused");
  await textOf(row("sleep").locator("code")).toBe("cd / && sleep 600");
  const counts = (await world.ok("status")).trim();
  expect(counts).toBe("1 unhealthy, 3 running, 1 paused");
  await textsOf(page.locator(".summary li")).toEqual(counts.split(", "));

  for (const [search, found] of [
    ["unhealthy", ["api"]],
    ["renders", ["clip"]],
    ["paused build", ["claude"]],
  ] as const) {
    await page.getByRole("searchbox").fill(search);
    await textsOf(names).toEqual(found);
  }
  process.kill(await agent.pid(), "SIGCONT");
  await page.getByRole("searchbox").fill("unknown");
  await textOf(page.locator(".no-match")).toContain("No session matches");

  writeFileSync(join(world.home, "config.toml"), "[notify");
  const warnings = page.getByRole("list", { name: "Warnings" });
  await textOf(warnings).toContain("config.toml");
  expect((await warnings.boundingBox()).y).toBeLessThan((await page.getByRole("searchbox").boundingBox()).y);
});
