import { readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { emptyCluster, startProcess } from "@lifesign/testkit";
import axe from "axe-core";
import { expect } from "vitest";
import { inView } from "../in-view.js";
import { startPuppet } from "../puppet.js";
import { soon, test, textOf, textsOf } from "../visit.js";

test("a live log has colour, updates a partial line in place, and downloads as its exact bytes", async ({
  world,
  visit,
}) => {
  const job = await startPuppet(world, "build");
  job.run(
    String.raw`printf '\033[1;31mred\033[0m \033[38;5;196mcube\033[0m \033[38:2::150:160:170mexact\033[0m\n10%%'`,
  );
  const { page, button } = await visit(`session=${job.id}`);
  const lines = page.locator(".log-text");
  const colourOf = (text: string) =>
    lines.getByText(text, { exact: true }).evaluate((span) => getComputedStyle(span).color);

  await textsOf(lines).toEqual(["red cube exact", "10%"]);
  expect(await Promise.all(["red", "cube", "exact"].map(colourOf))).toEqual([
    "rgb(255, 128, 120)",
    "rgb(255, 0, 0)",
    "rgb(150, 160, 170)",
  ]);
  job.run(String.raw`printf '\r55%%'`);
  await textsOf(lines).toEqual(["red cube exact", "55%"]);
  job.run(String.raw`printf '\r100%%\n'; echo warning >&2; exit`);
  await textsOf(lines).toEqual(["red cube exact", "100%", "warning"]);
  await textOf(page.locator(".log-foot")).toMatch(/^3 lines End of output/);

  await page.getByRole("searchbox").fill("D CU");
  await soon(async () => (await page.locator("mark").allTextContents()).join("")).toBe("d cu");

  await page.route("**/log/raw", (route) => route.abort(), { times: 1 });
  await button("Download").click();
  await textOf(page.getByRole("alert")).toContain("The log could not be downloaded.");
  await button("Dismiss").click();
  await page.getByRole("alert").waitFor({ state: "detached" });

  const [download] = await Promise.all([page.waitForEvent("download"), button("Download").click()]);
  expect(download.suggestedFilename()).toBe(`build-${job.id}.log`);
  expect(readFileSync(await download.path())).toEqual((await world.cli(["logs", job.id, "--raw"])).bytes);
});

test("any colour can be read, and a long line is marked once and searched to its end", async ({ world, visit }) => {
  const styles = ["38;5;16", "38;5;17", "38;5;233", "38;2;10;12;20", "48;5;253", "48;2;215;215;220", "38;5;9;48;5;160"];
  const coloured = styles.map((style) => `\x1b[${style}mcolour ${style}\x1b[0m\n`).join("");
  writeFileSync(join(world.folder, "out"), `${"x".repeat(90_000)} the Needle here ${"y".repeat(500)}\n${coloured}`);
  const { page } = await visit(`session=${await world.run("cat out")}`);

  await soon(() => inView(page)).toContain("colour 38;5;16");
  await page.evaluate(axe.source);
  const { violations, passes } = await page.evaluate(() => window.axe.run(".log-view", { runOnly: "color-contrast" }));
  expect(violations.flatMap(({ nodes }) => nodes.map(({ html }) => html))).toEqual([]);
  expect(passes[0].nodes.filter(({ html }) => html.includes(">colour "))).toHaveLength(styles.length);
  await textOf(page.locator(".log-text").first()).toMatch(/^x{4000}… clipped; the download has all of it$/);

  await page.getByRole("searchbox").fill("needle");
  await textOf(page.locator("output")).toBe("1 of 1");
  await soon(() => inView(page, "mark")).toEqual(["Needle"]);
  await textOf(page.locator(".log-excerpt")).toMatch(/^…x+ the Needle here y+…$/);
});

test("a burst of 300,000 lines is never shown as whole, and all of it is searched and reached", async ({
  world,
  visit,
}) => {
  const job = await startPuppet(world, "counter");
  job.run("seq -f 'line %g.' 300000 | sed 's/^line 150000.$/& ERROR/' > rows; echo ready");
  const { page, button, link } = await visit(`session=${job.id}`);
  const foot = page.locator(".log-foot");
  const result = page.locator("output");
  const search = page.getByRole("searchbox");
  const log = page.getByRole("log");
  const showsError = () => soon(() => inView(page)).toContain("line 150000. ERROR");

  await textOf(foot).toMatch(/^1 line Streaming/);
  await search.fill("error");
  await textOf(result).toBe("0 matching lines");
  job.run("cat rows; exit");
  await textOf(foot).toMatch(/^Showing [\d,]+ lines from a log of 3\.\d MB End of output/);
  await soon(() => inView(page)).toContain("line 300000.");
  await textOf(result).toBe("1 matching line");

  await search.press("Enter");
  await showsError();
  await textOf(foot).toContain("More follows");
  await log.press("Home");
  await soon(async () => (await inView(page))[0]).toBe("ready");
  await search.press("Enter");
  await showsError();
  await log.evaluate((view) => view.scrollBy(0, 2000));
  await soon(() => inView(page)).not.toContain("line 150000. ERROR");
  await search.press("Enter");
  await showsError();
  await button("Only matches").click();
  await textsOf(page.locator(".log-text")).toEqual(["line 150000. ERROR"]);
  await button("Only matches").click();
  await soon(() => inView(page)).toContain("line 150001.");
  await showsError();
  await page.reload();
  await showsError();

  await search.fill("54321.");
  await textOf(result).toBe("3 of 3");
  await search.press("Shift+Enter");
  await textOf(result).toBe("2 of 3");
  await soon(() => inView(page)).toContain("line 154321.");
  await search.press("Enter");
  await search.press("Enter");
  await textOf(result).toBe("1 of 3");
  await soon(() => inView(page)).toContain("line 54321.");

  const sizes = [];
  page.on(
    "response",
    (response) => response.url().includes("/log?") && sizes.push(response.headers()["content-length"]),
  );
  await page.goto(`${link.origin}/?session=${job.id}`);
  await soon(() => inView(page)).toContain("line 300000.");
  expect(sizes.reduce((sum, size) => sum + Number(size), 0)).toBeLessThan(100_000);

  const numberOf = (text) => Number(/\d+/.exec(text));
  const top = async () => numberOf((await inView(page))[0]);
  await page.getByRole("slider").fill("250");
  await soon(async () => Math.round((await top()) / 10_000)).toBe(8);
  // Each scroll goes past the rows that are loaded, and the view must stay on the line that it had reached.
  for (const direction of [...Array(9).fill("up"), ...Array(3).fill("down")]) {
    const [reached, edge] = await log.evaluate((view, up) => {
      view.scrollTop = up ? 6 : view.scrollHeight;
      const rows = [...view.querySelectorAll(".log-text")];
      const first = rows.find((row) => row.getBoundingClientRect().bottom > view.getBoundingClientRect().top);
      return [first.textContent, rows.at(up ? 0 : -1).textContent];
    }, direction === "up");
    await textOf(page.locator(".log-text").nth(direction === "up" ? 0 : -1)).not.toBe(edge);
    expect(await top()).toBe(numberOf(reached));
  }
  const numbers = (await page.locator(".log-text").allTextContents()).map(numberOf);
  expect(numbers).toEqual(Array.from({ length: 3000 }, (_, index) => numbers[0] + index));
});

test("a log that keeps printing is followed after End, and a selection made by scrolling is copied whole", async ({
  world,
  visit,
}) => {
  const id = await world.run("seq -f 'old %g' 300; while sleep 0.1; do echo new $((n += 1)); done");
  const { page, button } = await visit(`session=${id}`);
  const log = page.getByRole("log");
  const following = () => soon(() => button("Follow").getAttribute("aria-pressed"));
  const line = (text: string) => log.getByText(text, { exact: true });

  await line("new 1").waitFor();
  await log.press("Home");
  await soon(async () => (await inView(page))[0]).toBe("old 1");
  await following().toBe("false");

  await line("old 5").hover({ position: { x: 0, y: 8 } });
  await page.mouse.down();
  await line("old 8").hover();
  await page.mouse.wheel(0, 1100);
  await soon(() => inView(page)).toContain("old 65");
  const { x, y, width } = await line("old 65").boundingBox();
  await page.mouse.move(x + width + 20, y + 8, { steps: 3 });
  await page.mouse.up();
  await page.keyboard.press("Control+c");
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  expect(copied.trim().split("\n")).toEqual(Array.from({ length: 61 }, (_, index) => `old ${index + 5}`));

  await log.press("End");
  const newest = async () => Number(/^new (\d+)/.exec((await inView(page)).at(-1))?.[1] ?? 0);
  await soon(newest).toBeGreaterThan(0);
  await soon(newest).toBeGreaterThan((await newest()) + 10);
  await following().toBe("true");
  await page.mouse.wheel(0, -200);
  await following().toBe("false");
});

test("dropped output shows as a gap", async ({ world, visit }) => {
  const id = await world.run("seq 100000 | xargs -n 100", "--max-log", "64KB");
  await world.ok("wait", id);
  const { page } = await visit(`session=${id}`);
  await textOf(page.locator(".log-foot")).toMatch(/kB dropped End of output/);
  await textsOf(page.locator(".log-gap")).toEqual([expect.stringMatching(/^[\d.]+ kB of output was dropped here$/)]);
});

test("a tracked file has no times, and is shown anew with a notice once it is replaced or deleted", async ({
  world,
  visit,
}) => {
  const file = join(world.folder, "server.log");
  writeFileSync(file, "the first run's output\n");
  const id = await world.ok("track", "--pid", String(startProcess("sleep", ["600"]).pid), "--log", file);
  const { page, button } = await visit(`session=${id.trim()}`);
  const becomes = async (...lines: string[]) => {
    await textsOf(page.locator(".log-line")).toEqual(lines);
    await textOf(page.getByRole("alert")).toContain("The file was found replaced or deleted");
    await button("Dismiss").click();
  };
  await textsOf(page.locator(".log-line")).toEqual(["the first run's output"]);

  writeFileSync(`${file}.new`, "a second run, which has more to say\nthan the first\n");
  renameSync(`${file}.new`, file);
  await becomes("a second run, which has more to say", "than the first");
  writeFileSync(file, `${"rewritten ".repeat(8)}\n`, { flag: "r+" });
  await becomes("rewritten ".repeat(8));
  rmSync(file);
  await becomes();
  await textOf(page.locator(".log-empty")).toContain("There is no file");
  writeFileSync(file, "again\n");
  await textsOf(page.locator(".log-line")).toEqual(["again"]);
  await textOf(page.locator(".log-foot")).toMatch(/^1 line Streaming/);
});

test("a log from Nomad that may lack output is not shown as complete", async ({ world, visit }) => {
  world.env.NOMAD_ADDR = (await emptyCluster()).server.url;
  const id = await world.run("echo unseen", "--on", "nomad");
  await world.reaches(id, { outcome: "lost" });
  const { page } = await visit(`session=${id}`);
  await textOf(page.locator(".log-foot")).toMatch(/Some output may be missing: Nomad collected the job/);
});
