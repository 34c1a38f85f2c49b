import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { cleanEnvironment, needs, World } from "@lifesign/testkit";
import { type Browser, type BrowserContextOptions, chromium, type Locator } from "playwright-core";
import { test as base, expect, onTestFinished } from "vitest";

const OFFLINE = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"];
const PATIENCE_MS = 30_000;

function launch(home: string) {
  const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: OFFLINE, env: cleanEnvironment(home) });
}

/** Opens the dashboard as `lifesign web` does. The test fails if the page throws, breaks its policy or asks elsewhere. */
async function visit(browser: Browser, world: World, query = "", options: BrowserContextOptions = {}) {
  const link = new URL(String((await world.json("web", "--no-open")).url));
  const context = await browser.newContext({ viewport: { width: 1200, height: 760 }, ...options });
  context.setDefaultTimeout(PATIENCE_MS);
  const faults: string[] = [];
  context.on("request", (request) => new URL(request.url()).origin === link.origin || faults.push(request.url()));
  context.on("weberror", (error) => faults.push(String(error.error().stack)));
  context.on("console", (message) => /Content.Security.Policy/i.test(message.text()) && faults.push(message.text()));
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  const page = await context.newPage();
  link.search = query;
  await page.goto(link.href);
  const row = (name: string) => page.locator(".row").filter({ has: page.getByRole("link", { name, exact: true }) });
  const button = (name: string) => page.getByRole("button", { name, exact: true });
  return { page, context, link, row, button };
}

type Visit = (query?: string, options?: BrowserContextOptions) => ReturnType<typeof visit>;

/** Each test has a world and a daemon of its own, and all share one browser. */
export const test = base.extend<{ browser: () => Promise<Browser>; world: World; visit: Visit }>({
  browser: [
    // biome-ignore lint/correctness/noEmptyPattern: Vitest reads a fixture's dependencies from this pattern
    async ({}, use) => {
      const home = mkdtempSync(join(tmpdir(), "lifesign-browser-"));
      let launched: Promise<Browser> | undefined;
      await use(() => {
        launched ??= launch(home);
        return launched;
      });
      await (await launched)?.close();
      rmSync(home, { recursive: true, force: true, maxRetries: 5 });
    },
    { scope: "file" },
  ],
  world: async ({ skip }, use) => {
    needs({ skip }, "chromium");
    await use(new World());
  },
  visit: ({ browser, world }, use) => use(async (query, options) => visit(await browser(), world, query, options)),
});

export const soon = <T>(read: () => T | Promise<T>) => expect.poll(read, { timeout: PATIENCE_MS, interval: 100 });
export const textOf = (locator: Locator) => soon(async () => (await locator.allTextContents()).join("\n"));
export const textsOf = (locator: Locator) => soon(() => locator.allTextContents());
