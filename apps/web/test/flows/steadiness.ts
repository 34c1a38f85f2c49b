import { readFileSync } from "node:fs";
import { join } from "node:path";
import { StandInAgent } from "@lifesign/testkit";
import type { Locator } from "playwright-core";
import { expect } from "vitest";
import { jobsIn } from "../jobs.js";
import { soon, test, textOf, textsOf } from "../visit.js";

test("a waiting agent's finished jobs are folded, and focus and unfolding are kept", async ({ world, visit }) => {
  const { page, row, button } = await visit();
  const { start, finish } = jobsIn(world);
  const agents = [new StandInAgent(world).start(), new StandInAgent(world).start()];
  for (const agent of agents) await agent.fire("PermissionRequest", { tool_name: "Bash" });
  const owner = String((await world.json("show", agents[0].conversationId)).id);
  for (let n = 1; n <= 18; n++) await finish("true", { name: `step-${n}`, owner });
  await finish("exit 1", { name: "tests", project: "shop" });
  await start("sleep 600", { name: "web", project: "shop" });
  const focused = () =>
    soon(() => page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent));
  const press = async (control: Locator, ...keys: string[]) => {
    await control.focus();
    await page.keyboard.press("Enter");
    if (keys.length > 0) await focused().toBe("Cancel");
    for (const key of keys) await page.keyboard.press(key);
  };
  await textsOf(page.locator(".row-link")).toEqual(["claude", "claude", "tests", "web"]);

  await press(button("Acknowledge tests"));
  await textOf(row("tests")).toContain("acknowledged");
  await focused().toBe("tests");
  await press(button("Stop web"), "Tab", "Enter");
  await textOf(row("web").locator(".status")).toMatch(/^stopped/);
  await focused().toBe("web");
  await press(button("Restart web"));
  await textOf(row("web").locator(".status")).toBe("running");
  await focused().toBe("Restart web");

  await press(button("Show more (18 ended)"));
  await focused().toBe("step-18");
  await press(button("Remove step-18"), "Tab", "Enter");
  await focused().toBe("step-17");
  await press(page.getByRole("link", { name: "step-2", exact: true }));
  await textOf(page.getByRole("heading", { level: 1 })).toBe("step-2");
  await page.goBack();
  await focused().toBe("step-2");
  await press(button("Show fewer"));
  await focused().toContain("Show more (17 ended)");
});

async function middleOf(locator: Locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2] as const;
}

test("a doubled Restart runs once, and rows do not move under a pointer that is about to act", async ({
  world,
  visit,
}) => {
  const { page, row, button } = await visit();
  const { finish } = jobsIn(world);
  for (const name of ["deploy", "migrate"]) await finish(`echo ${name} >> runs`, { name });
  const runs = () => readFileSync(join(world.folder, "runs"), "utf8").trim().split("\n").slice(2);
  const names = page.locator(".row-link");
  await textsOf(names).toEqual(["migrate", "deploy"]);
  // The test moves the page's clock, so that a busy machine cannot stretch the time between two clicks.
  await page.clock.install();
  await page.reload();
  await textsOf(names).toEqual(["migrate", "deploy"]);
  // A time that has passed by the time it arrives is refused, and then this is tried again.
  await soon(async () => page.clock.pauseAt((await page.evaluate(() => Date.now())) + 1000)).toBeUndefined();
  const afterAPoll = (read: () => Promise<unknown>) =>
    soon(async () => {
      await page.clock.runFor(20);
      return read();
    });

  const point = await middleOf(button("Restart deploy"));
  await page.mouse.dblclick(...point);
  await soon(runs).toEqual(["deploy"]);
  await page.clock.runFor(400);
  await page.mouse.click(...point);
  expect(await names.allTextContents()).toEqual(["migrate", "deploy"]);
  await page.clock.runFor(600);
  await afterAPoll(() => names.allTextContents()).toEqual(["deploy", "migrate"]);
  // The other job has only just come under the pointer.
  await page.mouse.click(...point);
  await page.clock.runFor(1000);
  await textOf(row("deploy")).toContain("1 earlier attempt");

  const resting = await middleOf(button("Remove deploy"));
  await page.mouse.move(...resting);
  await finish("exit 1", { name: "tests" });
  await page.clock.runFor(2500);
  await afterAPoll(() => page.title()).toBe("(1) lifesign");
  expect(await middleOf(button("Remove deploy"))).toEqual(resting);
  await page.mouse.move(0, 0);
  await page.clock.resume();
  await textsOf(names).toEqual(["tests", "deploy", "migrate"]);
  expect(runs()).toEqual(["deploy"]);
});
