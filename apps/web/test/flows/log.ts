import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { emptyCluster, startProcess } from "@lifesign/testkit";
import { expect } from "vitest";
import { startPuppet } from "../puppet.js";
import { soon, test, textOf, textsOf } from "../visit.js";

/** The texts of the lines that can be seen, not of those drawn just beyond the edges. */
const inView = (page) =>
  page.getByRole("log").evaluate((log) => {
    const { top, bottom } = log.getBoundingClientRect();
    return [...log.querySelectorAll(".log-text")]
      .filter((line) => line.getBoundingClientRect().bottom > top && line.getBoundingClientRect().top < bottom)
      .map((line) => line.textContent);
  });

test("a live log has colour, updates a partial line in place, and downloads as its exact bytes", async ({
  world,
  visit,
}) => {
  const job = await startPuppet(world, "build");
  job.run(String.raw`printf '\033[1;31mred\033[0m \033[38;5;196mcube\033[0m \033[38:2::1:2:3mexact\033[0m\n10%%'`);
  const { page, button } = await visit(`session=${job.id}`);
  const lines = page.locator(".log-text");
  const colourOf = (text: string) =>
    lines.getByText(text, { exact: true }).evaluate((span) => getComputedStyle(span).color);

  await textsOf(lines).toEqual(["red cube exact", "10%"]);
  expect(await Promise.all(["red", "cube", "exact"].map(colourOf))).toEqual([
    "rgb(255, 128, 120)",
    "rgb(255, 0, 0)",
    "rgb(1, 2, 3)",
  ]);
  job.run(String.raw`printf '\r55%%'`);
  await textsOf(lines).toEqual(["red cube exact", "55%"]);
  job.run(String.raw`printf '\r100%%\n'; echo warning >&2; exit`);
  await textsOf(lines).toEqual(["red cube exact", "100%", "warning"]);
  await textOf(page.locator(".log-foot")).toMatch(/^3 lines End of output/);

  await page.getByRole("searchbox").fill("D CU");
  await soon(async () => (await page.locator("mark").allTextContents()).join("")).toBe("d cu");

  const [download] = await Promise.all([page.waitForEvent("download"), button("Download").click()]);
  expect(download.suggestedFilename()).toBe(`build-${job.id}.log`);
  expect(readFileSync(await download.path())).toEqual((await world.cli(["logs", job.id, "--raw"])).bytes);
});

test("a log of 100,000 lines is followed, scrolled and searched with a bounded page", async ({ world, visit }) => {
  const job = await startPuppet(world, "counter");
  job.run("seq -f 'line %g.' 100000");
  await soon(() => world.ok("logs", job.id, "--tail", "1")).toBe("line 100000.\n");
  const { page, button } = await visit(`session=${job.id}`);
  const following = () => button("Follow").getAttribute("aria-pressed");
  const foot = page.locator(".log-foot");

  await textOf(foot).toMatch(/^100,000 lines/);
  job.run("echo followed");
  await soon(() => inView(page)).toContain("followed");

  await page.getByRole("log").press("Home");
  await soon(async () => (await inView(page))[0]).toBe("line 1.");
  expect(await following()).toBe("false");
  job.run("echo unseen");
  await textOf(foot).toMatch(/^100,002 lines/);
  expect((await inView(page))[0]).toBe("line 1.");

  await page.getByRole("searchbox").fill("4321.");
  await textOf(page.locator("output")).toBe("10 matching lines");
  await page.keyboard.press("Enter");
  await page.keyboard.press("Shift+Enter");
  await textOf(page.locator("output")).toBe("9 of 10");
  await soon(() => inView(page)).toContain("line 84321.");
  expect(page.url()).toContain("find=4321.");
  expect(await page.locator("*").count()).toBeLessThan(800);

  await button("Only matches").click();
  await soon(async () => (await inView(page)).length).toBe(10);
  await page.getByRole("searchbox").fill("");
  await button("Follow").click();
  await soon(() => inView(page)).toContain("unseen");
  expect(await following()).toBe("true");
});

test("dropped output shows as a gap, and a burst that the stream skips is filled in", async ({ world, visit }) => {
  const capped = await world.run("seq 100000 | xargs -n 100", "--max-log", "64KB");
  const job = await startPuppet(world, "burst");
  await world.ok("wait", capped);
  const { page, link } = await visit(`session=${capped}`);

  await textOf(page.locator(".log-foot")).toMatch(/kB dropped End of output/);
  await page.getByRole("log").hover();
  await soon(async () => {
    await page.mouse.wheel(0, -500);
    return page.locator(".log-gap").allTextContents();
  }).toEqual([expect.stringMatching(/^[\d.]+ kB of output was dropped here$/)]);

  const fills = [];
  page.on("request", (request) => request.url().includes("until=") && fills.push(request.url()));
  // Only what comes after the stream has begun, and all at once, is sure to be skipped.
  await Promise.all([
    page.waitForResponse(new RegExp(`${job.id}/log/stream`)),
    page.goto(`${link.origin}/?session=${job.id}&find=row`),
  ]);
  job.run("seq -f 'row %0996g' 8000 > rows; echo ready");
  await textsOf(page.locator(".log-text")).toEqual(["ready"]);
  job.run("cat rows; exit");
  await textOf(page.locator(".log-foot")).toMatch(/^8,001 lines End of output/);
  await textOf(page.locator("output")).toBe("8,000 matching lines");
  expect(fills).not.toEqual([]);
});

test("a tracked process shows its log file, also after that is written anew", async ({ world, visit }) => {
  const file = join(world.folder, "server.log");
  writeFileSync(file, "the first run's output\n");
  const id = await world.ok("track", "--pid", String(startProcess("sleep", ["600"]).pid), "--log", file);
  const { page } = await visit(`session=${id.trim()}`);
  await textsOf(page.locator(".log-text")).toEqual(["the first run's output"]);

  writeFileSync(file, "again\n");
  await textsOf(page.locator(".log-text")).toEqual(["again"]);
});

test("a log from Nomad that may lack output is not shown as complete", async ({ world, visit }) => {
  world.env.NOMAD_ADDR = (await emptyCluster()).server.url;
  const id = await world.run("echo unseen", "--on", "nomad");
  await world.reaches(id, { outcome: "lost" });
  const { page } = await visit(`session=${id}`);
  await textOf(page.locator(".log-foot")).toMatch(/Some output may be missing: Nomad collected the job/);
});

test("the lines of a tracked file are given no times", async ({ world, visit }) => {
  writeFileSync(join(world.folder, "app.log"), "hello\n");
  await world.ok("track", "--pid", String(startProcess("sleep", ["600"]).pid), "--log", "app.log", "--name", "app");
  const { page } = await visit("session=app");
  await textsOf(page.locator(".log-line")).toEqual(["hello"]);
});
