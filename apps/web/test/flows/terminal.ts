import { readFileSync } from "node:fs";
import { join } from "node:path";
import { needs, TmuxTerminal } from "@lifesign/testkit";
import { expect } from "vitest";
import { askingAgent } from "../asking-agent.js";
import { soon, test, textOf, textsOf } from "../visit.js";

/** Asks its terminal three questions, and records all that it reads. */
const RECORDER = String.raw`printf '\033[2J\033[3;5H\033[38;2;90;200;250mplaced\033[0m\r\n'; read go; stty raw -echo
printf '\033[6n\033[c\033]11;?\007asked\r\n'; exec cat > typed`;

test("a job's terminal is loaded on demand, takes keys only when allowed, and answers no query twice", async ({
  world,
  visit,
}) => {
  const id = await world.run(RECORDER, "--tty", "--size", "60x12", "--name", "editor");
  const { page, button, link } = await visit();
  const screen = page.locator(".xterm-rows");
  const loaded = () =>
    page.evaluate(() => performance.getEntriesByType("resource").some(({ name }) => name.includes("emulator")));
  const typed = () => readFileSync(join(world.folder, "typed"), "utf8");

  await page.getByRole("link", { name: "editor" }).waitFor();
  expect(await loaded()).toBe(false);
  await page.getByRole("link", { name: "editor" }).click();
  await textOf(screen.locator("> div").nth(2)).toMatch(/^\s{4}placed/);
  expect(await loaded()).toBe(true);
  expect(await screen.getByText("placed").evaluate((span) => getComputedStyle(span).color)).toBe("rgb(90, 200, 250)");
  await textOf(page.getByRole("region", { name: "Terminal" })).toContain("run lifesign web --allow-input");
  await page.locator(".xterm-screen").click();
  await page.keyboard.type("ignored\n");

  const { hash } = new URL((await world.json("web", "--no-open", "--allow-input")).url);
  await page.goto(`${link.origin}/?session=${id}${hash}`);
  await button("Ctrl-C").waitFor();
  await page.locator(".xterm-screen").click();
  await page.keyboard.type("go\n");
  await textOf(screen).toMatch(/placed\s*go\s*asked/);
  await page.keyboard.type("j/k?");
  for (const key of ["Escape", "Tab", "ArrowUp"]) await page.keyboard.press(key);
  await button("Ctrl-C").click();
  await soon(typed).toContain("\x03");
  expect(typed().replaceAll("\x1b", "^")).toMatch(/^\^\[\d+;\d+R\^\[\?[\d;]+cj\/k\?\^\t\^\[A.$/);
  await page.keyboard.press("Control+Backslash");
  expect(await page.evaluate(() => document.activeElement.ariaLabel)).toBe("Terminal");

  await button("Fit").click();
  await soon(async () => (await world.json("peek", id)).size.columns).toBeGreaterThan(80);
  await page.setViewportSize({ width: 320, height: 640 });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
  await world.ok("stop", id);
  await textOf(page.locator(".log-foot")).toContain("As the job left it");
  await button("Log").click();
  await textsOf(page.locator(".log-text")).toContain("asked");
});

test("an agent in a pane shows its screen, and takes keys and a next prompt", async ({ world, visit, skip }) => {
  needs({ skip }, "linux", "tmux");
  const agent = askingAgent(world);
  const terminal = await TmuxTerminal.open(world);
  terminal.enter(`TMUX=${terminal.tells("#{socket_path},#{pid},0")} TMUX_PANE=%0 ${agent.line}`);
  await terminal.shows("May I run make?");
  const { page, button } = await visit(`session=${(await world.json("show", "%0")).id}`, "--allow-input");

  await textsOf(page.locator(".said .log-text")).toEqual(["Build it"]);
  await button("Terminal").click();
  await textOf(page.locator(".xterm-rows")).toContain("May I run make?");
  await agent.askAgain();
  await textOf(page.locator(".xterm-rows")).toContain("May I run rm -r data?");
  await page.locator(".xterm-screen").click();
  await page.keyboard.type("2");
  await soon(agent.typed).toBe("2");

  await agent.finishTurn();
  await button("Conversation").click();
  await page.getByLabel("Next prompt").fill("now the tests");
  await button("Send the prompt").click();
  await soon(agent.typed).toBe("2now the tests\r");
  await soon(() => page.getByLabel("Next prompt").inputValue()).toBe("");
});

test("a terminal that is taller than its panel shows the cursor's row", async ({ world, visit }) => {
  const id = await world.run("seq 300; printf bottom; exec sleep 600", "--tty", "--size", "200x120");
  const { page } = await visit(`session=${id}`);
  const isInSight = (row) =>
    row.getBoundingClientRect().bottom <= row.closest(".terminal-screen").getBoundingClientRect().bottom;
  await soon(() => page.locator(".xterm-rows").getByText("bottom").evaluate(isInSight)).toBe(true);
});

test("an agent that runs as a job has its terminal, its conversation and its log", async ({ world, visit }) => {
  const id = await world.run(`exec ${askingAgent(world).line}`, "--tty");
  const { page, button } = await visit(`session=${id}`);
  await textsOf(page.locator(".output-tabs button")).toEqual(["Terminal", "Conversation", "Log"]);
  await textOf(page.locator(".xterm-rows")).toContain("May I run make?");
  await button("Conversation").click();
  await textsOf(page.locator(".log-text")).toEqual(["Build it"]);
});
