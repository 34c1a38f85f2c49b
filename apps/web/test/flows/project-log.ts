import { expect } from "vitest";
import { inView } from "../in-view.js";
import { startPuppet } from "../puppet.js";
import { soon, test, textOf, textsOf } from "../visit.js";

test("a project's log merges its jobs, takes in new ones, and searches each one's whole log", async ({
  world,
  visit,
}) => {
  const web = await startPuppet(world, "web", "--project", "shop");
  const api = await startPuppet(world, "api", "--project", "shop");
  await world.run("echo elsewhere", "--project", "other");
  const say = async (job, text: string) => {
    job.run(`echo ${text}`);
    await soon(() => world.ok("logs", job.id)).toContain(text);
  };
  await say(web, "one");
  await say(api, "two");
  await say(web, "three");
  const { page, button } = await visit(`session=${web.id}`);
  const lines = page.locator(".log-name, .log-text");

  await page.getByRole("link", { name: "merged log" }).click();
  await textsOf(lines).toEqual(["web", "one", "api", "two", "web", "three"]);
  await button("web").click();
  await textsOf(lines).toEqual(["api", "two"]);
  await world.run("echo four; exit 3", "--project", "shop", "--name", "lint");
  await textsOf(lines).toEqual(["api", "two", "lint", "four"]);
  await textOf(page.locator(".log-gap")).toBe("lint ended: failed (3)");

  api.run("seq -f 'row %g.' 100000");
  await soon(() => inView(page)).toContain("row 100000.");
  expect(await page.locator(".log-line").count()).toBeLessThanOrEqual(3000);
  await page.getByRole("searchbox").fill("ROW 777.");
  await textsOf(lines).toEqual(["api", "row 777."]);
  await page.getByRole("log").getByRole("link").click();
  await soon(() => inView(page)).toEqual(expect.arrayContaining(["row 776.", "row 777."]));
});
