import { isAlive, StandInAgent } from "@lifesign/testkit";
import { expect } from "vitest";
import { startPuppet } from "../puppet.js";
import { soon, test, textOf } from "../visit.js";

/** Holds the page's next action back, to show its progress and to let the world change under it. */
async function holdNextAction(page) {
  let release;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  await page.route("**/v1/sessions/**", async (route) => {
    if (route.request().method() !== "GET") await released;
    await route.fallback();
  });
  return release;
}

test("stop, restart, remove and acknowledge each show progress and take effect", async ({ world, visit }) => {
  const job = await startPuppet(world, "server", "--grace", "10m");
  const { pid } = await world.json("show", job.id);
  const agent = new StandInAgent(world).start();
  await agent.fire("Stop");
  const { page, row, button } = await visit();
  const verdict = page.getByRole("region", { name: "Verdict" }).locator(".status");
  const held = async (start: () => Promise<void>, progress: string) => {
    const release = await holdNextAction(page);
    await start();
    expect(await button(progress).getAttribute("aria-disabled")).toBe("true");
    release();
  };

  await held(() => button("Acknowledge claude").click(), "Acknowledging… claude");
  await textOf(row("claude").locator(".status")).toBe("idle");

  await page.getByRole("link", { name: "server" }).click();
  job.run("trap '' TERM; echo stubborn");
  await textOf(page.getByRole("log")).toContain("stubborn");
  await button("Stop server").click();
  await button("Cancel").click();
  expect((await world.json("show", job.id)).state).toBe("running");
  await button("Stop server").click();
  await button("Stop").click();
  await textOf(verdict).toBe("stopping");
  await button("Stopping… server").waitFor();
  job.run("exit");
  await textOf(verdict).toMatch(/^stopped/);
  expect(isAlive(pid)).toBe(false);

  await held(() => button("Restart server").click(), "Restarting… server");
  await textOf(verdict).toBe("running");
  await page.getByRole("link", { name: job.id }).click();

  await button("Remove server").click();
  await held(() => button("Remove").click(), "Removing… server");
  await textOf(row("server").locator(".status")).toBe("running");
  expect((await world.cli(["show", job.id])).code).toBe(1);
});

test("a failed action says why, and stays until it is dismissed", async ({ world, visit }) => {
  const [ended, live] = [await world.run("true", "--name", "ended"), await startPuppet(world, "live")];
  const other = await world.run("true", "--name", "other");
  const agent = new StandInAgent(world).start();
  await agent.fire("Stop");
  const { page, button } = await visit();
  await button("Remove other").waitFor();
  const release = await holdNextAction(page);

  for (const name of ["Stop live", "Stop", "Remove other", "Remove", "Restart ended", "Acknowledge claude"])
    await button(name).click();
  live.run("exit");
  await world.ok("wait", live.id);
  for (const ref of [ended, live.id, other, agent.conversationId]) await world.ok("rm", ref);
  release();

  const alerts = page.getByRole("alert");
  await soon(async () => (await alerts.locator("strong").allTextContents()).sort()).toEqual([
    "Could not acknowledge claude",
    "Could not remove other",
    "Could not restart ended",
    "Could not stop live",
  ]);
  await textOf(alerts.filter({ hasText: "Could not stop" })).toContain(live.id);
  await button("Dismiss").first().click();
  await soon(() => alerts.count()).toBe(3);
});
