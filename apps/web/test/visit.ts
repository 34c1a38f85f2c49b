import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { cleanEnvironment, needs, World } from "@lifesign/testkit";
import { type BrowserContext, chromium, type Locator } from "playwright-core";
import { test as base, expect, onTestFinished, vi } from "vitest";

const OFFLINE = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"];
const PATIENCE_MS = 60_000;

// Like PATIENCE_MS, this only bounds a hang. A browser is slow on a busy machine.
vi.setConfig({ testTimeout: 4 * PATIENCE_MS });

/** One window serves all tests, since each costs seconds of CPU. Each daemon's port keeps its storage apart. */
async function launch(home: string) {
  const context = await chromium.launchPersistentContext(join(home, "profile"), {
    executablePath: execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
    args: OFFLINE,
    env: cleanEnvironment(home),
    viewport: { width: 1200, height: 760 },
    deviceScaleFactor: Number(process.env.SCREEN_SCALE ?? 1),
    reducedMotion: "reduce",
    permissions: ["clipboard-read", "clipboard-write"],
  });
  context.setDefaultTimeout(PATIENCE_MS);
  return context;
}

/** Opens the dashboard as `lifesign web` does. The test fails if a page throws, breaks its policy or asks elsewhere. */
async function visit(context: BrowserContext, world: World, query = "", ...flags: string[]) {
  const link = new URL(String((await world.json("web", "--no-open", ...flags)).url));
  const faults: string[] = [];
  const newTab = async () => {
    const page = await context.newPage();
    page.on("request", (request) => new URL(request.url()).origin === link.origin || faults.push(request.url()));
    page.on("pageerror", (error) => faults.push(String(error.stack)));
    page.on("console", (message) => /Content.Security.Policy/i.test(message.text()) && faults.push(message.text()));
    onTestFinished(() => page.close());
    return page;
  };
  onTestFinished(() => expect(faults).toEqual([]));
  const page = await newTab();
  link.search = query;
  await page.goto(link.href);
  const row = (name: string) => page.locator(".row").filter({ has: page.getByRole("link", { name, exact: true }) });
  const button = (name: string) => page.getByRole("button", { name, exact: true });
  return { page, newTab, link, row, button };
}

type Visit = (query?: string, ...flags: string[]) => ReturnType<typeof visit>;

/** Each test has a world and a daemon of its own, and all share one browser. */
export const test = base.extend<{ browser: () => Promise<BrowserContext>; world: World; visit: Visit }>({
  browser: [
    // biome-ignore lint/correctness/noEmptyPattern: Vitest reads a fixture's dependencies from this pattern
    async ({}, use) => {
      const home = mkdtempSync(join(tmpdir(), "lifesign-browser-"));
      let launched: Promise<BrowserContext> | undefined;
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
  visit: ({ browser, world }, use) => use(async (...where) => visit(await browser(), world, ...where)),
});

export const soon = <T>(read: () => T | Promise<T>) => expect.poll(read, { timeout: PATIENCE_MS, interval: 200 });
export const textOf = (locator: Locator) => soon(async () => (await locator.allTextContents()).join("\n"));
export const textsOf = (locator: Locator) => soon(() => locator.allTextContents());
