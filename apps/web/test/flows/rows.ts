import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { StandInAgent } from "@lifesign/testkit";
import { expect } from "vitest";
import { jobsIn } from "../jobs.js";
import { soon, test, textOf, textsOf } from "../visit.js";

test("rows brief, beneath their work tree and its repository", async ({ world, visit }) => {
  const [shop, cart] = [join(world.folder, "shop"), join(world.folder, "shop-cart")];
  mkdirSync(shop);
  for (const line of ["init -b main", "commit --allow-empty -m start", "worktree add -b cart ../shop-cart"]) {
    const author = ["-c", "user.name=test", "-c", "user.email=test@example.com"];
    execFileSync("git", [...author, ...line.split(" ")], { cwd: shop, env: world.env, stdio: "pipe" });
  }
  const { page, row } = await visit();
  const name = "invoice-reconciliation-test";
  const server = `require("net").createServer().listen(0, "127.0.0.1", function () { console.log(this.address().port) })`;
  const flags = ["--name", name, "--cwd", shop, "--queue", "a-queue-with-a-long-name", "--ready-log", "^\\d+$"];
  await world.ok("run", ...flags, "--", process.execPath, "-e", server);
  const agent = new StandInAgent(world).start();
  const usage = { input_tokens: 100_000, output_tokens: 10_000, cache_read_input_tokens: 50_000 };
  agent.addToTranscript({ type: "assistant", message: { id: "msg_1", model: "claude-opus-4-5", usage } });
  agent.addToTranscript({ type: "custom-title", customTitle: "Cart rounding" });
  await agent.fire("UserPromptSubmit", { cwd: cart, prompt: "Why is the total off?" });

  const repository = page.getByRole("region", { name: "shop", exact: true });
  await textsOf(repository.locator("h3, .branch, .row-link")).toEqual([
    "shop",
    " main",
    name,
    "shop-cart",
    " cart",
    "Cart rounding",
  ]);
  await textOf(row("Cart rounding")).toMatch(/Why is the total off\?.*160k tokens · \$0\.78/);
  await textOf(row(name).locator(".row-figures")).toMatch(/^:\d+% CPU[\d.]+ MB$/);
  const port = (await world.ok("logs", name)).trim();
  expect(
    await row(name)
      .getByRole("link", { name: `:${port}` })
      .getAttribute("href"),
  ).toBe(`http://localhost:${port}/`);

  await page.setViewportSize({ width: 1920, height: 1080 });
  const title = row(name).locator(".row-title");
  await textsOf(title.locator("> *")).toEqual([name, "a-queue-with-a-long-name"]);
  const widthOfText = (part: Element) => {
    const text = new Range();
    text.selectNodeContents(part);
    return text.getBoundingClientRect().width;
  };
  for (const part of await title.locator("> *").all())
    expect((await part.boundingBox()).width + 1).toBeGreaterThan(await part.evaluate(widthOfText));
  expect((await title.boundingBox()).height).toBeLessThan(30);

  await agent.fire("PermissionRequest", { cwd: cart, tool_name: "Bash", tool_input: { command: "sh migrate.sh" } });
  await textOf(row("Cart rounding")).toMatch(/shop\/cart.*waiting.*wants to run: sh migrate\.sh/);
  await agent.fire("Stop", { cwd: cart, last_assistant_message: "Tax was rounded twice." });
  await textOf(row("Cart rounding")).toMatch(/done.*Tax was rounded twice\./);
  await world.ok("ack", agent.conversationId);
  await textOf(row("Cart rounding")).toMatch(/idle.*Tax was rounded twice\./);

  await page.getByRole("link", { name: "Merged log of shop", exact: true }).click();
  await textOf(page.getByRole("log")).toContain(port);
});

test("a queue shows its progress and is paused, resumed and retried, and a schedule its next run and last results", async ({
  world,
  visit,
}) => {
  const { page, row, button } = await visit();
  const { client, start } = jobsIn(world);
  const gated = "until [ -e go ]; do sleep 0.05; done";
  for (const script of ["true", "test -e mended", gated]) await start(script, { queue: "clips" });
  for (const name of ["next", "later", "last"]) await start("true", { name, queue: "clips" });
  const queue = page.locator(".queue");
  await textOf(queue.locator(".progress")).toBe("2 of 6 ended 1 succeeded, 1 failed, 1 running, 3 queued");
  expect(await queue.getByRole("progressbar").getAttribute("aria-valuenow")).toBe("2");
  await button("Show more (1 queued)").waitFor();
  await textsOf(page.getByRole("link", { name: /^(next|later|last)$/ })).toEqual(["next", "later"]);

  await button("Pause clips").click();
  await textOf(queue.locator(".status")).toBe("paused");
  for (const file of ["go", "mended"]) writeFileSync(join(world.folder, file), "");
  await button("Retry failed clips").click();
  await textOf(queue.locator(".progress")).toBe("2 of 6 ended 2 succeeded, 4 queued");
  await button("Resume clips").click();
  await textOf(queue.locator(".progress")).toBe("6 of 6 ended 6 succeeded");

  await start("echo >> runs; [ $(wc -l < runs) -ne 2 ]", { name: "backup", cron: "0 0 29 2 *" });
  const results = page.getByRole("button", { name: /^last runs/ });
  await client.restart("backup");
  await textOf(results).toBe("last runs succeeded");
  await textOf(row("backup").locator(".row-time")).toMatch(/^next in \d/);
  await client.restart("backup");
  await textOf(results.last()).toBe("last runs succeeded failed (1)");

  // The failed run has a row of its own until the next begins, and its restart loses nothing.
  await page.getByRole("region", { name: "Needs you" }).getByRole("button", { name: "Restart backup" }).click();
  await textOf(results).toBe("last runs succeeded failed (1) succeeded");
  await soon(() => row("backup").count()).toBe(1);
});

test("a waiting job is answered from its row, at a phone's width", async ({ world, visit }) => {
  await world.run(`printf 'Deploy? '; read answer; echo "got $answer"`, "--name", "release", "--tty");
  const { page, row, button } = await visit("", "--allow-input");
  await page.setViewportSize({ width: 320, height: 640 });
  await textOf(row("release")).toContain("asks: Deploy?");
  await row("release").getByLabel("Your answer").fill("yes");
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
  await button("Send").click();
  await textOf(row("release").locator(".status")).toBe("succeeded");
  expect(await world.ok("logs", "release")).toContain("got yes");
});
