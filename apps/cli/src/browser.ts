import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import open from "open";

/** Without a desktop, xdg-open would start a text browser that nobody can see. WSL uses the browser of Windows. */
export function hasBrowser({ BROWSER, DISPLAY, WAYLAND_DISPLAY, WSL_DISTRO_NAME }: NodeJS.ProcessEnv): boolean {
  return (
    ["darwin", "win32"].includes(process.platform) || Boolean(BROWSER || DISPLAY || WAYLAND_DISPLAY || WSL_DISTRO_NAME)
  );
}

/** Shows a file URL in the program that `BROWSER` names, or else in the desktop's browser. */
export async function openInBrowser(page: string, { BROWSER }: NodeJS.ProcessEnv): Promise<void> {
  // Under WSL, the library translates a path for Windows, but not a URL.
  if (!BROWSER) return void (await open(fileURLToPath(page)));
  const browser = spawn(BROWSER, [page], { detached: true, stdio: "ignore" });
  await once(browser, "spawn");
  browser.unref();
}
