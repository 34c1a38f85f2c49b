import { expect } from "vitest";
import { askingAgent } from "../asking-agent.js";
import { soon, test, textOf } from "../visit.js";

const QUESTIONS = "for q in Deploy 'Drop the database' Password; do printf \"$q? \"; read a; echo $a >> got; done";

test("a job is answered on a phone, only for the question that was shown, and only while that is allowed", async ({
  world,
  visit,
}) => {
  const id = await world.run(QUESTIONS, "--tty");
  const { page, button } = await visit(`session=${id}`, "--allow-input");
  await page.setViewportSize({ width: 320, height: 640 });
  const field = page.getByLabel("Your answer");
  const words = page.locator(".question-text");

  await field.pressSequentially("yes, j/k?");
  await world.ok("send", id, "from elsewhere");
  await textOf(words).toBe("asks: Drop the database?");
  await button("Send").click();
  await textOf(page.getByRole("alert")).toContain("no longer asks that question, so nothing was sent");
  expect(await field.inputValue()).toBe("yes, j/k?");
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);

  await field.fill("no");
  await button("Send").dblclick();
  await textOf(words).toBe("asks: Password?");
  expect(await field.getAttribute("type")).toBe("password");
  expect(await world.ok("peek", id)).toBe("Deploy? from elsewhere\nDrop the database? no\nPassword?\n");

  await world.ok("daemon", "stop");
  await world.ok("daemon", "start");
  await textOf(page.locator(".question .input-notice")).toMatch(
    /can no longer type.*ended with the daemon.*--allow-input/,
  );
  expect(await field.count()).toBe(0);
});

test("an agent's request is approved or refused, also from its row, and a page that is behind approves nothing", async ({
  world,
  visit,
}) => {
  const agent = askingAgent(world);
  const id = await world.run(`exec ${agent.line}`, "--tty");
  await world.reaches(id, { asking: "make" });
  const { page, button } = await visit(`session=${id}`, "--allow-input");
  const words = page.locator(".question-text");
  await textOf(words).toBe("wants to run: make");

  const shown = await world.json("show", id);
  await page.route(`**/v1/sessions/${id}`, (route) => route.fulfill({ json: shown }));
  await agent.askAgain();
  await world.reaches(id, { asking: "rm -r data" });
  await button("Approve").click();
  await textOf(page.getByRole("alert")).toContain("no longer asks that question");
  await page.unrouteAll();

  await textOf(words).toBe("wants to run: rm -r data");
  await button("Refuse").click();
  await soon(agent.typed).toBe("\x1b");
  await agent.finishTurn();
  await world.reaches(id, { activity: "done" });
  await page.getByRole("link", { name: "Sessions" }).click();
  await page.setViewportSize({ width: 320, height: 640 });
  await agent.askAgain();
  await page.locator(".row").getByRole("button", { name: "Approve" }).click();
  await soon(agent.typed).toBe("\x1byes\r");
});
