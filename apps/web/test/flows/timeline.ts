import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { StandInAgent } from "@lifesign/testkit";
import { expect } from "vitest";
import { test, textOf, textsOf } from "../visit.js";

test("the timeline has an acknowledgement, a pause and borrowed work at the times when they happened", async ({
  world,
  visit,
}) => {
  const agent = new StandInAgent(world).start();
  await agent.fire("SessionStart");
  const { id } = await world.json("show", agent.conversationId);
  const { page, button } = await visit(`session=${id}`);
  const timeline = page.getByRole("region", { name: "Timeline" });
  await textsOf(timeline.locator(".status")).toEqual(["running", "idle"]);

  const words = ["running", "idle"];
  const spans = [];
  const change = async (word: string, cause: () => Promise<unknown>) => {
    const before = Date.now();
    await cause();
    words.push(word);
    await textOf(timeline.locator(".status").last()).toBe(word);
    spans.push([before, Date.now()]);
  };
  await change("working", () => agent.fire("UserPromptSubmit", { prompt: "Go" }));
  await change("paused", () => world.ok("pause", id));
  await change("working", () => world.ok("continue", id));
  await change("done", () => agent.fire("Stop"));
  await change("working", () => world.run("exec sleep 600", "--for", id, "--name", "helper"));
  await change("done", () => world.ok("stop", "helper"));
  await change("idle", () => world.ok("ack", id));

  await button("Show 1 earlier").click();
  await textsOf(timeline.locator(".status")).toEqual(words);
  const times = await timeline.locator("time").evaluateAll((all) => all.map(({ dateTime }) => Date.parse(dateTime)));
  for (const [index, [before, after]] of spans.entries()) {
    expect(times[index + 2], words[index + 2]).toBeGreaterThanOrEqual(before);
    expect(times[index + 2], words[index + 2]).toBeLessThanOrEqual(after);
  }
});

test("a job's page has its changes of health, its command as it ran, and no stop that nobody asked for", async ({
  world,
  visit,
}) => {
  const flag = join(world.folder, "well");
  writeFileSync(flag, "");
  const id = await world.run("exec sleep 600", "--ready-cmd", "test -e well");
  const { page, link } = await visit(`session=${id}`);
  const phases = page.getByRole("region", { name: "Timeline" }).locator(".status");
  await textsOf(phases).toEqual(["starting", "running", "healthy"]);
  rmSync(flag);
  await textsOf(phases).toEqual(["starting", "running", "healthy", "unhealthy"]);
  await textOf(page.locator(".phases p")).toContain("Its checks do not pass");

  const script = "echo one # a comment\n  echo two\nexit 1";
  const failed = (await world.ok("run", "--shell", "--", script)).trim();
  await world.reaches(failed, { outcome: "failed" });
  // Only a look between a command's exit and its keeper's report records this state, so the test adds it.
  await page.route("**/timeline*", async (route) => {
    const json = await (await route.fetch()).json();
    json.events = json.events.filter(({ data }) => data.state !== "running");
    json.events.splice(-2, 0, { ...json.events.at(-2), cursor: 0, data: { state: "stopping" } });
    await route.fulfill({ json });
  });
  await page.goto(`${link.origin}/?session=${failed}`);
  await textsOf(phases).toEqual(["starting", "running", "failed"]);
  expect(await page.locator(".command").innerText()).toBe(`/bin/sh -c '${script}'`);
  await page.unrouteAll({ behavior: "ignoreErrors" });
});
