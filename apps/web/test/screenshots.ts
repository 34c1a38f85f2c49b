// Remakes the pictures of the list and of `top`, and leaves more in node_modules/.screenshots.
import { copyFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { photographTop } from "./photograph-top.js";
import { setScene } from "./scene.js";
import { test } from "./visit.js";

const at = (path: string) => fileURLToPath(new URL(path, import.meta.url));
const shot = (name: string) => at(`../node_modules/.screenshots/${name}.png`);
const WIDTHS = {
  full: { width: 1920, height: 1080 },
  wide: { width: 1280, height: 720 },
  phone: { width: 390, height: 800 },
  least: { width: 320, height: 640 },
};

test("screenshots", async ({ world, visit }) => {
  const { minutes } = await setScene(world);
  const { page, newTab } = await visit("", "--allow-input");
  await page.locator(".row").first().waitFor();

  // The scene is seconds old and lies in a scratch folder, so its answers are given ages and an ordinary home.
  await page.route("**/v1/rows", async (route) => {
    const text = (await (await route.fetch()).text()).replaceAll(world.folder, "/home/dev/src");
    const json = JSON.parse(text, function (key, value) {
      const age = key !== "quietSince" && /^\d{4}-.*Z$/.test(value) && minutes[this.id];
      return age ? new Date(Date.parse(value) - age * 60_000).toISOString() : value;
    });
    await route.fulfill({ json });
  });

  await page.reload();
  await page.locator(".tokens").first().waitFor();
  for (const [width, size] of Object.entries(WIDTHS)) {
    for (const colorScheme of ["light", "dark"] as const) {
      await page.emulateMedia({ colorScheme });
      await page.setViewportSize(size);
      await page.screenshot({ path: shot(`list-${width}-${colorScheme}`), fullPage: true });
    }
  }
  await page.emulateMedia({ colorScheme: "light" });
  await page.setViewportSize({ width: 1280, height: 1200 });
  await page.screenshot({ path: at("../../../docs/images/dashboard.png") });
  await page.unrouteAll({ behavior: "ignoreErrors" });
  await page.close();
  await photographTop(world, await newTab(), shot);
  copyFileSync(shot("top-110-dark"), at("../../../docs/images/top.png"));
});
