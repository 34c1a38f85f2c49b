import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { isAlive, StandInAgent } from "@lifesign/testkit";
import { expect } from "vitest";
import { jobsIn } from "../jobs.js";
import { startPuppet } from "../puppet.js";
import { soon, test, textOf, textsOf } from "../visit.js";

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

test("a job has one row with its attempts inside, and restarting an old attempt asks first", async ({
  world,
  visit,
}) => {
  const { page, row, button } = await visit();
  const { finish } = jobsIn(world);
  await finish("test -e mended", { name: "build" });
  const flaky = "echo >> tries; [ $(wc -l < tries) -gt 2 ] && exec sleep 600; exit 1";
  const first = await world.run(flaky, "--name", "worker", "--restart", "on-failure");
  await textOf(row("build").locator(".status")).toBe("failed (1)");

  writeFileSync(join(world.folder, "mended"), "");
  await button("Restart build").click();
  await textOf(row("build")).toMatch(/1 earlier attempt.*succeeded/);
  await textOf(row("worker")).toMatch(/2 earlier attempts.*running/);
  await soon(async () => (await page.locator(".row-link").allTextContents()).sort()).toEqual(["build", "worker"]);
  await button("2 earlier attempts").click();
  await textsOf(page.locator(".attempt .status")).toEqual(["failed (1)", "failed (1)"]);

  const { id: healthy } = await world.json("show", "worker");
  await page.getByRole("link", { name: first }).click();
  await page.getByRole("region", { name: "Verdict" }).getByRole("button", { name: "Restart worker" }).click();
  await textOf(page.getByRole("dialog")).toContain(`replaced by ${healthy}, which is running. It is stopped first`);
  await button("Cancel").click();
  expect(await world.json("show", "worker")).toMatchObject({ id: healthy, state: "running" });
  await button("Restart worker").click();
  await button("Restart").click();
  await world.reaches("worker", { restartOf: healthy, state: "running" });
});

test("a job that fails by itself before its stop is not announced as stopped", async ({ world, visit }) => {
  const job = await startPuppet(world, "server");
  const { page, button } = await visit();
  await button("Stop server").click();
  job.run("exit 3");
  await world.reaches(job.id, { state: "ended" });
  await button("Stop").click();
  await textOf(page.locator(".announcement")).toBe("server has ended: failed (3).");
});
