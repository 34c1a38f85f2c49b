import { StandInAgent } from "@lifesign/testkit";
import axe from "axe-core";
import { expect } from "vitest";
import { soon, test, textOf } from "../visit.js";

const LONG = "unbroken".repeat(20);

test("the keyboard alone searches, moves, opens, stops and goes back", async ({ world, visit }) => {
  for (const name of ["web-b", "web-a", "other"]) await world.run("sleep 600", "--name", name);
  const { page, row } = await visit();
  const focused = () =>
    soon(() => page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent));
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await row("other").waitFor();

  await press("/", "w", "e", "b", "Enter");
  await focused().toBe("web-a");
  await press("j", "k", "j");
  await focused().toBe("web-b");
  await press("Enter");
  await textOf(page.getByRole("heading", { level: 1 })).toBe("web-b");
  await press("Escape");
  await focused().toBe("web-b");
  expect(await page.getByRole("searchbox").inputValue()).toBe("web");

  await press("Tab", "Tab");
  await focused().toBe("Stop web-b");
  await press("Enter");
  await focused().toBe("Cancel");
  await press("Tab", "Enter");
  await textOf(row("web-b").locator(".status")).toMatch(/^stopped/);

  await press("?");
  await textOf(page.getByRole("dialog")).toContain("Next session");
});

test("pages pass an accessibility scan in both themes, and fit a phone", async ({ world, visit }) => {
  const agent = new StandInAgent(world).start();
  await agent.fire("UserPromptSubmit", { prompt: LONG });
  await agent.cli(["run", "--name", "watcher", "--", "sleep", "600"]);
  await agent.fire("PermissionRequest", { tool_name: "Bash" });
  const script = String.raw`for n in 30 31 32 33 34 35 36 37 2 41 7; do printf "\033[$n""m%s\033[0m\n" colour; done; echo ${LONG}; exit 1`;
  const failed = await world.run(script, "--name", LONG.slice(0, 80), "--project", `/${LONG}`);
  await world.run("exit 1", "--queue", LONG.slice(0, 40), "--restart", "on-failure", "--max-restarts", "1");
  await world.run("true", "--name", "nightly", "--cron", "30 2 * * *", "--catch-up");
  await world.ok("restart", "nightly");
  const { page, row, button } = await visit();
  await page.evaluate(axe.source);
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const check = async () => {
    for (const [colorScheme, width] of [
      ["light", 1200],
      ["dark", 320],
    ] as const) {
      await page.emulateMedia({ colorScheme });
      await page.setViewportSize({ width, height: 760 });
      const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
      expect(
        violations.flatMap(({ id, nodes }) =>
          nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
        ),
      ).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
    }
  };

  await textOf(row("claude").locator(".status")).toMatch(/^waiting/);
  await button("1 earlier attempt").click();
  await check();
  for (const name of ["Trouble", "Switch theme"]) {
    const { x, width } = await page.getByRole("button", { name }).boundingBox();
    expect(x + width).toBeLessThanOrEqual(320);
  }
  expect(await page.locator(".summary").getByTitle("failed").isVisible()).toBe(true);
  await page.locator(`a[href*="${failed}"]`).click();
  await page.getByRole("searchbox", { name: "Search the log" }).fill("unbroken");
  await page.locator("mark").first().waitFor();
  await check();
  await page.getByRole("button", { name: /^Remove/ }).click();
  await check();
  await button("Cancel").click();

  const dark = await background();
  await button("Switch theme").click();
  await soon(background).not.toBe(dark);
  const light = await background();
  await page.reload();
  await button("Switch theme").waitFor();
  expect(await background()).toBe(light);
});
