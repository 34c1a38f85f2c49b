// The main paths of the whole dashboard in Debian's Firefox, which Puppeteer drives over WebDriver BiDi. Playwright
// needs commands that this release of Firefox lacks.
import { execFileSync } from "node:child_process";
import { needs, StandInAgent, World } from "@lifesign/testkit";
import { launch } from "puppeteer-core";
import { expect, onTestFinished, test } from "vitest";
import { textsInView } from "./in-view.js";
import { soon } from "./visit.js";

/** Besides what Puppeteer turns off. With no names resolved, nothing that is missed here can reach a host. */
const OFFLINE = {
  "app.normandy.enabled": false,
  "app.update.enabled": false,
  "browser.region.network.url": "",
  "dom.push.connection.enabled": false,
  "network.captive-portal-service.enabled": false,
  "network.dns.disabled": true,
  "network.trr.mode": 5,
  "toolkit.telemetry.enabled": false,
  "toolkit.telemetry.unified": false,
};

async function openFirefox(world: World) {
  const browser = await launch({
    browser: "firefox",
    executablePath: execFileSync("sh", ["-c", "command -v firefox-esr"], { encoding: "utf8" }).trim(),
    env: world.env,
    extraPrefsFirefox: OFFLINE,
    defaultViewport: { width: 1200, height: 760 },
    timeout: 120_000,
  });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  page.setDefaultTimeout(60_000);
  const faults = [];
  page.on("pageerror", (error) => faults.push(String(error)));
  const link = new URL((await world.json("web", "--no-open", "--allow-input")).url);
  await page.goto(link.href);
  return {
    page,
    faults,
    go: (query: string) => page.goto(`${link.origin}/?${query}`),
    click: (selector: string) => page.locator(selector).click(),
    textOf: (selector: string) =>
      soon(() => page.$$eval(selector, (all) => all.map((one) => one.textContent).join("\n"))),
    inView: (selector = ".log-text") => soon(() => page.$eval("[role=log]", textsInView, selector)),
  };
}

const button = (name: string) =>
  `::-p-xpath(//button[@aria-label="${name}" or normalize-space()="${name}"][not(@aria-disabled="true")])`;

test("the dashboard's main paths work in Firefox", async (context) => {
  needs(context, "firefox-esr");
  const world = new World();
  const script = "seq -f 'line %g.' 5000; while printf 'Deploy? '; read a; do echo got-$a; done";
  const id = await world.run(script, "--tty", "--name", "deploy", "--project", "shop");
  await world.run("test -e fixed && exec sleep 600; touch fixed; exit 1", "--name", "flaky");
  const agent = new StandInAgent(world).start();
  agent.addToTranscript({ type: "user", message: { content: "Rename the module" } });
  await agent.fire("UserPromptSubmit", { prompt: "Rename the module" });
  const { page, faults, go, click, textOf, inView } = await openFirefox(world);
  const { keyboard } = page;

  await textOf(".row .status").toMatch(/waiting.*working/s);
  await click("input[type=search]");
  await keyboard.type("flak");
  await textOf(".row-link").toBe("flaky");
  await textOf(".row .status").toMatch(/^failed/);
  await click(button("Restart flaky"));
  await textOf(".row .status").toMatch(/^running/);
  await click(button("Stop flaky"));
  await click("dialog .danger");
  await textOf(".row .status").toMatch(/^stopped/);

  await go("q=deploy");
  await click(".answer input");
  await keyboard.type("yes");
  await click(button("Send"));
  await soon(() => world.ok("peek", id)).toContain("got-yes");

  await click(".row-link");
  await page.waitForSelector(button("Ctrl-C"));
  await click(".xterm-screen");
  await keyboard.type("hello\n");
  await textOf(".xterm-rows").toContain("got-hello");

  await click(button("Log"));
  await inView().toContain("got-hello");
  await keyboard.type("/line 2500.");
  await inView().toEqual(expect.arrayContaining(["line 2499.", "line 2500."]));
  await page.focus("[role=log]");
  await keyboard.press("Home");
  await inView().toContain("line 1.");
  await keyboard.press("End");
  await world.ok("send", id, "again");
  await inView().toContain("got-again");

  await click("::-p-text(merged log)");
  await inView(".log-name").toContain("deploy");
  await go(`session=${agent.conversationId}&find=module`);
  await textOf(".said.user mark").toBe("module");
  await page.setViewport({ width: 360, height: 700 });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(360);

  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const before = await background();
  await click(button("Switch theme"));
  await soon(background).not.toBe(before);
  await world.ok("daemon", "stop");
  await soon(() => page.title()).toContain("(stale)");
  await world.ok("daemon", "start");
  await soon(() => page.title()).not.toContain("(stale)");
  expect(faults).toEqual([]);
});
