import { killProcess } from "@lifesign/testkit";
import type { Request } from "playwright-core";
import { expect } from "vitest";
import { startPuppet } from "../puppet.js";
import { soon, test, textOf, textsOf } from "../visit.js";

test("a killed daemon makes the page stale, and its return brings what was missed", async ({ world, visit }) => {
  const job = await startPuppet(world, "server");
  const { page: list, newTab, link, row, button } = await visit();
  await textOf(row("server").locator(".status")).toBe("running");
  const page = await newTab();
  await page.goto(`${link.origin}/?session=${job.id}`);
  job.run("echo before");
  await textsOf(page.locator(".log-text")).toEqual(["before"]);

  await killProcess((await world.json("daemon", "status")).pid);
  await textOf(list.getByRole("alert")).toMatch(/not answering.*stale: it shows what was true at [\d:]+/);
  await textOf(row("server").locator(".status")).toBe("was running");
  await textOf(page.getByRole("region", { name: "Verdict" })).toMatch(/was running At [\d:]+: /);
  await textOf(page.locator(".log-foot")).toContain("newer output may be missing");
  expect(await list.title()).toBe("(stale) lifesign");
  await textOf(list.getByRole("alert")).toMatch(/lifesign web starts it.*port has changed/);
  const iconWidth = await list.locator("link[rel=icon]").evaluate(async ({ href }: HTMLLinkElement) => {
    const icon = Object.assign(new Image(), { src: href });
    await icon.decode();
    return icon.width;
  });
  expect(iconWidth).toBeGreaterThan(0);
  expect(await list.getByRole("banner").textContent()).not.toContain("running");
  expect(await button("Stop server").isDisabled()).toBe(true);

  job.run("echo meanwhile; exit 4");
  await world.ok("daemon", "start");
  await textOf(row("server").locator(".status")).toBe("failed (4)");
  await textsOf(page.locator(".log-text")).toEqual(["before", "meanwhile"]);
  await soon(() => list.getByRole("alert").count()).toBe(0);
  expect(await list.title()).toBe("(1) lifesign");
});

test("a frozen daemon, or a computer that slept, makes the page stale too", async ({ world, visit }) => {
  await world.run("sleep 600", "--name", "server");
  await world.run("sleep 600", "--name", "worker");
  const { page, row, button } = await visit();
  const status = row("server").locator(".status");
  await textOf(status).toBe("running");
  const { pid } = await world.json("daemon", "status");

  await button("Stop worker").click();
  await button("Cancel").waitFor();
  process.kill(pid, "SIGSTOP");
  await button("Stop").click();
  await textOf(status).toBe("was running");
  await textOf(page.getByRole("alert")).toMatch(/not answering.*Could not stop worker.*may or may not have happened/s);
  await button("Dismiss").click();
  process.kill(pid, "SIGCONT");
  await textOf(status).toBe("running");
  expect(await page.getByRole("alert").count()).toBe(0);

  const onWaking = await status.evaluate(async (element) => {
    const now = Date.now;
    Date.now = () => now() + 3_600_000;
    document.dispatchEvent(new Event("visibilitychange"));
    await Promise.resolve();
    return element.textContent;
  });
  expect(onWaking).toBe("was running");
  await textOf(status).toBe("running");
});

test("tabs share one event stream, and a hidden one lets go of its log and catches up", async ({ world, visit }) => {
  const job = await startPuppet(world, "server");
  const { page: first, newTab, link, row } = await visit();
  await row("server").waitFor();
  const page = await newTab();
  const streams = new Set<Request>();
  page.on("request", (request) => /events|stream/.test(request.url()) && streams.add(request));
  page.on("requestfailed", (request) => streams.delete(request));
  const open = () => soon(() => [...streams].map((request) => new URL(request.url()).pathname.split("/").at(-1)));
  const setHidden = (value: boolean) =>
    page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, value);

  job.run("printf 'one\\ntw'");
  await page.goto(`${link.origin}/?session=${job.id}`);
  await textsOf(page.locator(".log-text")).toEqual(["one", "tw"]);
  await open().toEqual(["stream"]);
  await setHidden(true);
  await first.close();
  await open().toEqual(["events"]);

  job.run("echo o; echo three");
  await setHidden(false);
  await textsOf(page.locator(".log-text")).toEqual(["one", "two", "three"]);
});

test("a sign-in link works once, and a browser without a good token is told how to sign in", async ({
  world,
  visit,
}) => {
  await world.run("true", "--name", "private");
  const { page, link, row } = await visit();
  await row("private").waitFor();
  expect(page.url()).toBe(`${link.origin}/`);

  await page.evaluate(() => localStorage.setItem("lifesign.token", "out-of-date"));
  await page.reload();
  await textOf(page.getByRole("main")).toMatch(/not signed in.*lifesign web/);
  await page.goto(link.href);
  await textOf(page.getByRole("alert")).toContain("has been used or has expired");
  expect(await row("private").count()).toBe(0);

  await page.goto((await world.json("web", "--no-open")).url);
  await row("private").waitFor();
});
