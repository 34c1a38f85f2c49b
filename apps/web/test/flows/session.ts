import { killProcess, StandInAgent } from "@lifesign/testkit";
import { expect } from "vitest";
import { inView } from "../in-view.js";
import { soon, test, textOf, textsOf } from "../visit.js";

test("a session's page shows its verdict, evidence and timeline, and copies the resume command", async ({
  world,
  visit,
}) => {
  const agent = new StandInAgent(world).start();
  await agent.fire("UserPromptSubmit", { prompt: "Rename the module" });
  const { page, button } = await visit();
  await page.getByRole("link", { name: "claude" }).click();
  const region = (name: string) => page.getByRole("region", { name });
  const phases = region("Timeline").locator(".status");

  await textOf(region("Verdict")).toMatch(/working.*Rename the module/);
  await textOf(region("Evidence")).toContain(`PID ${await agent.pid()} is alive, identity verified just now`);
  await agent.fire("PermissionRequest", { tool_name: "Bash" });
  await textsOf(phases).toEqual(["running", "working", "waiting"]);
  await soon(() => page.title()).toBe("(1) claude · lifesign");

  await killProcess(await agent.pid());
  await textsOf(phases).toEqual(["running", "working", "waiting", "lost"]);
  const { reason } = await world.json("show", agent.conversationId);
  await textOf(region("Verdict")).toContain(`lost ${reason}`);
  // Nobody saw it end, so neither that time nor the length of the wait is claimed.
  await textOf(region("Timeline")).toMatch(/waiting[\d:]+lostnoticed [\d:]+$/);

  await button("Copy the resume command").click();
  await button("Copied the resume command").waitFor();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(
    `cd ${world.folder} && claude --resume ${agent.conversationId}`,
  );

  await page.evaluate(() => {
    const now = Date.now;
    Date.now = () => now() + 3_600_000;
  });
  await textOf(region("Evidence")).toMatch(/ended with no exit result 1h0\dm ago/);
});

test("an agent's page follows and searches its conversation, and tells who said what", async ({ world, visit }) => {
  const agent = new StandInAgent(world).start();
  const call = { id: "msg_1", model: "claude-sonnet-4-5", usage: { input_tokens: 1200, output_tokens: 300 } };
  const add = (type: string, ...content: object[]) =>
    agent.addToTranscript({ type, timestamp: new Date().toISOString(), message: { ...call, content } });
  add("user", { type: "text", text: "Why is the total wrong?" });
  for (let step = 0; step < 500; step++) add("assistant", { type: "text", text: `Step ${step}` });
  add("assistant", { type: "tool_use", name: "Bash", input: { command: "npm test" } });
  await agent.fire("UserPromptSubmit", { prompt: "Why is the total wrong?" });
  const { page } = await visit(`session=${agent.conversationId}`);

  await textOf(page.locator(".said.tool .log-text")).toContain("npm test");
  await textOf(page.getByRole("region", { name: "Details" })).toMatch(/claude-sonnet-4-5.*1\.2k in, 300 out.*\$0\.01/);
  add("assistant", { type: "text", text: "* <b>rounding</b>\n> twice" });
  await soon(async () => (await inView(page, ".agent .log-text")).slice(-2)).toEqual(["* <b>rounding</b>", "> twice"]);
  await page.getByRole("searchbox").fill("TOTAL");
  await soon(() => inView(page, ".user .log-text")).toEqual(["Why is the total wrong?"]);
  await textsOf(page.locator(".said-head strong:visible")).toEqual(["You", "claude"]);
});

test("markup in names, projects, prompts, logs and addresses stays text", async ({ world, visit }) => {
  const markup = `<img src=x onerror="document.title='owned'"><b>bold</b>`;
  const id = await world.run(
    'printf "%s\\n" "$TEXT"',
    "--name",
    markup,
    "--project",
    markup,
    "--env",
    `TEXT=${markup}`,
  );
  await new StandInAgent(world).start().fire("UserPromptSubmit", { prompt: markup });
  const { page, row, button, link } = await visit();
  const injected = () => page.locator("img[src=x], b").count();

  await textOf(row("claude")).toContain(markup);
  await page.getByRole("heading", { name: markup }).waitFor();
  expect(await injected()).toBe(0);

  await page.getByRole("link", { name: markup, exact: true }).click();
  await page.getByRole("searchbox").fill("<b>");
  await textsOf(page.locator("mark")).toEqual(["<b>"]);
  await textOf(page.locator(".log-text")).toBe(markup);
  await button(`Remove ${markup}`).click();
  await textOf(page.getByRole("dialog").getByRole("heading")).toBe(`Remove ${markup} (${id})?`);
  expect(await page.title()).toBe(`${markup} · lifesign`);
  expect(await injected()).toBe(0);

  await page.goto(`${link.origin}/?${new URLSearchParams({ session: markup.slice(0, 20) })}`);
  await textOf(page.getByRole("heading")).toBe("No such session");
  expect(await injected()).toBe(0);
});
